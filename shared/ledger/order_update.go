package ledger

import (
	"context"
	"errors"
	"slices"

	"seckill/shared/platform/dynamo"
	"seckill/shared/platform/idempotency"
	"seckill/shared/seckill"
)

// MaxOrdersPerUpdate keeps the closing of orders, with a holding and a shard for each, in one transaction.
const MaxOrdersPerUpdate = 25

// OrderUpdate returns the next version of an order, or the order as it is. It may be called again.
type OrderUpdate func(seckill.Order) (seckill.Order, error)

// UpdateOrders stores what update makes of up to MaxOrdersPerUpdate distinct orders, with all that follows
// for stock, holdings and balances. An update that moves money takes one order at a time.
// The orders may be stale. It returns them as they now are.
func (l *Ledger) UpdateOrders(ctx context.Context, orders []seckill.Order, update OrderUpdate) ([]seckill.Order, error) {
	plan, stale := updatePlan{orders: orders}, false
	err := l.table.Retry(ctx, func() (err error) {
		if stale {
			current, err := l.Reread(ctx, orders)
			if err != nil {
				return err
			}
			orders = current
		}
		plan, err = l.planUpdate(ctx, orders, update)
		if err != nil {
			return err
		}
		err = l.commitOrders(ctx, plan.writes, plan.changes)
		stale = errors.Is(err, dynamo.ErrStale)
		return err
	})
	return plan.orders, err
}

// UpdateOrderIdempotent is UpdateOrders for one order, once for each idempotency key. A call that changes
// nothing leaves no record, so that repeating it under new keys cannot fill the table.
func (l *Ledger) UpdateOrderIdempotent(ctx context.Context, idempotencyKey seckill.IdempotencyKey, id seckill.OrderID, update OrderUpdate) (seckill.Order, error) {
	stored, err := idempotency.DoWith(ctx, l.table, idempotencyKey, func() (storedOrder, idempotency.CommitWithRecord, error) {
		order, err := l.Order(ctx, id)
		if err != nil {
			return storedOrder{}, nil, err
		}
		plan, err := l.planUpdate(ctx, []seckill.Order{order}, update)
		commit := func(record dynamo.Write) error {
			if len(plan.writes) == 0 {
				return nil
			}
			return l.commitOrders(ctx, append(plan.writes, record), plan.changes)
		}
		return toStored(plan.orders[0]), commit, err
	})
	return stored.order(), err
}

// updatePlan is one transaction that has yet to be committed.
type updatePlan struct {
	// orders are all the orders as they will be stored, which is without personal details.
	orders []seckill.Order
	// changes are those that get a new version, with any details that were set.
	changes []seckill.OrderChange
	writes  []dynamo.Write
}

func (l *Ledger) planUpdate(ctx context.Context, orders []seckill.Order, update OrderUpdate) (updatePlan, error) {
	plan := updatePlan{orders: slices.Clone(orders)}
	var closed []seckill.Order
	for i, before := range orders {
		after, err := update(before)
		plan.orders[i] = after
		if err != nil {
			return plan, err
		}
		if after.Version == before.Version {
			continue
		}
		after, postings, err := l.planPostings(ctx, seckill.OrderChange{Before: before, After: after})
		if err != nil {
			return plan, err
		}
		step := seckill.OrderChange{Before: before, After: after}
		plan.changes = append(plan.changes, step)
		plan.writes = slices.Concat(append(plan.writes, l.putOrder(after)), postings, l.detailWrites(step))
		after.Details = seckill.Details{}
		plan.orders[i] = after
		if before.Live() && !after.Live() {
			closed = append(closed, after)
		}
	}
	released, err := l.releaseWrites(ctx, closed)
	plan.writes = append(plan.writes, released...)
	return plan, err
}
