// Package orders updates orders: it commits the update to the ledger, and then tells the gate and the timers.
package orders

import (
	"context"
	"time"

	"seckill/shared/ledger"
	"seckill/shared/platform"
	"seckill/shared/platform/queue"
	"seckill/shared/platform/telemetry"
	"seckill/shared/seckill"
)

// Service updates orders. An update stands even if the gate or the timers cannot be told of it:
// reconcile catches them up.
type Service struct {
	ledger *ledger.Ledger
	gate   queue.Queue[queue.GateWork]
	timers queue.Queue[queue.Sweep]
	now    func() time.Time
	log    telemetry.Log
}

// New returns the service.
func New(host *platform.Host, l *ledger.Ledger) *Service {
	return &Service{ledger: l, gate: queue.Gate(host), timers: queue.Timers(host), now: host.Now, log: host.Log()}
}

// Update stores what update makes of an order, which may be stale, and returns it as it now is.
func (s *Service) Update(ctx context.Context, order seckill.Order, update ledger.OrderUpdate) (seckill.Order, error) {
	orders, err := s.UpdateAll(ctx, []seckill.Order{order}, update)
	return orders[0], err
}

// UpdateAll is Update for up to ledger.MaxOrdersPerUpdate orders.
func (s *Service) UpdateAll(ctx context.Context, orders []seckill.Order, update ledger.OrderUpdate) ([]seckill.Order, error) {
	first := map[seckill.OrderID]seckill.Order{}
	orders, err := s.ledger.UpdateOrders(ctx, orders, recordingFirst(first, update))
	if err == nil {
		s.announce(ctx, orders, first)
	}
	return orders, err
}

// UpdateIdempotent is Update, once for each idempotency key. A repeat returns the order as the first call left it.
func (s *Service) UpdateIdempotent(ctx context.Context, idempotencyKey seckill.IdempotencyKey, id seckill.OrderID, update ledger.OrderUpdate) (seckill.Order, error) {
	first := map[seckill.OrderID]seckill.Order{}
	order, err := s.ledger.UpdateOrderIdempotent(ctx, idempotencyKey, id, recordingFirst(first, update))
	if err == nil {
		s.announce(ctx, []seckill.Order{order}, first)
	}
	return order, err
}

// Cancel closes an unpaid order, or starts to if it has an open session. A repeat succeeds.
func (s *Service) Cancel(ctx context.Context, order seckill.Order) (seckill.Order, error) {
	return s.Update(ctx, order, func(order seckill.Order) (seckill.Order, error) { return order.Cancel(s.now()) })
}

// CancelUnpaid cancels a sale's unpaid orders until the deadline. Any that are left expire as usual.
func (s *Service) CancelUnpaid(ctx context.Context, sale seckill.SaleID, deadline time.Time) error {
	for orders, err := range s.ledger.SaleOrders(ctx, sale, "", ledger.MaxOrdersPerUpdate) {
		if err != nil || s.now().After(deadline) {
			return err
		}
		_, err = s.UpdateAll(ctx, orders, func(order seckill.Order) (seckill.Order, error) {
			if order.Status != seckill.StatusPendingPayment {
				return order, nil
			}
			return order.Cancel(s.now())
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// recordingFirst keeps the first version of each order that update sees. If a commit succeeds and its
// reply is lost, the retry finds nothing to do, and only that first version shows what has changed.
func recordingFirst(first map[seckill.OrderID]seckill.Order, update ledger.OrderUpdate) ledger.OrderUpdate {
	return func(order seckill.Order) (seckill.Order, error) {
		if _, seen := first[order.ID]; !seen {
			first[order.ID] = order
		}
		return update(order)
	}
}
