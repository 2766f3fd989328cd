// Package orders changes orders: in the ledger first, and then it tells the gate and the timers.
package orders

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"time"

	"seckill/shared/ledger"
	"seckill/shared/platform"
	"seckill/shared/platform/queue"
	"seckill/shared/platform/telemetry"
	"seckill/shared/seckill"
)

var metricOfStatus = map[seckill.Status]string{
	seckill.StatusPaid: "OrdersPaid", seckill.StatusCancelled: "OrdersCancelled",
	seckill.StatusExpired: "OrdersExpired", seckill.StatusRefunded: "OrdersRefunded",
}

// Service changes orders. A change stands even if telling of it fails: reconcile makes up for that.
type Service struct {
	ledger *ledger.Ledger
	gate   queue.Queue[queue.GateWork]
	timers queue.Queue[queue.Sweep]
	now    func() time.Time
	log    telemetry.Log
}

// New returns a desk.
func New(host *platform.Host, l *ledger.Ledger) *Service {
	return &Service{ledger: l, gate: queue.Gate(host), timers: queue.Timers(host), now: host.Now, log: host.Log()}
}

// Update stores what change makes of an order, which may be stale, and returns it as it now is.
func (d *Service) Update(ctx context.Context, order seckill.Order, change ledger.OrderUpdate) (seckill.Order, error) {
	orders, err := d.UpdateAll(ctx, []seckill.Order{order}, change)
	return orders[0], err
}

// UpdateAll is Change for up to ledger.MaxChanges orders.
func (d *Service) UpdateAll(ctx context.Context, orders []seckill.Order, change ledger.OrderUpdate) ([]seckill.Order, error) {
	first := map[seckill.OrderID]seckill.Order{}
	orders, err := d.ledger.UpdateOrders(ctx, orders, noting(first, change))
	if err == nil {
		d.announce(ctx, orders, first)
	}
	return orders, err
}

// UpdateIdempotent is Change, once for each intent. A repeat returns the order as the first call left it.
func (d *Service) UpdateIdempotent(ctx context.Context, idempotencyKey seckill.IdempotencyKey, id seckill.OrderID, change ledger.OrderUpdate) (seckill.Order, error) {
	first := map[seckill.OrderID]seckill.Order{}
	order, err := d.ledger.UpdateOrderIdempotent(ctx, idempotencyKey, id, noting(first, change))
	if err == nil {
		d.announce(ctx, []seckill.Order{order}, first)
	}
	return order, err
}

// Cancel closes an unpaid order, or starts to if it has an open session. A repeat succeeds.
func (d *Service) Cancel(ctx context.Context, order seckill.Order) (seckill.Order, error) {
	return d.Update(ctx, order, func(order seckill.Order) (seckill.Order, error) { return order.Cancel(d.now()) })
}

// CancelUnpaid cancels a sale's unpaid orders until the deadline. Any that are left expire as usual.
func (d *Service) CancelUnpaid(ctx context.Context, sale seckill.SaleID, deadline time.Time) error {
	for orders, err := range d.ledger.SaleOrders(ctx, sale, "", ledger.MaxOrdersPerUpdate) {
		if err != nil || d.now().After(deadline) {
			return err
		}
		_, err = d.UpdateAll(ctx, orders, func(order seckill.Order) (seckill.Order, error) {
			if order.Status != seckill.StatusPendingPayment {
				return order, nil
			}
			return order.Cancel(d.now())
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// EraseDetails blanks the contacts and addresses of all a buyer's orders, and returns how many there were.
// Those that are blank are passed over, so a repeat after a timeout gets further.
func (d *Service) EraseDetails(ctx context.Context, buyer string) (erased int, err error) {
	counts, err := d.ledger.CountDetails(ctx, buyer)
	if err != nil {
		return 0, err
	}
	for _, id := range slices.Sorted(maps.Keys(counts)) {
		order, err := d.ledger.Order(ctx, id)
		if err == nil {
			_, err = d.Update(ctx, order, func(order seckill.Order) (seckill.Order, error) { return order.EraseDetails(d.now()), nil })
		}
		if err != nil {
			return erased, fmt.Errorf("erase the details of order %s: %w", id, err)
		}
		erased += counts[id]
	}
	return erased, nil
}

// noting keeps the first state of each order that change sees. If a commit succeeds and its reply is
// lost, the next try finds nothing to do, and only the first state shows that there is news to tell.
func noting(first map[seckill.OrderID]seckill.Order, change ledger.OrderUpdate) ledger.OrderUpdate {
	return func(order seckill.Order) (seckill.Order, error) {
		if _, seen := first[order.ID]; !seen {
			first[order.ID] = order
		}
		return change(order)
	}
}

func (d *Service) announce(ctx context.Context, orders []seckill.Order, first map[seckill.OrderID]seckill.Order) {
	var moved []seckill.Order
	var sweeps []queue.Sweep
	byStatus := map[seckill.Status][]seckill.OrderID{}
	for _, order := range orders {
		before := first[order.ID]
		if order.Version <= before.Version {
			continue
		}
		if order.Status != before.Status {
			moved, byStatus[order.Status] = append(moved, order), append(byStatus[order.Status], order.ID)
		}
		if due := order.DueAt(); !due.IsZero() && !due.Equal(before.DueAt()) {
			sweeps = append(sweeps, queue.Sweep{OrderID: order.ID})
		}
	}
	for _, status := range slices.Sorted(maps.Keys(byStatus)) {
		d.log.Info(ctx, "orders "+string(status), slog.Any("orderIds", byStatus[status]), telemetry.Count(metricOfStatus[status], len(byStatus[status])))
	}
	if err := errors.Join(d.tellGate(ctx, moved), d.timers.SendAll(ctx, sweeps)); err != nil {
		d.log.Warn(ctx, "the gate or the timers were not told of changed orders", telemetry.Error(err))
	}
}

func (d *Service) tellGate(ctx context.Context, orders []seckill.Order) error {
	var works []queue.GateWork
	for _, order := range orders {
		i := slices.IndexFunc(works, func(work queue.GateWork) bool { return work.SaleID == order.SaleID })
		if i < 0 {
			i, works = len(works), append(works, queue.GateWork{SaleID: order.SaleID})
		}
		works[i].Holds = append(works[i].Holds, seckill.HoldsOf(order)...)
		if !order.Live() && !order.Restocks() {
			sale, err := d.ledger.Sale(ctx, order.SaleID)
			if err != nil {
				return err
			}
			if !sale.Finished(d.now()) {
				works[i].Sale = &sale
			}
		}
	}
	return d.gate.SendAll(ctx, works)
}
