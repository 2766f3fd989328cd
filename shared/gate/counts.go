package gate

import (
	"bytes"
	"context"
	"encoding/json"
	"time"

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
	// SeparateLimits means that the sale's holds count toward no limit of the real sales in its hash.
	SeparateLimits bool `json:"apart"`
}

// Confirmed is the units that the gate knows to be in live orders.
func (c Counts) Confirmed() int64 { return c.Held + c.Sold }

// Supply is what the gate has left of a stock.
func (c Counts) Supply(stock int64) seckill.Supply {
	return seckill.Supply{Available: max(0, stock-c.Queued-c.Confirmed()), MayReturn: c.Queued+c.Held > 0}
}

// Counts reads the counts of sales in one round trip.
func (g *Gate) Counts(ctx context.Context, sales ...seckill.SaleID) ([]Counts, error) {
	return readField[Counts](ctx, g, sales, func(sale seckill.SaleID) string { return string(sale) + ":counts" })
}

// readField reads JSON from the state of each sale's group. What is missing is the zero value.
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
	for i := 0; i < len(sales) && err == nil; i++ {
		if text := at[string](replies[i].Val(), 0); text != "" {
			err = json.Unmarshal([]byte(text), &values[i])
		}
	}
	return values, err
}

// CountsOf reads the counts of one sale.
func (g *Gate) CountsOf(ctx context.Context, sale seckill.SaleID) (Counts, error) {
	counts, err := g.Counts(ctx, sale)
	return counts[0], err
}

// View is the gate's copy of a sale. It is of use only if Ready.
type View struct {
	Sale seckill.Sale
	Counts
	// Line is that of a queue sale.
	Line seckill.Line
	// SoldOutCachedFor is how long units that have come back must still wait for memories of sold out to expire.
	SoldOutCachedFor time.Duration
	// ClearedVersion is the version in the tombstone of a sale that has no state, or 0.
	ClearedVersion int64
	// WantsCheck means that this caller should ask for a check of the sale.
	WantsCheck bool
}

// Ready reports whether the gate has all that it needs to sell.
func (v View) Ready() bool { return v.Open && (!v.Sale.HasLine() || v.Line.Version > 0) }

// Has reports whether the gate has exactly this sale. The version alone does not show that:
// a ledger that was restored from a backup gives out the same versions again.
func (v View) Has(sale seckill.Sale) bool {
	here, hereErr := json.Marshal(v.Sale)
	given, givenErr := json.Marshal(sale)
	return hereErr == nil && givenErr == nil && bytes.Equal(here, given)
}

// Read returns a sale with its counts and its line.
func (g *Gate) Read(ctx context.Context, sale seckill.SaleID) (View, error) {
	return g.read(ctx, sale, true)
}

// ReadWithoutCheck is Read for a caller who asks for no check, and leaves that to the next.
func (g *Gate) ReadWithoutCheck(ctx context.Context, sale seckill.SaleID) (View, error) {
	return g.read(ctx, sale, false)
}

func (g *Gate) read(ctx context.Context, sale seckill.SaleID, asks bool) (View, error) {
	reply, err := g.run(ctx, readScript, sale, nil, asks).Slice()
	view := View{WantsCheck: at[int64](reply, 0) == 1}
	if err != nil || len(reply) < 4 {
		view.ClearedVersion = at[int64](reply, 2)
		return view, err
	}
	var counts struct {
		Counts
		QuietUntil int64 `json:"quietUntil"`
	}
	if err := json.Unmarshal([]byte(at[string](reply, 3)), &counts); err != nil {
		return view, err
	}
	view.Counts, view.SoldOutCachedFor = counts.Counts, time.Duration(max(0, counts.QuietUntil-at[int64](reply, 1)))*time.Millisecond
	if line := at[string](reply, 4); line != "" {
		if err := json.Unmarshal([]byte(line), &view.Line); err != nil {
			return view, err
		}
	}
	return view, json.Unmarshal([]byte(at[string](reply, 2)), &view.Sale)
}
