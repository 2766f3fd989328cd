package gate

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/redis/go-redis/v9"

	"seckill/shared/seckill"
)

// How long a tombstone lasts. Once it has gone, the next request for the sale has it written again.
const (
	tombstoneLifetime = 7 * 24 * time.Hour
	// Anyone can make up ids, so the tombstones of unknown sales must not pile up.
	unknownSaleLifetime = time.Minute
)

// rules is what take.lua needs of a sale. Times are Unix milliseconds.
type rules struct {
	Version    int64 `json:"version"`
	Stock      int64 `json:"stock"`
	Limit      int64 `json:"limit"`
	StartsAt   int64 `json:"startsAt"`
	EndsAt     int64 `json:"endsAt"`
	Paused     bool  `json:"paused"`
	Challenged bool  `json:"challenged,omitempty"`
	HasLine    bool  `json:"hasLine,omitempty"`
	seckill.RateLimits
}

// Load stores a sale's settings and total stock unless the gate has newer ones, and marks the
// sale as checked. It returns the version that the gate had, or 0 if it had none. A sale that is new
// to the gate stays closed until Open.
func (g *Gate) Load(ctx context.Context, sale seckill.Sale) (int64, error) {
	saleJSON, err := json.Marshal(sale)
	if err != nil {
		return 0, wrap(err, "encode the sale", sale.ID)
	}
	rulesJSON, err := json.Marshal(rules{
		Version: sale.Version, Stock: sale.Stock, Limit: sale.LimitPerBuyer, Paused: sale.Paused,
		StartsAt: sale.StartsAt.UnixMilli(), EndsAt: sale.EndsAt.UnixMilli(), RateLimits: sale.RateLimits,
		Challenged: sale.Challenged(), HasLine: sale.HasLine(),
	})
	if err != nil {
		return 0, wrap(err, "encode the sale", sale.ID)
	}
	callID := fmt.Sprint(g.now().Nanosecond(), ".", g.loads.Add(1))
	return g.run(ctx, loadScript, sale.ID, nil, sale.Version, rulesJSON, saleJSON, callID, sale.TestsInRealGroup()).Int64()
}

// Open starts selling, if the sale's state is still the one of this epoch.
func (g *Gate) Open(ctx context.Context, sale seckill.SaleID, epoch string) (opened bool, err error) {
	return g.run(ctx, openScript, sale, nil, epoch).Bool()
}

// Clear replaces a finished sale with a tombstone and removes a page of its holds.
// For a sale that the ledger does not have, pass a Sale with only its ID.
func (g *Gate) Clear(ctx context.Context, sale seckill.Sale, cursor string) (next string, err error) {
	refusal, lifetime := seckill.CodeEnded, tombstoneLifetime
	if sale.Version == 0 {
		refusal, lifetime = seckill.CodeNotFound, unknownSaleLifetime
	} else if sale.Deleted {
		refusal = seckill.CodeNotFound
	}
	return g.run(ctx, clearScript, sale.ID, nil, cursor, scanPageSize, sale.Version, string(refusal), lifetime.Milliseconds()).Text()
}

// Discard throws away the state of a whole group, as a fault might, and the tombstones of these
// sales of it. It needs at least one.
func (g *Gate) Discard(ctx context.Context, sales ...seckill.SaleID) error {
	keys := []string{g.stateKey(sales[0])}
	for _, sale := range sales {
		keys = append(keys, saleKey(g.conn, sale, "tombstone"))
	}
	err := g.conn.Do(ctx, func(ctx context.Context, client redis.Cmdable) error {
		return client.Unlink(ctx, keys...).Err()
	})
	return wrap(err, "discard", sales[0])
}
