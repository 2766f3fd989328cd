// Package ledgertest has the steps that tests take directly in a ledger. Each fails the test on an error.
package ledgertest

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"seckill/shared/ledger"
	"seckill/shared/seckill"
)

// OpenSale is a sale with no rate limits that is in no store yet.
func OpenSale(t require.TestingT, seed, group string, stock, limit int64) seckill.Sale {
	now := time.Now()
	sale, err := seckill.NewSale(seckill.SaleDraft{
		Name: "Launch", Price: 100, Stock: stock, Group: group, StartsAt: now.Add(-time.Minute), EndsAt: now.Add(time.Hour),
		SaleOptions: seckill.SaleOptions{LimitPerBuyer: &limit},
	}, seckill.Product{SKU: "shoe", Currency: "USD"}, seed, now)
	require.NoError(t, err)
	sale.RateLimits = seckill.RateLimits{}
	return sale
}

// StoreSale creates the sale.
func StoreSale(t *testing.T, l *ledger.Ledger, sale seckill.Sale) seckill.Sale {
	t.Helper()
	_, err := l.CreateSale(t.Context(), seckill.IdempotencyKey{ID: string(sale.ID)}, func() (seckill.Sale, error) { return sale, nil })
	require.NoError(t, err)
	return sale
}

// Place returns each attempt's order, in the order of the attempts.
func Place(t *testing.T, l *ledger.Ledger, attempts ...seckill.Attempt) []seckill.Order {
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

// Reasons returns why each order was rejected, or "".
func Reasons(orders []seckill.Order) (reasons []seckill.Code) {
	for _, order := range orders {
		reasons = append(reasons, order.Reason)
	}
	return reasons
}

// Cancel cancels the orders in one transaction.
func Cancel(t *testing.T, l *ledger.Ledger, orders ...seckill.Order) {
	t.Helper()
	_, err := l.UpdateOrders(t.Context(), orders, func(order seckill.Order) (seckill.Order, error) { return order.Cancel(time.Now()) })
	require.NoError(t, err)
}

// Stock returns the sum of a sale's shards.
func Stock(t *testing.T, l *ledger.Ledger, id seckill.SaleID) seckill.Shard {
	t.Helper()
	sale, err := l.Sale(t.Context(), id)
	require.NoError(t, err)
	stock, err := l.Stock(t.Context(), sale)
	require.NoError(t, err)
	return stock.Total()
}

// Attempt is what buy queues for a buyer's request with this idempotency key.
func Attempt(sale seckill.SaleID, buyer, key string, quantity int64) seckill.Attempt {
	return seckill.Attempt{OrderID: seckill.NewOrderID(sale, buyer, key), Buyer: buyer, Purchase: seckill.Purchase{Quantity: quantity}}
}
