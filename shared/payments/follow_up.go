package payments

import (
	"context"
	"errors"
	"log/slog"
	"slices"

	"seckill/shared/payments/stripe"
	"seckill/shared/platform/telemetry"
	"seckill/shared/seckill"
)

// FollowUp asks the provider about all that an order awaits, and returns the order as it now is.
// The caller must have claimed the follow-up, so that no refund is sent twice at once.
func (s *Service) FollowUp(ctx context.Context, order seckill.Order) (seckill.Order, error) {
	order, sessionErr := s.CheckSessions(ctx, order)
	for _, refund := range order.PendingRefunds() {
		var err error
		order, err = s.advanceRefund(ctx, order, refund)
		if err != nil {
			return order, errors.Join(sessionErr, s.alarm(ctx, stripe.Subject{OrderID: order.ID}, err))
		}
	}
	return order, sessionErr
}

// CheckSessions ends an order's open sessions if it may no longer be paid. Otherwise it only
// reads them, in case a notice was lost. It returns the order as it now is.
func (s *Service) CheckSessions(ctx context.Context, order seckill.Order) (seckill.Order, error) {
	for _, id := range order.OpenSessions() {
		ask := s.stripe.EndSession
		if order.Payable(s.now()) {
			ask = s.stripe.Session
		}
		session, err := ask(ctx, id)
		err = s.alarm(ctx, stripe.Subject{OrderID: order.ID}, err)
		if stripe.IsMissing(err) {
			// It was made with another key, and asking again would not help. If that key comes back, so do its events.
			session, err = seckill.Session{ID: id, Status: seckill.PaymentExpired}, nil
		}
		if err != nil {
			return order, err
		}
		order, err = s.applySession(ctx, order, session)
		if err != nil {
			return order, err
		}
	}
	return order, nil
}

func (s *Service) applySession(ctx context.Context, order seckill.Order, session seckill.Session) (seckill.Order, error) {
	return s.updateOrder(ctx, order, func(order seckill.Order) seckill.Order { return order.ApplySession(session, s.now()) })
}

// advanceRefund books where a pending refund stands, and first sends it if the provider does not have it.
// A refund that has failed is never sent again: the same card would fail again.
func (s *Service) advanceRefund(ctx context.Context, order seckill.Order, refund seckill.Refund) (seckill.Order, error) {
	reports, err := s.stripe.Refunds(ctx, order.Payment(refund.PaymentID).Reference)
	if stripe.IsMissing(err) {
		// The payment was made with another key, and this one can neither refund it nor see its refunds.
		lost := seckill.RefundReport{ID: refund.ID, Status: seckill.RefundFailed, Failures: refund.Failures, FailureReason: "resource_missing"}
		return s.applyRefunds(ctx, order, refund.PaymentID, []seckill.RefundReport{lost})
	}
	if err != nil {
		return order, err
	}
	known := slices.ContainsFunc(reports, func(report seckill.RefundReport) bool { return report.ID == refund.ID })
	if known || refund.External {
		return s.applyRefunds(ctx, order, refund.PaymentID, reports)
	}

	report, err := s.stripe.SendRefund(ctx, order, refund)
	if stripe.IsServerError(err) {
		before := order.RefundServerErrors[refund.ID]
		noted, noteErr := s.updateOrder(ctx, order, func(order seckill.Order) seckill.Order { return order.NoteRefundServerError(refund.ID, before) })
		return noted, errors.Join(err, noteErr)
	}
	if err != nil {
		return order, err
	}
	return s.applyRefunds(ctx, order, refund.PaymentID, append(reports, report))
}

// applyRefunds raises the alarm for each refund that has newly failed, since a person must repay it another way.
func (s *Service) applyRefunds(ctx context.Context, order seckill.Order, paymentID string, reports []seckill.RefundReport) (seckill.Order, error) {
	updated, err := s.updateOrder(ctx, order, func(order seckill.Order) seckill.Order { return order.ApplyRefunds(paymentID, reports, s.now()) })
	for _, refund := range updated.Refunds {
		if refund.Status == seckill.RefundFailed && !slices.Contains(order.Refunds, refund) {
			s.log.Warn(ctx, "a refund has failed", slog.String("orderId", string(order.ID)),
				slog.String("reason", refund.FailureReason), telemetry.Count("ProviderFailures", 1))
		}
	}
	return updated, err
}
