package orders

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"

	"seckill/shared/platform/queue"
	"seckill/shared/platform/telemetry"
	"seckill/shared/seckill"
)

var metricOfStatus = map[seckill.Status]string{
	seckill.StatusPaid: "OrdersPaid", seckill.StatusCancelled: "OrdersCancelled",
	seckill.StatusExpired: "OrdersExpired", seckill.StatusRefunded: "OrdersRefunded",
}

// announce logs the orders whose status has changed, tells the gate of them, and sets new timers.
func (s *Service) announce(ctx context.Context, orders []seckill.Order, first map[seckill.OrderID]seckill.Order) {
	var moved []seckill.Order
	var sweeps []queue.Sweep
	byStatus := map[seckill.Status][]seckill.OrderID{}
	for _, order := range orders {
		before := first[order.ID]
		if order.Version <= before.Version {
			continue
		}
		if order.Status != before.Status {
			moved = append(moved, order)
			byStatus[order.Status] = append(byStatus[order.Status], order.ID)
		}
		due := order.DueAt()
		if !due.IsZero() && !due.Equal(before.DueAt()) {
			sweeps = append(sweeps, queue.Sweep{Kind: queue.SweepOrder, OrderID: order.ID})
		}
	}
	for _, status := range slices.Sorted(maps.Keys(byStatus)) {
		s.log.Info(ctx, "orders "+string(status), slog.Any("orderIds", byStatus[status]), telemetry.Count(metricOfStatus[status], len(byStatus[status])))
	}
	if err := errors.Join(s.tellGate(ctx, moved), s.timers.SendAll(ctx, sweeps)); err != nil {
		s.log.Warn(ctx, "the gate or the timers were not told of changed orders", telemetry.Error(err))
	}
}

func (s *Service) tellGate(ctx context.Context, orders []seckill.Order) error {
	var works []queue.GateWork
	for _, order := range orders {
		i := slices.IndexFunc(works, func(work queue.GateWork) bool { return work.SaleID == order.SaleID })
		if i < 0 {
			i, works = len(works), append(works, queue.GateWork{Kind: queue.GateApply, SaleID: order.SaleID})
		}
		works[i].Holds = append(works[i].Holds, seckill.HoldsOf(order)...)
		// Units that are written off lower the sale's stock, so the gate needs the new sale too.
		if !order.Live() && !order.Restocks() {
			sale, err := s.ledger.Sale(ctx, order.SaleID)
			if err != nil {
				return err
			}
			if !sale.Finished(s.now()) {
				works[i].Sale = &sale
			}
		}
	}
	return s.gate.SendAll(ctx, works)
}
