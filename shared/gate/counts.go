package gate

import (
	"context"
	"encoding/json"

	"github.com/redis/go-redis/v9"

	"seckill/shared/seckill"
)

// Counts is a sale's units by the stage of their holds. The zero value is a sale with no state.
type Counts struct {
	// Epoch differs each time that the sale's state is made anew.
	Epoch string `json:"epoch"`
	// Open is false until a rebuild has finished, and the counts may be short until then.
	Open   bool  `json:"open"`
	Queued int64 `json:"queued"`
	Held   int64 `json:"held"`
	Sold   int64 `json:"sold"`
	// StageSum adds up the stages of all holds. Once no hold is behind its order, it equals the
	// same sum over the orders unless a hold is ahead. It may be short in state from an older release.
	StageSum int64 `json:"stageSum"`
	// SeparateLimits marks a test sale whose holds count toward no limit of the real sales in its group.
	SeparateLimits bool `json:"apart"`
}

// Confirmed is the units that the gate knows to be in live orders.
func (c Counts) Confirmed() int64 { return c.Held + c.Sold }

// Supply is what the gate has left of a stock.
func (c Counts) Supply(stock int64) seckill.Supply {
	return seckill.Supply{Available: max(0, stock-c.Queued-c.Confirmed()), MayReturn: c.Queued+c.Held > 0}
}

// Counts reads the counts of sales in one round trip. It returns a value for each sale even with an error.
func (g *Gate) Counts(ctx context.Context, sales ...seckill.SaleID) ([]Counts, error) {
	return readField[Counts](ctx, g, sales, func(sale seckill.SaleID) string { return string(sale) + ":counts" })
}

// readField reads JSON from the state of each sale's group. What is missing or unread is the zero value.
func readField[T any](ctx context.Context, g *Gate, sales []seckill.SaleID, field func(seckill.SaleID) string) ([]T, error) {
	if len(sales) == 0 {
		return nil, nil
	}
	replies := make([]*redis.SliceCmd, len(sales))
	err := g.conn.Do(ctx, func(ctx context.Context, client redis.Cmdable) error {
		pipe := client.Pipeline()
		for i, sale := range sales {
			replies[i] = pipe.HMGet(ctx, g.stateKey(sale), field(sale))
		}
		_, err := pipe.Exec(ctx)
		return err
	})
	values := make([]T, len(sales))
	if err != nil {
		return values, wrap(err, "read "+field(sales[0]), sales[0])
	}
	for i, sale := range sales {
		if err := decode(element[string](replies[i].Val(), 0), &values[i]); err != nil {
			return values, wrap(err, "decode "+field(sale), sale)
		}
	}
	return values, nil
}

// decode reads a field's JSON. A field that is missing leaves the value as it is.
func decode(text string, value any) error {
	if text == "" {
		return nil
	}
	return json.Unmarshal([]byte(text), value)
}

// CountsOf reads the counts of one sale.
func (g *Gate) CountsOf(ctx context.Context, sale seckill.SaleID) (Counts, error) {
	counts, err := g.Counts(ctx, sale)
	return counts[0], err
}
