package ledger

import (
	"context"
	"fmt"

	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

// maxOrdersSearched bounds the search of one buyer's orders, newest first.
const maxOrdersSearched = 5000

// exemptUnits returns the part of a buyer's holding that does not count toward a sale's limit: the
// units of test orders if the sale is real, and of real ones if it is a test. Only test sales from
// earlier releases share a holding with real ones (see seckill.Sale.TestsInRealGroup), so this is
// asked only about a buyer who would otherwise be turned away.
func (l *Ledger) exemptUnits(ctx context.Context, sale seckill.SaleID, isTest bool, buyer string) (int64, error) {
	if sale.HasTestTag() {
		return 0, nil
	}
	var candidates []seckill.Order
	searched := 0
	query := dynamo.Query{Index: dynamo.ByOwner, Partitions: []string{ordersOfBuyer(buyer)}, Descending: true, PageSize: maxOrdersSearched}
	for order, err := range dynamo.Decoded(ctx, l.table, query, decodeOrder) {
		if err != nil {
			return 0, fmt.Errorf("list a buyer's orders in the group of sale %s: %w", sale, err)
		}
		if order.Test != isTest && order.Live() && order.SaleID.GroupTag() == sale.GroupTag() {
			candidates = append(candidates, order)
		}
		searched++
		if searched == maxOrdersSearched {
			break
		}
	}
	// The index may still show an order as live that has just closed.
	orders, err := l.Reread(ctx, candidates)
	var units int64
	for _, order := range orders {
		if order.Live() {
			units += order.Quantity
		}
	}
	return units, err
}
