package scenario

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack"
	"seckill/localstack/stacktest"
	"seckill/shared/ledger"
	"seckill/shared/notify/webhooks"
	"seckill/shared/platform"
	"seckill/shared/seckill"
)

func ledgerOn(host *platform.Host) *ledger.Ledger { return ledger.New(host, webhooks.NewStore(host)) }

// newLedger returns another instance, which has seen nothing yet.
func newLedger(d *localstack.Deployment) *ledger.Ledger {
	return ledgerOn(d.Host("PlaceFunction"))
}

// openSale is a sale with no rate limits that is in no store yet.
func openSale(t require.TestingT, seed, group string, stock, limit int64) seckill.Sale {
	now := time.Now()
	sale, err := seckill.NewSale(seckill.SaleDraft{
		Name: "Launch", Price: 100, Stock: stock, Group: group, StartsAt: now.Add(-time.Minute), EndsAt: now.Add(time.Hour),
		SaleOptions: seckill.SaleOptions{LimitPerBuyer: &limit},
	}, seckill.Product{SKU: "shoe", Currency: "USD"}, seed, now)
	require.NoError(t, err)
	sale.RateLimits = seckill.RateLimits{}
	return sale
}

func storeSale(t *testing.T, l *ledger.Ledger, sale seckill.Sale) seckill.Sale {
	t.Helper()
	_, err := l.CreateSale(t.Context(), seckill.IdempotencyKey{ID: string(sale.ID)}, func() (seckill.Sale, error) { return sale, nil })
	require.NoError(t, err)
	return sale
}

// place returns each attempt's order, in the order of the attempts.
func place(t *testing.T, l *ledger.Ledger, attempts ...seckill.Attempt) []seckill.Order {
	t.Helper()
	orders, err := l.Place(t.Context(), attempts, time.Now)
	require.NoError(t, err)
	byID := map[seckill.OrderID]seckill.Order{}
	for _, order := range orders {
		byID[order.ID] = order
	}
	orders = nil
	for _, attempt := range attempts {
		require.Contains(t, byID, attempt.OrderID)
		orders = append(orders, byID[attempt.OrderID])
	}
	return orders
}

func reasonsOf(orders []seckill.Order) (reasons []seckill.Code) {
	for _, order := range orders {
		reasons = append(reasons, order.Reason)
	}
	return reasons
}

func cancelIn(t *testing.T, l *ledger.Ledger, orders ...seckill.Order) {
	t.Helper()
	_, err := l.UpdateOrders(t.Context(), orders, func(order seckill.Order) (seckill.Order, error) { return order.Cancel(time.Now()) })
	require.NoError(t, err)
}

func stockIn(t *testing.T, l *ledger.Ledger, id seckill.SaleID) seckill.Shard {
	t.Helper()
	sale, err := l.Sale(t.Context(), id)
	require.NoError(t, err)
	stock, err := l.Stock(t.Context(), sale)
	require.NoError(t, err)
	return stock.Total()
}

func TestABatchIsCheckedByItsSum(t *testing.T) {
	l := newLedger(stores(t))
	sale := storeSale(t, l, openSale(t, "seed", "", 5, 3)).ID
	first := attemptOf(sale, "ann", "1", 2)
	orders := place(t, l, first, first, attemptOf(sale, "ann", "2", 2), attemptOf(sale, "bob", "1", 2),
		attemptOf(sale, "cy", "1", 2), attemptOf(sale, "ann", "3", 1), attemptOf(sale, "dee", "1", 1))
	assert.Equal(t, []seckill.Code{"", "", "limit_reached", "", "insufficient_stock", "", "sold_out"}, reasonsOf(orders))
	assert.Equal(t, seckill.Shard{Placed: 5}, stockIn(t, l, sale))
}

func TestALateDuplicateRevivesNeitherARejectionNorAClosedOrder(t *testing.T) {
	l := newLedger(stores(t))
	sale := storeSale(t, l, openSale(t, "seed", "", 1, 1)).ID
	attempts := []seckill.Attempt{attemptOf(sale, "ann", "k", 1), attemptOf(sale, "bob", "k", 1)}
	stale := place(t, l, attempts...)[0]
	cancelIn(t, l, stale)
	cancelIn(t, l, stale)
	again := place(t, l, attempts...)
	assert.Equal(t, []seckill.Status{"cancelled", "rejected"}, []seckill.Status{again[0].Status, again[1].Status})
	assert.Equal(t, seckill.Shard{Available: 1, Placed: 1, Returned: 1}, stockIn(t, l, sale))
}

func TestAnInstancesOldViewNeitherOversellsNorRejectsWhileUnitsAreLeft(t *testing.T) {
	d := stores(t)
	one, other := newLedger(d), newLedger(d)
	sale := storeSale(t, one, openSale(t, "seed", "", 2, 500)).ID
	reason := func(l *ledger.Ledger, buyer string, quantity int64) seckill.Code {
		return place(t, l, attemptOf(sale, buyer, "k", quantity))[0].Reason
	}
	first := place(t, one, attemptOf(sale, "ann", "k", 1))
	assert.Empty(t, reason(other, "bob", 1))
	assert.Equal(t, seckill.CodeSoldOut, reason(one, "cy", 1), "it last saw a unit that has gone")
	cancelIn(t, other, first...)
	assert.Empty(t, reason(one, "dee", 1), "it last saw none, and one has come back")

	_, err := other.Restock(t.Context(), seckill.IdempotencyKey{ID: "more"}, sale, 400, time.Now(), func(seckill.Sale) error { return nil })
	require.NoError(t, err)
	assert.Empty(t, reason(one, "eve", 400), "the units are in shards that it has never seen")
	assert.Zero(t, stockIn(t, one, sale).Available)
}

func TestTheLedgerAloneKeepsStockAndLimitWhenInstancesRace(t *testing.T) {
	const instances, buyers = 8, 25
	d := stores(t, stacktest.Racing())
	l := newLedger(d)
	sizes := []seckill.Sale{storeSale(t, l, openSale(t, "41", "runner", 200, 20)), storeSale(t, l, openSale(t, "42", "runner", 200, 20))}
	held := map[string]int64{}
	for _, orders := range together(instances, func(instance int) []seckill.Order {
		var attempts []seckill.Attempt
		for buyer := range buyers {
			attempts = append(attempts, attemptOf(sizes[instance%2].ID, buyerName((buyer+3*instance)%buyers), buyerName(instance), 10))
		}
		orders, err := newLedger(d).Place(t.Context(), attempts, time.Now)
		assert.NoError(t, err)
		return orders
	}) {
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
		assert.Equal(t, seckill.Shard{Placed: 200}, stockIn(t, l, size.ID))
	}
}

func TestAnAttemptThatComesAfterItsSaleIsDeletedIsRejected(t *testing.T) {
	l := newLedger(stores(t))
	sale := storeSale(t, l, openSale(t, "seed", "", 5, 1)).ID
	place(t, l, attemptOf(sale, "greedy", "k", 2)) // The instance now believes in five units.
	_, err := l.DeleteSale(t.Context(), sale, time.Now())
	require.NoError(t, err)
	assert.Equal(t, seckill.CodeEnded, place(t, l, attemptOf(sale, "ann", "k", 1))[0].Reason)
}

func TestOnlyUnpaidOrdersAreDueAndNotBeforeTheirDeadline(t *testing.T) {
	l := newLedger(stores(t))
	sale := storeSale(t, l, openSale(t, "seed", "", 2, 1)).ID
	orders := place(t, l, attemptOf(sale, "ann", "k", 1), attemptOf(sale, "bob", "k", 1), attemptOf(sale, "rejected", "k", 1))
	cancelIn(t, l, orders[1])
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
