// Package expire does the work that has fallen due: it closes unpaid orders, and follows up
// checkout sessions and refunds with the provider.
package expire

import (
	"context"
	"errors"
	"iter"
	"slices"
	"time"

	"github.com/aws/aws-lambda-go/events"

	"seckill/shared/ledger"
	"seckill/shared/notify/webhooks"
	"seckill/shared/orders"
	"seckill/shared/payments"
	"seckill/shared/payments/stripe"
	"seckill/shared/platform"
	"seckill/shared/platform/queue"
	"seckill/shared/platform/timer"
	"seckill/shared/seckill"
)

const (
	// Leaves time in the function's timeout for the slowest follow-up.
	workTime = 15 * time.Second
	// The provider's rate limit keeps one invocation from doing this many.
	maxFollowUps = 500
	// How long to leave the provider alone after an outage, or when our rate limit is used up.
	providerPause = 5 * time.Second
)

type function struct {
	ledger   *ledger.Ledger
	orders   *orders.Service
	payments *payments.Service
	timer    *timer.Timer
	timers   queue.Queue[queue.Sweep]
	now      func() time.Time
	// deadline is when the current batch must stop.
	deadline time.Time
}

// New returns the function.
func New(host *platform.Host) (queue.Handler, error) {
	f := &function{ledger: ledger.New(host, webhooks.NewStore(host)), timer: timer.New(host), timers: queue.Timers(host), now: host.Now}
	f.orders = orders.New(host, f.ledger)
	f.payments = payments.New(host, f.ledger, f.orders, stripe.Background)
	// One sweep serves all the hints of its kind in a batch.
	consumer := queue.Consumer[queue.Sweep]{Name: "Timer", Group: func(hint queue.Sweep) string { return string(hint.Events) }, Handle: f.sweep}
	handle := consumer.Handler(host)
	return func(ctx context.Context, event events.SQSEvent) (events.SQSEventResponse, error) {
		f.deadline = f.now().Add(workTime)
		return handle(ctx, event)
	}, host.Env.Err()
}

func (f *function) sweep(ctx context.Context, hints []queue.Sweep) error {
	if hints[0].Kind == queue.SweepEvents {
		return f.sweepEvents(ctx, hints[0])
	}
	return f.sweepOrders(ctx, hints)
}

func (f *function) sweepEvents(ctx context.Context, hint queue.Sweep) error {
	if f.now().After(f.deadline) {
		return f.timers.Send(ctx, hint)
	}
	more, err := f.payments.SweepEvents(ctx, hint.Events == queue.EventsNow, f.deadline)
	if more {
		return f.timers.SendAfter(ctx, hint, time.Second)
	}
	// The alarm has been raised, and reconcile asks again in a minute. A dead letter would add nothing.
	if stripe.IsFailure(err) {
		return nil
	}
	return err
}

// sweepOrders first closes the orders that need no call to the provider, so that an outage there does
// not keep their units off sale.
func (f *function) sweepOrders(ctx context.Context, hints []queue.Sweep) error {
	// An order that is closing keeps its units until its session has ended, so those go first.
	var closing, others []seckill.Order
	for orders, err := range f.dueOrders(ctx, hints) {
		if err != nil {
			return err
		}
		if f.now().After(f.deadline) {
			return f.timers.Send(ctx, queue.Sweep{Kind: queue.SweepDue})
		}
		orders, err = f.orders.UpdateAll(ctx, orders, func(order seckill.Order) (seckill.Order, error) { return order.Expire(f.now()), nil })
		if err != nil {
			return err
		}
		for _, order := range orders {
			due := order.DueAt()
			switch {
			case due.IsZero():
			case due.After(f.now()):
				err = errors.Join(err, f.timer.SweepAt(ctx, due))
			case order.Closing(f.now()) && len(closing) <= maxFollowUps:
				closing = append(closing, order)
			case len(others) <= maxFollowUps:
				others = append(others, order)
			}
		}
		if err != nil {
			return err
		}
	}
	return f.followUp(ctx, append(closing, others...))
}

// dueOrders yields the orders that hints name, and after a hint that names none, all that are due.
// None comes twice, since a transaction names an item once.
func (f *function) dueOrders(ctx context.Context, hints []queue.Sweep) iter.Seq2[[]seckill.Order, error] {
	return func(yield func([]seckill.Order, error) bool) {
		seen := map[seckill.OrderID]bool{"": true}
		repeated := func(id seckill.OrderID) bool {
			was := seen[id]
			seen[id] = true
			return was
		}
		for _, hint := range hints {
			if repeated(hint.OrderID) {
				continue
			}
			order, err := f.ledger.Order(ctx, hint.OrderID)
			if !errors.Is(err, seckill.ErrNoOrder) && !yield([]seckill.Order{order}, err) {
				return
			}
		}
		if slices.Contains(hints, queue.Sweep{Kind: queue.SweepDue}) {
			for orders, err := range f.ledger.DueOrders(ctx, f.now()) {
				if !yield(slices.DeleteFunc(orders, func(order seckill.Order) bool { return repeated(order.ID) }), err) {
					return
				}
			}
		}
	}
}
