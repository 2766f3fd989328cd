package ledger_test

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack"
	"seckill/localstack/stacktest"
	"seckill/shared/ledger"
	"seckill/shared/ledger/ledgertest"
	"seckill/shared/notify/webhooks"
	"seckill/shared/seckill"
)

// newLedger returns another instance, which has seen nothing yet.
func stores(t *testing.T, options ...stacktest.Option) *localstack.Deployment {
	t.Helper()
	stacktest.Parallel(t)
	return stacktest.Stores(t, options...)
}

func newLedger(d *localstack.Deployment) *ledger.Ledger {
	host := d.Host("PlaceFunction")
	return ledger.New(host, webhooks.NewStore(host))
}

func TestABatchIsCheckedByItsSum(t *testing.T) {
	l := newLedger(stores(t))
	sale := ledgertest.StoreSale(t, l, ledgertest.OpenSale(t, "seed", "", 5, 3)).ID
	first := ledgertest.Attempt(sale, "ann", "1", 2)
	orders := ledgertest.Place(t, l, first, first, ledgertest.Attempt(sale, "ann", "2", 2), ledgertest.Attempt(sale, "bob", "1", 2),
		ledgertest.Attempt(sale, "cy", "1", 2), ledgertest.Attempt(sale, "ann", "3", 1), ledgertest.Attempt(sale, "dee", "1", 1))
	assert.Equal(t, []seckill.Code{"", "", "limit_reached", "", "insufficient_stock", "", "sold_out"}, ledgertest.Reasons(orders))
	assert.Equal(t, seckill.Shard{Placed: 5}, ledgertest.Stock(t, l, sale))
}

func TestALateDuplicateRevivesNeitherARejectionNorAClosedOrder(t *testing.T) {
	l := newLedger(stores(t))
	sale := ledgertest.StoreSale(t, l, ledgertest.OpenSale(t, "seed", "", 1, 1)).ID
	attempts := []seckill.Attempt{ledgertest.Attempt(sale, "ann", "k", 1), ledgertest.Attempt(sale, "bob", "k", 1)}
	stale := ledgertest.Place(t, l, attempts...)[0]
	ledgertest.Cancel(t, l, stale)
	ledgertest.Cancel(t, l, stale)
	again := ledgertest.Place(t, l, attempts...)
	assert.Equal(t, []seckill.Status{"cancelled", "rejected"}, []seckill.Status{again[0].Status, again[1].Status})
	assert.Equal(t, seckill.Shard{Available: 1, Placed: 1, Returned: 1}, ledgertest.Stock(t, l, sale))
}

func TestAnInstancesOldViewNeitherOversellsNorRejectsWhileUnitsAreLeft(t *testing.T) {
	d := stores(t)
	one, other := newLedger(d), newLedger(d)
	sale := ledgertest.StoreSale(t, one, ledgertest.OpenSale(t, "seed", "", 2, 500)).ID
	reason := func(l *ledger.Ledger, buyer string, quantity int64) seckill.Code {
		return ledgertest.Place(t, l, ledgertest.Attempt(sale, buyer, "k", quantity))[0].Reason
	}
	first := ledgertest.Place(t, one, ledgertest.Attempt(sale, "ann", "k", 1))
	assert.Empty(t, reason(other, "bob", 1))
	assert.Equal(t, seckill.CodeSoldOut, reason(one, "cy", 1), "it last saw a unit that has gone")
	ledgertest.Cancel(t, other, first...)
	assert.Empty(t, reason(one, "dee", 1), "it last saw none, and one has come back")

	_, err := other.Restock(t.Context(), seckill.IdempotencyKey{ID: "more"}, sale, 400, time.Now(), func(seckill.Sale) error { return nil })
	require.NoError(t, err)
	assert.Empty(t, reason(one, "eve", 400), "the units are in shards that it has never seen")
	assert.Zero(t, ledgertest.Stock(t, one, sale).Available)
}

func TestTheLedgerAloneKeepsStockAndLimitWhenInstancesRace(t *testing.T) {
	const instances, buyers = 8, 25
	d := stores(t, stacktest.Racing())
	l := newLedger(d)
	sizes := []seckill.Sale{ledgertest.StoreSale(t, l, ledgertest.OpenSale(t, "41", "runner", 200, 20)), ledgertest.StoreSale(t, l, ledgertest.OpenSale(t, "42", "runner", 200, 20))}
	placed := make([][]seckill.Order, instances)
	var running sync.WaitGroup
	for instance := range instances {
		var attempts []seckill.Attempt
		for buyer := range buyers {
			attempts = append(attempts, ledgertest.Attempt(sizes[instance%2].ID, fmt.Sprint("buyer-", (buyer+3*instance)%buyers), fmt.Sprint("key-", instance), 10))
		}
		running.Go(func() {
			orders, err := newLedger(d).Place(t.Context(), attempts, time.Now)
			assert.NoError(t, err)
			placed[instance] = orders
		})
	}
	running.Wait()
	held := map[string]int64{}
	for _, orders := range placed {
		for _, order := range orders {
			if order.Live() {
				held[order.Buyer] += order.Quantity
				held[""] += order.Quantity
				assert.LessOrEqual(t, held[order.Buyer], int64(20))
			}
		}
	}
	assert.EqualValues(t, 400, held[""])
	for _, size := range sizes {
		assert.Equal(t, seckill.Shard{Placed: 200}, ledgertest.Stock(t, l, size.ID))
	}
}

func TestAnAttemptThatComesAfterItsSaleIsDeletedIsRejected(t *testing.T) {
	l := newLedger(stores(t))
	sale := ledgertest.StoreSale(t, l, ledgertest.OpenSale(t, "seed", "", 5, 1)).ID
	ledgertest.Place(t, l, ledgertest.Attempt(sale, "greedy", "k", 2)) // The instance now believes in five units.
	_, err := l.DeleteSale(t.Context(), sale, time.Now())
	require.NoError(t, err)
	assert.Equal(t, seckill.CodeEnded, ledgertest.Place(t, l, ledgertest.Attempt(sale, "ann", "k", 1))[0].Reason)
}

func TestOnlyUnpaidOrdersAreDueAndNotBeforeTheirDeadline(t *testing.T) {
	l := newLedger(stores(t))
	sale := ledgertest.StoreSale(t, l, ledgertest.OpenSale(t, "seed", "", 2, 1)).ID
	orders := ledgertest.Place(t, l, ledgertest.Attempt(sale, "ann", "k", 1), ledgertest.Attempt(sale, "bob", "k", 1), ledgertest.Attempt(sale, "rejected", "k", 1))
	ledgertest.Cancel(t, l, orders[1])
	dueAt := func(now time.Time) (due []seckill.Order) {
		for batch, err := range l.DueOrders(t.Context(), now) {
			require.NoError(t, err)
			due = append(due, batch...)
		}
		return due
	}
	assert.Empty(t, dueAt(orders[0].PayBy.Add(-time.Millisecond)))
	assert.Equal(t, orders[:1], dueAt(orders[0].PayBy))
}
