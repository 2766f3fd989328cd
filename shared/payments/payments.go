// Package payments takes money for orders and top-ups, and books what the payment provider says of
// it. Booking is safe to repeat and to run twice at once.
package payments

import (
	"context"
	"log/slog"
	"time"

	"seckill/shared/ledger"
	"seckill/shared/orders"
	"seckill/shared/payments/stripe"
	"seckill/shared/platform"
	"seckill/shared/platform/dynamo"
	"seckill/shared/platform/telemetry"
	"seckill/shared/seckill"
)

// Service books payments, refunds and disputes.
type Service struct {
	stripe *stripe.Client
	ledger *ledger.Ledger
	table  *dynamo.Table
	orders *orders.Service
	now    func() time.Time
	log    telemetry.Log
}

// New returns a service whose calls to Stripe have this priority.
func New(host *platform.Host, l *ledger.Ledger, orders *orders.Service, priority stripe.Priority) *Service {
	return &Service{stripe: stripe.New(host, priority), ledger: l, table: dynamo.LedgerTable(host), orders: orders, now: host.Now, log: host.Log()}
}

// updateOrder stores what apply makes of an order, and returns it as it now is.
func (s *Service) updateOrder(ctx context.Context, order seckill.Order, apply func(seckill.Order) seckill.Order) (seckill.Order, error) {
	updated, err := s.orders.Update(ctx, order, func(order seckill.Order) (seckill.Order, error) { return apply(order), nil })
	if err != nil {
		return order, err
	}
	return updated, nil
}

// alarm tells the merchant of a failure of the provider, and returns err. Our own rate limit is no failure.
func (s *Service) alarm(ctx context.Context, subject stripe.Subject, err error) error {
	if stripe.IsFailure(err) {
		s.log.Warn(ctx, "the payment provider failed", subjectAttr(subject), telemetry.Error(err), telemetry.Count("ProviderFailures", 1))
	}
	return err
}

func subjectAttr(subject stripe.Subject) slog.Attr {
	if subject.TopUpID != "" {
		return slog.String("topUpId", subject.TopUpID)
	}
	return slog.String("orderId", string(subject.OrderID))
}
