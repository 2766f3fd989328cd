package ledger

import (
	"context"
	"errors"
	"slices"

	"seckill/shared/dynamo"
	"seckill/shared/seckill"
)

// MaxChanges keeps the closing of orders, with a holding and a shard for each, in one transaction.
const MaxChanges = 25

// Change returns the next version of an order, or the order as it is. It may be called again.
type Change func(seckill.Order) (seckill.Order, error)

// ChangeOrders stores what change makes of up to MaxChanges distinct orders, with all that follows
// for stock, holdings and balances. A change that moves money takes one order at a time.
// The orders may be stale. It returns them as they now are.
func (l *Ledger) ChangeOrders(ctx context.Context, orders []seckill.Order, change Change) ([]seckill.Order, error) {
	changed, stale := orders, false
	err := l.table.Retry(ctx, func() (err error) {
		if stale {
			if orders, err = l.Reread(ctx, orders); err != nil {
				return err
			}
		}
		var writes []dynamo.Write
		if changed, writes, err = l.planChange(ctx, orders, change); err != nil {
			return err
		}
		err = l.commitOrders(ctx, writes, orders, changed)
		stale = errors.Is(err, dynamo.ErrStale)
		return err
	})
	return changed, err
}

// ChangeOrderOnce is ChangeOrders for one order, once for each intent. A call that changes nothing
// leaves no receipt, so that repeating it under new keys cannot fill the table.
func (l *Ledger) ChangeOrderOnce(ctx context.Context, intent seckill.Intent, id seckill.OrderID, change Change) (seckill.Order, error) {
	stored, err := onceBy(ctx, l, intent, func() (storedOrder, commit, error) {
		order, err := l.Order(ctx, id)
		if err != nil {
			return storedOrder{}, nil, err
		}
		before := []seckill.Order{order}
		after, writes, err := l.planChange(ctx, before, change)
		return store(after[0]), func(receipt dynamo.Write) error {
			if len(writes) == 0 {
				return nil
			}
			return l.commitOrders(ctx, append(writes, receipt), before, after)
		}, err
	})
	return stored.order(), err
}

func (l *Ledger) planChange(ctx context.Context, orders []seckill.Order, change Change) (changed []seckill.Order, writes []dynamo.Write, err error) {
	changed = make([]seckill.Order, len(orders))
	var closed []seckill.Order
	for i, order := range orders {
		if changed[i], err = change(order); err != nil {
			return changed, nil, err
		}
		if changed[i].Version == order.Version {
			continue
		}
		var postings []dynamo.Write
		if changed[i], postings, err = l.planPostings(ctx, seckill.OrderChange{Before: order, After: changed[i]}); err != nil {
			return changed, nil, err
		}
		details := l.detailWrites(seckill.OrderChange{Before: order, After: changed[i]})
		writes = slices.Concat(append(writes, l.putOrder(changed[i])), postings, details)
		changed[i].Details = seckill.Details{}
		if order.Live() && !changed[i].Live() {
			closed = append(closed, changed[i])
		}
	}
	released, err := l.releaseWrites(ctx, closed)
	return changed, append(writes, released...), err
}
