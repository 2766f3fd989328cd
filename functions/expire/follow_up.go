package expire

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"seckill/shared/ledger"
	"seckill/shared/payments/stripe"
	"seckill/shared/platform/queue"
	"seckill/shared/seckill"
)

// So many failures in a row are an outage, and the rest of the orders wait.
const failuresToStop = 3

// followUp asks the provider about each order in turn. An order is closed without the provider's
// answer only when the provider itself fails. If the delay is ours, from our rate limit or our stores,
// the order waits, because its buyer may well have paid.
func (f *function) followUp(ctx context.Context, orders []seckill.Order) error {
	failures := 0
	for i, order := range orders {
		stop := i == maxFollowUps || f.now().After(f.deadline)
		if failures == failuresToStop || (stop && failures > 0) {
			return errors.Join(f.expireAfterGrace(ctx, orders[i:]...), f.timer.SweepAt(ctx, f.now().Add(providerPause)))
		}
		if stop {
			return f.timers.Send(ctx, queue.Sweep{Kind: queue.SweepDue})
		}
		order, claimed, err := f.claim(ctx, order)
		if err != nil {
			return err
		}
		var askErr error
		if claimed {
			order, askErr = f.payments.FollowUp(ctx, order)
		}
		// The claim has scheduled the next try, so a failure to ask does not fail the message.
		if err := f.scheduleNext(ctx, order); err != nil {
			return err
		}
		switch {
		case stripe.IsFailure(askErr):
			failures++
			if err := f.expireAfterGrace(ctx, order); err != nil {
				return err
			}
		case seckill.CodeOf(askErr) == seckill.CodeRateLimited:
			return f.timer.SweepAt(ctx, f.now().Add(providerPause))
		case askErr != nil:
			return fmt.Errorf("follow up order %s: %w", order.ID, askErr)
		case claimed:
			failures = 0
		}
	}
	return nil
}

func (f *function) scheduleNext(ctx context.Context, order seckill.Order) error {
	due := order.DueAt()
	if due.IsZero() {
		return nil
	}
	return f.timer.SweepAt(ctx, due)
}

// expireAfterGrace closes those of the orders whose grace is over, now that the provider has failed to end their sessions.
func (f *function) expireAfterGrace(ctx context.Context, orders ...seckill.Order) error {
	for batch := range slices.Chunk(orders, ledger.MaxOrdersPerUpdate) {
		_, err := f.orders.UpdateAll(ctx, batch, func(order seckill.Order) (seckill.Order, error) { return order.ExpireDespiteSession(f.now()), nil })
		if err != nil {
			return err
		}
	}
	return nil
}

// claim takes an order's follow-up, unless another sweep has.
func (f *function) claim(ctx context.Context, order seckill.Order) (_ seckill.Order, claimed bool, err error) {
	orders, err := f.ledger.UpdateOrders(ctx, []seckill.Order{order}, func(order seckill.Order) (seckill.Order, error) {
		next := order.ClaimFollowUp(f.now())
		claimed = next.Version != order.Version
		return next, nil
	})
	return orders[0], claimed, err
}
