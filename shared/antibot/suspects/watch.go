// Package suspects finds the buyers and addresses that stand out among a sale's entrants.
// What it knows is in Redis alone: losing that loses evidence, and nothing else.
package suspects

import (
	"context"
	_ "embed" // For the script.
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"seckill/shared/platform"
	"seckill/shared/platform/redisconn"
	"seckill/shared/platform/telemetry"
	"seckill/shared/seckill"
)

const (
	// MaxEntrants is how many buyers of one sale are watched. Later ones are not.
	MaxEntrants = 200_000
	rateWindow  = 10 * time.Second
	// A sale's records expire this long after its last visit.
	recordLifetime  = 24 * time.Hour
	entrantsPerRead = 1000
)

var (
	//go:embed note.lua
	noteSource string
	noteScript = redis.NewScript(noteSource)
)

// Visit is one request to admit.
type Visit struct {
	Buyer, Network string
	// Failed is set for a wrong answer, and SolvedKind and SolvedIn for a right one.
	Failed     bool
	SolvedKind string
	SolvedIn   time.Duration
}

// Entrant is what one buyer's visits add up to.
type Entrant struct {
	Buyer string `json:"-"`
	// Network is that of the last visit.
	Network string `json:"network"`
	// Peak is the most requests in one rateWindow.
	Peak   int `json:"peak"`
	Failed int `json:"failed"`
	// Kind and SolveMs describe the fastest right answer, if there was one.
	Kind    string  `json:"kind"`
	SolveMs float64 `json:"solveMs"`
}

// Watch records visits in Redis, and reads them back for scoring.
type Watch struct {
	conn *redisconn.Conn
	host *platform.Host
	log  telemetry.Log
}

// New returns the watch for the host's Redis.
func New(host *platform.Host) *Watch {
	return &Watch{conn: redisconn.Open(host), host: host, log: host.Log()}
}

// Note records a visit with one call. A failure is only logged, so that buyers still get their passes.
func (w *Watch) Note(ctx context.Context, sale seckill.Sale, visit Visit) {
	now := w.host.Now()
	if !now.Before(sale.EndsAt) {
		return
	}
	args := []any{
		visit.Buyer, w.host.Rand.Uint32(), visit.Network, now.Truncate(rateWindow).Unix(),
		visit.Failed, visit.SolvedKind, visit.SolvedIn.Milliseconds(), MaxEntrants, recordLifetime.Milliseconds(),
	}
	err := w.conn.Do(ctx, func(ctx context.Context, client redis.Cmdable) error {
		return noteScript.Run(ctx, client, []string{w.key(sale.ID)}, args...).Err()
	})
	if err != nil && !errors.Is(err, redisconn.ErrOpen) {
		w.log.Warn(ctx, "could not note a visit", telemetry.Error(err))
	}
}

// Entrants reads a sale's records, in small parts so that it never holds up the gate's calls to Redis for long.
func (w *Watch) Entrants(ctx context.Context, sale seckill.SaleID) ([]Entrant, error) {
	// A scan may return a field twice.
	found := map[string]Entrant{}
	for cursor := uint64(0); ; {
		var pairs []string
		err := w.conn.Do(ctx, func(ctx context.Context, client redis.Cmdable) (err error) {
			pairs, cursor, err = client.HScan(ctx, w.key(sale), cursor, "", entrantsPerRead).Result()
			return err
		})
		if err != nil {
			return nil, fmt.Errorf("read the visits to sale %s: %w", sale, err)
		}
		for pair := range slices.Chunk(pairs, 2) {
			entrant := Entrant{Buyer: pair[0]}
			if err := json.Unmarshal([]byte(pair[1]), &entrant); err != nil {
				return nil, fmt.Errorf("parse the visits to sale %s: %w", sale, err)
			}
			found[entrant.Buyer] = entrant
		}
		if cursor == 0 {
			return slices.Collect(maps.Values(found)), nil
		}
	}
}

func (w *Watch) key(sale seckill.SaleID) string { return w.conn.Key(string(sale), "entrants") }
