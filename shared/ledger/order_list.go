package ledger

import (
	"context"
	"iter"
	"time"

	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

// OrderFilter selects orders. Zero fields select all.
type OrderFilter struct {
	Sale         seckill.SaleID
	Buyer        string
	Status       seckill.Status
	UpdatedSince time.Time
	// Archived orders are left out unless this is set.
	WithArchived bool
}

func (f OrderFilter) keeps(order seckill.Order) bool {
	return (f.Sale == "" || order.SaleID == f.Sale) && (f.Buyer == "" || order.Buyer == f.Buyer) &&
		(f.Status == "" || order.Status == f.Status) && !order.UpdatedAt.Before(f.UpdatedSince) && (f.WithArchived || !order.Archived)
}

// Orders lists orders from an index, so a change may take a moment to show. They come newest
// first; with UpdatedSince, in the order of their last change.
func (l *Ledger) Orders(ctx context.Context, filter OrderFilter, request seckill.PageRequest) (seckill.Page[seckill.Order], error) {
	query := dynamo.Query{Index: dynamo.ByAge, Partitions: dynamo.AllLanes(allOrders), Descending: true}
	switch {
	case !filter.UpdatedSince.IsZero():
		query.Index, query.Descending, query.After = dynamo.ByChange, false, dynamo.TimeKey(filter.UpdatedSince, "")
	case filter.Buyer != "":
		query.Index, query.Partitions = dynamo.ByOwner, []string{ordersOfBuyer(filter.Buyer)}
	case filter.Sale != "":
		query.Index, query.Partitions = dynamo.BySale, dynamo.AllLanes(ordersOfSale(filter.Sale))
	}
	return dynamo.Page(ctx, l.table, query, request, decodeOrder, filter.keeps)
}

// SaleOrders yields, in batches and by id, every order after the given one that the sale had
// when the call began.
func (l *Ledger) SaleOrders(ctx context.Context, sale seckill.SaleID, after seckill.OrderID, batchSize int) iter.Seq2[[]seckill.Order, error] {
	// Ids sort by lane, so reading the lanes one after another gives the orders by id.
	return inBatches(func(yield func(seckill.Order, error) bool) {
		for _, lane := range dynamo.AllLanes(ordersOfSale(sale)) {
			query := dynamo.Query{Index: dynamo.Primary, Partitions: []string{lane}, After: string(after)}
			for order, err := range dynamo.Decoded(ctx, l.table, query, decodeOrder) {
				if !yield(order, err) {
					return
				}
			}
		}
	}, batchSize)
}

// DueOrders yields the orders whose due time is at or before now, oldest first. They may be stale.
func (l *Ledger) DueOrders(ctx context.Context, now time.Time) iter.Seq2[[]seckill.Order, error] {
	query := dynamo.Query{Index: dynamo.ByDue, Partitions: dynamo.AllLanes(dueOrders), Before: dynamo.TimeKey(now, "~")}
	return inBatches(dynamo.Decoded(ctx, l.table, query, decodeOrder), MaxOrdersPerUpdate)
}

// OldestDue returns the earliest due time of any work, or zero if there is none.
func (l *Ledger) OldestDue(ctx context.Context) (time.Time, error) {
	query := dynamo.Query{Index: dynamo.ByDue, Partitions: dynamo.AllLanes(dueOrders), PageSize: 1}
	for order, err := range dynamo.Decoded(ctx, l.table, query, decodeOrder) {
		return order.DueAt(), err
	}
	return time.Time{}, nil
}

func inBatches(orders iter.Seq2[seckill.Order, error], size int) iter.Seq2[[]seckill.Order, error] {
	return func(yield func([]seckill.Order, error) bool) {
		var batch []seckill.Order
		for order, err := range orders {
			if err != nil {
				yield(nil, err)
				return
			}
			batch = append(batch, order)
			if len(batch) < size {
				continue
			}
			if !yield(batch, nil) {
				return
			}
			batch = nil
		}
		if batch != nil {
			yield(batch, nil)
		}
	}
}
