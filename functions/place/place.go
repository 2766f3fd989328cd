// Package place commits queued attempts to the ledger, a batch in one transaction.
package place

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"seckill/shared/gate"
	"seckill/shared/ledger"
	"seckill/shared/notify/webhooks"
	"seckill/shared/platform"
	"seckill/shared/platform/queue"
	"seckill/shared/platform/telemetry"
	"seckill/shared/platform/timer"
	"seckill/shared/seckill"
)

type function struct {
	ledger *ledger.Ledger
	gate   *gate.Gate
	timer  *timer.Timer
	checks gate.Checks
	now    func() time.Time
	log    telemetry.Log
}

// New returns the function.
func New(host *platform.Host) (queue.Handler, error) {
	f := &function{
		ledger: ledger.New(host, webhooks.NewStore(host)), gate: gate.New(host), timer: timer.New(host),
		checks: gate.NewChecks(host), now: host.Now, log: host.Log(),
	}
	consumer := queue.Consumer[seckill.Attempt]{
		Name:   "Order",
		Group:  func(attempt seckill.Attempt) string { return string(attempt.OrderID.Sale()) },
		Handle: f.place,
	}
	return consumer.Handler(host), host.Env.Err()
}

// place commits the orders, tells the gate, and sets the timers that expire unpaid orders. If setting
// a timer fails, the messages are delivered again: the orders exist by then, and only the rest is redone.
func (f *function) place(ctx context.Context, attempts []seckill.Attempt) error {
	for batch := range slices.Chunk(attempts, ledger.MaxAttempts) {
		orders, err := f.ledger.Place(ctx, batch, f.now)
		if err != nil {
			return err
		}
		var placed, rejected []seckill.OrderID
		for _, order := range orders {
			if order.Status == seckill.StatusRejected {
				rejected = append(rejected, order.ID)
			} else {
				placed = append(placed, order.ID)
			}
		}
		f.log.Info(ctx, "placed", slog.Any("orderIds", placed), slog.Any("rejectedOrderIds", rejected),
			telemetry.Count("OrdersPlaced", len(placed)), telemetry.Count("OrdersRejected", len(rejected)))
		// An outage of Redis must not send committed orders to the dead letters. Reconcile replays them.
		if err := f.tellGate(ctx, orders, len(rejected) > 0); err != nil {
			f.log.Warn(ctx, "the gate was not told of placed orders", telemetry.Error(err))
		}
		if err := f.setTimers(ctx, orders); err != nil {
			return err
		}
	}
	return nil
}

func (f *function) tellGate(ctx context.Context, orders []seckill.Order, rejected bool) error {
	sale := orders[0].SaleID
	wantsCheck, err := f.gate.Apply(ctx, sale, seckill.HoldsOf(orders...))
	if wantsCheck {
		f.checks.Request(ctx, sale)
	} else if err == nil && rejected {
		// The ledger has rejected what the gate let through, so the gate is wrong about this sale.
		f.checks.RequestNow(ctx, sale)
	}
	return err
}

func (f *function) setTimers(ctx context.Context, orders []seckill.Order) error {
	for _, order := range orders {
		due := order.DueAt()
		if due.IsZero() {
			continue
		}
		if err := f.timer.SweepAt(ctx, due); err != nil {
			return fmt.Errorf("set the timer of order %s: %w", order.ID, err)
		}
	}
	return nil
}
