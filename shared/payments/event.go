package payments

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"seckill/shared/payments/stripe"
	"seckill/shared/platform/telemetry"
	"seckill/shared/seckill"
)

// HandleEvent asks Stripe about what an event names, and books it. An event about anything that is not
// this stack's succeeds: another stack, or the merchant's own shop, may share the Stripe account.
func (s *Service) HandleEvent(ctx context.Context, event stripe.Event) error {
	var err error
	reversal := event.Kind == stripe.RefundChanged || event.Kind == stripe.DisputeChanged
	if reversal && event.Subject.ID() == "" && event.IntentID != "" {
		event.Subject, err = s.stripe.SubjectOfIntent(ctx, event.IntentID)
	}
	switch {
	case err != nil:
	case event.OrderID != "":
		err = s.handleOrderEvent(ctx, event)
	case event.TopUpID != "":
		err = s.handleTopUpEvent(ctx, event)
	}
	err = s.alarm(ctx, event.Subject, err)
	// An object that Stripe does not have belongs to another key, and no retry would find it.
	if err == nil || errors.Is(err, seckill.ErrNoOrder) || errors.Is(err, seckill.ErrNoTopUp) || stripe.IsMissing(err) {
		return nil
	}
	return fmt.Errorf("handle Stripe's event %s: %w", event.ID, err)
}

func (s *Service) handleOrderEvent(ctx context.Context, event stripe.Event) error {
	order, err := s.ledger.Order(ctx, event.OrderID)
	if err != nil {
		return err
	}
	// Also for a refund or a dispute, whose event can come before that of its payment.
	for _, id := range sessionsToRead(order, event) {
		session, err := s.stripe.Session(ctx, id)
		if err != nil {
			return err
		}
		order, err = s.applySession(ctx, order, session)
		if err != nil {
			return err
		}
	}

	payment, paid := order.PaymentByReference(event.IntentID)
	switch {
	case paid && event.Kind == stripe.RefundChanged && !knowsRefund(order.Refunds, event):
		reports, err := s.stripe.Refunds(ctx, payment.Reference)
		if err != nil {
			return err
		}
		_, err = s.applyRefunds(ctx, order, payment.ID, reports)
		return err
	case paid && event.Kind == stripe.DisputeChanged:
		disputes, err := s.stripe.Disputes(ctx, payment.Reference)
		if err != nil {
			return err
		}
		updated, err := s.updateOrder(ctx, order, func(order seckill.Order) seckill.Order { return order.ApplyDisputes(payment.ID, disputes, s.now()) })
		s.reportDisputes(ctx, event.Subject, len(updated.Disputes)-len(order.Disputes))
		return err
	}
	return nil
}

// sessionsToRead returns the order's sessions of which an event may have news. For most repeats
// that is none, so they cost no call to Stripe.
func sessionsToRead(order seckill.Order, event stripe.Event) (ids []string) {
	if _, booked := order.PaymentByReference(event.IntentID); booked && event.IntentID != "" {
		return nil
	}
	for _, payment := range order.Payments {
		if mayHaveNews(payment, event) {
			ids = append(ids, payment.SessionID)
		}
	}
	// Money for a session that the order does not list, as after a restore from a backup, is still booked.
	listed := slices.ContainsFunc(order.Payments, func(p seckill.Payment) bool { return p.SessionID == event.SessionID })
	if event.Kind == stripe.MoneyTaken && event.SessionID != "" && !listed {
		ids = append(ids, event.SessionID)
	}
	return ids
}

func mayHaveNews(payment seckill.Payment, event stripe.Event) bool {
	switch {
	case payment.Method != seckill.MethodStripe || payment.Status == seckill.PaymentSucceeded:
		return false
	case event.SessionID != "" && event.SessionID != payment.SessionID:
		return false
	}
	return event.Kind != stripe.SessionExpired || payment.Status == seckill.PaymentPending
}

func knowsRefund(refunds []seckill.Refund, event stripe.Event) bool {
	return slices.ContainsFunc(refunds, func(r seckill.Refund) bool { return r.ID == event.RefundID && r.Status == event.RefundStatus })
}

// reportDisputes tells the merchant of new disputes, which have a deadline for answering.
func (s *Service) reportDisputes(ctx context.Context, subject stripe.Subject, count int) {
	if count > 0 {
		s.log.Info(ctx, "a payment is disputed", subjectAttr(subject), telemetry.Count("DisputesOpened", count))
	}
}
