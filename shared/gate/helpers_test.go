package gate_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/gate"
	"seckill/shared/ledger/ledgertest"
	"seckill/shared/platform"
	"seckill/shared/platform/redisconn"
	"seckill/shared/seckill"
)

// gateUnderTest is a gate whose clock stands still, so that no cached "sold out" expires.
type gateUnderTest struct {
	*gate.Gate
	t    *testing.T
	host *platform.Host
	now  time.Time
}

// newGate makes the test parallel, and gives it an empty gate: in miniredis, or in Valkey with the
// build tag `independent`.
func newGate(t *testing.T) gateUnderTest {
	stacktest.Parallel(t)
	now := time.Now()
	host := stacktest.Stores(t).Host("BuyFunction")
	host.Now = func() time.Time { return now }
	return gateUnderTest{Gate: gate.New(host), t: t, host: host, now: now}
}

// anotherInstance returns the same gate, with caches of its own.
func (g gateUnderTest) anotherInstance() gateUnderTest {
	g.Gate = gate.New(g.host)
	return g
}

func (g gateUnderTest) load(sale seckill.Sale) (had int64) {
	had, err := g.Load(g.t.Context(), sale)
	require.NoError(g.t, err)
	return had
}

func (g gateUnderTest) counts(sale seckill.SaleID) gate.Counts {
	counts, err := g.CountsOf(g.t.Context(), sale)
	require.NoError(g.t, err)
	return counts
}

func (g gateUnderTest) open(sale seckill.Sale) seckill.SaleID {
	g.load(sale)
	opened, err := g.Open(g.t.Context(), sale.ID, g.counts(sale.ID).Epoch)
	require.NoError(g.t, err)
	require.True(g.t, opened)
	return sale.ID
}

// take returns the refusal's code, or "" for a hold.
func (g gateUnderTest) take(sale seckill.SaleID, buyer, key string, quantity int64) seckill.Code {
	verdict, err := g.Take(g.t.Context(), ledgertest.Attempt(sale, buyer, key, quantity), gate.Requester{Network: "192.0.2.1"})
	require.NoError(g.t, err)
	return seckill.CodeOf(verdict.Refusal)
}

func (g gateUnderTest) apply(sale seckill.SaleID, holds ...seckill.Hold) {
	_, err := g.Apply(g.t.Context(), sale, holds)
	require.NoError(g.t, err)
}

func holdOf(sale seckill.SaleID, buyer, key string, quantity int64, stage seckill.Stage) seckill.Hold {
	hold := seckill.HoldsOf(seckill.Order{ID: seckill.NewOrderID(sale, buyer, key), Buyer: buyer, Quantity: quantity})[0]
	hold.Stage = stage
	return hold
}

func buyerName(i int) string { return fmt.Sprint("buyer-", i) }

// inRedis runs commands on one of the keys of a sale's group.
func (g gateUnderTest) inRedis(sale seckill.SaleID, name string, commands func(ctx context.Context, client redis.Cmdable, key string) error) {
	conn := redisconn.Open(g.host)
	require.NoError(g.t, conn.Do(g.t.Context(), func(ctx context.Context, client redis.Cmdable) error {
		return commands(ctx, client, conn.Key(sale.GroupTag(), name))
	}))
}

// snapshot returns a function that takes the sale's state back to what it is now.
func (g gateUnderTest) snapshot(sale seckill.SaleID) (rollBack func()) {
	var state map[string]string
	g.inRedis(sale, "state", func(ctx context.Context, client redis.Cmdable, key string) (err error) {
		state, err = client.HGetAll(ctx, key).Result()
		return err
	})
	return func() {
		g.inRedis(sale, "state", func(ctx context.Context, client redis.Cmdable, key string) error {
			return errors.Join(client.Del(ctx, key).Err(), client.HSet(ctx, key, state).Err())
		})
	}
}
