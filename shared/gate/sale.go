package gate

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/redis/go-redis/v9"

	"seckill/shared/seckill"
)

// When a tombstone has gone, the next request has it written again.
const (
	tombstoneLifetime = 7 * 24 * time.Hour
	// Anyone can make up ids, so theirs must not pile up.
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

// Load stores a sale's settings and total stock unless the gate has newer ones, and notes the
// sale as checked. It returns the version that the gate had: 0 for none, and the sale is then closed.
func (g *Gate) Load(ctx context.Context, sale seckill.Sale) (int64, error) {
	document, err := json.Marshal(sale)
	if err != nil {
		return 0, err
	}
	encoded, err := json.Marshal(rules{
		Version: sale.Version, Stock: sale.Stock, Limit: sale.LimitPerBuyer, Paused: sale.Paused,
		StartsAt: sale.StartsAt.UnixMilli(), EndsAt: sale.EndsAt.UnixMilli(), RateLimits: sale.RateLimits,
		Challenged: sale.Challenged(), HasLine: sale.HasLine(),
	})
	if err != nil {
		return 0, err
	}
	call := fmt.Sprint(g.now().Nanosecond(), ".", g.loads.Add(1))
	return g.run(ctx, loadScript, sale.ID, nil, sale.Version, encoded, document, call, sale.TestsInRealGroup()).Int64()
}

// Open starts selling, if the sale's state is still the one of this epoch.
func (g *Gate) Open(ctx context.Context, sale seckill.SaleID, epoch string) (opened bool, err error) {
	return g.run(ctx, openScript, sale, nil, epoch).Bool()
}

// Clear replaces a finished sale with a tombstone and removes a page of its holds.
// A sale with only an id is one that the ledger does not have.
func (g *Gate) Clear(ctx context.Context, sale seckill.Sale, cursor string) (next string, err error) {
	answer, lifetime := seckill.CodeEnded, tombstoneLifetime
	if sale.Version == 0 {
		answer, lifetime = seckill.CodeNotFound, unknownSaleLifetime
	} else if sale.Deleted {
		answer = seckill.CodeNotFound
	}
	return g.run(ctx, clearScript, sale.ID, nil, cursor, scanPageSize, sale.Version, string(answer), lifetime.Milliseconds()).Text()
}

// Discard throws away the state of a whole group, as a fault might, and the tombstones of these
// sales of it. It needs at least one.
func (g *Gate) Discard(ctx context.Context, sales ...seckill.SaleID) error {
	keys := []string{g.stateKey(sales[0])}
	for _, sale := range sales {
		keys = append(keys, saleKey(g.conn, sale, "tombstone"))
	}
	return g.conn.Do(ctx, func(ctx context.Context, client redis.Cmdable) error {
		return client.Unlink(ctx, keys...).Err()
	})
}
