package repair_test

import (
	"context"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/gate"
	"seckill/shared/ledger/ledgertest"
	"seckill/shared/platform/dynamo"
	"seckill/shared/platform/redisconn"
	"seckill/shared/seckill"
)

// damage overwrites numbers in an item of the ledger.
func (w *world) damage(partition string, numbers map[string]int64) {
	table := dynamo.LedgerTable(w.Host("AdminFunction"))
	item, err := table.Get(w.t.Context(), dynamo.Key{Partition: partition, Sort: "-"})
	require.NoError(w.t, err)
	require.NotNil(w.t, item)
	for name, number := range numbers {
		item[name] = dynamo.Number(number)
	}
	require.NoError(w.t, table.PutOne(w.t.Context(), item, dynamo.Expression{}))
}

func TestAuditDetectsEachKindOfProblem(t *testing.T) {
	// Each sale has 10 units, of which ann's order holds one.
	for problem, spoil := range map[string]func(w *world, sale, order string){
		"shards account for 11 units": func(w *world, sale, _ string) { w.damage("stock#"+sale+"#0", map[string]int64{"available": 10}) },
		"live orders have 1 units, but 0": func(w *world, sale, _ string) {
			w.damage("stock#"+sale+"#0", map[string]int64{"available": 10, "placed": 0})
		},
		"live orders have 1 units, but 2": func(w *world, sale, _ string) {
			w.damage("stock#"+sale+"#0", map[string]int64{"available": 8, "placed": 2})
		},
		"below zero": func(w *world, sale, _ string) { w.damage("stock#"+sale+"#0", map[string]int64{"available": -1}) },
		"1 buyers hold more than the limit": func(w *world, sale, _ string) {
			w.damage("holding#"+seckill.SaleID(sale).GroupTag()+"#"+string(seckill.KeyOfBuyer("ann")), map[string]int64{"held": 0})
			_, err := w.Ledger().Place(w.t.Context(), []seckill.Attempt{ledgertest.Attempt(seckill.SaleID(sale), "ann", "again", 1)}, w.Clock.Now)
			require.NoError(w.t, err)
		},
		"ahead of the ledger": func(w *world, sale, _ string) { w.AddPhantomHold(sale) },
		"cannot be reached":   func(w *world, _, _ string) { w.Links.Redis.Store(stacktest.RedisDown) },
		"nobody can buy":      func(w *world, _, _ string) { w.FlushGate() },
		"version 1 of the sale, not 2": func(w *world, sale, _ string) {
			defer w.SnapshotGate(sale)()
			w.EditSale(sale, fields{"paused": true})
		},
		"1 holds at the gate are missing or behind": func(w *world, _, order string) { w.CancelUnheard("ann", order) },
	} {
		t.Run(problem, func(t *testing.T) {
			w := start(t)
			sale := w.CreateSale(nil)
			order := w.PlaceOrder(w.Buyer("ann"), sale, nil)
			w.Settle(sale)
			w.Pause("ApplyFunction")
			spoil(w, sale, order)
			w.Clock.Advance(pastGrace)
			audit := w.Audit(sale)
			assert.False(t, audit.OK)
			assert.Contains(t, strings.Join(audit.Problems, "; "), problem)
			assert.Equal(t, audit, w.Audit(sale), "an audit repairs nothing")
		})
	}
}

func TestAnAuditLeavesTheRequestForACheckToABuyer(t *testing.T) {
	w := start(t)
	sale := seckill.SaleID(w.CreateSale(nil))
	host := w.Host("BuyFunction")
	g := gate.New(host)
	require.NoError(t, redisconn.Open(host).Do(t.Context(), func(ctx context.Context, client redis.Cmdable) error {
		return client.Del(ctx, redisconn.Open(host).Key(sale.GroupTag(), string(sale)+":note")).Err()
	}))
	w.Audit(string(sale))
	view, err := g.Read(t.Context(), sale)
	require.NoError(t, err)
	assert.True(t, view.WantsCheck)
}
