package payments

import (
	"context"
	"errors"
	"fmt"
	"time"

	"seckill/shared/ledger"
	"seckill/shared/payments/stripe"
	"seckill/shared/seckill"
)

// maxTopUpsPerDay bounds what a buyer can make us store, and how many stolen cards they can try.
const maxTopUpsPerDay = 20

var errNoTopUps = seckill.Errorf(seckill.CodeForbidden, "this shop does not offer top-ups")

// StartTopUp opens a checkout that adds money to a buyer's balance, once for each idempotency key.
func (c *Checkout) StartTopUp(ctx context.Context, idempotencyKey seckill.IdempotencyKey, buyer string, request seckill.TopUpRequest) (seckill.TopUp, error) {
	if !c.topUps {
		return seckill.TopUp{}, errNoTopUps
	}
	wanted, err := seckill.NewTopUp(idempotencyKey.ID, buyer, request, c.currency, c.now())
	if err != nil {
		return seckill.TopUp{}, err
	}
	topUp, err := c.ledger.TopUp(ctx, wanted.ID)
	if errors.Is(err, seckill.ErrNoTopUp) {
		topUp, err = c.createTopUp(ctx, wanted)
	}
	if err == nil && topUp.Amount != wanted.Amount {
		return seckill.TopUp{}, seckill.ErrIdempotencyMismatch
	}
	return topUp, err
}

func (c *Checkout) createTopUp(ctx context.Context, topUp seckill.TopUp) (seckill.TopUp, error) {
	account, err := c.ledger.Account(ctx, topUp.Buyer)
	if err != nil {
		return topUp, fmt.Errorf("start top-up %s: %w", topUp.ID, err)
	}
	if err := account.CheckCurrency(topUp.Currency); err != nil {
		return topUp, err
	}
	if err := c.checkTopUpsToday(ctx, topUp.Buyer); err != nil {
		return topUp, err
	}
	session, err := c.openSession(ctx, stripe.Checkout{
		Subject: stripe.Subject{TopUpID: topUp.ID}, Amount: topUp.Amount, Currency: topUp.Currency,
		Title: "Balance top-up / 余额充值", ReturnURL: c.publicURL + "/#/account",
	})
	if err != nil {
		return topUp, err
	}
	// A top-up has no follow-ups of its own, so the sweep of events makes up for a lost notice.
	if err := c.expectEvents(ctx); err != nil {
		return topUp, err
	}
	return c.ledger.CreateTopUp(ctx, topUp.WithCheckout(session))
}

// checkTopUpsToday counts the top-ups that were stored, so that tries which Stripe turned away do not
// use up the limit. The index lags, so a burst can pass it by what the buyer's rate limit allows.
func (c *Checkout) checkTopUpsToday(ctx context.Context, buyer string) error {
	latest, err := c.ledger.TopUps(ctx, ledger.TopUpFilter{Buyer: buyer}, seckill.PageRequest{Limit: maxTopUpsPerDay})
	if err != nil {
		return fmt.Errorf("list a buyer's top-ups: %w", err)
	}
	if len(latest.Items) < maxTopUpsPerDay {
		return nil
	}
	wait := latest.Items[maxTopUpsPerDay-1].CreatedAt.Add(24 * time.Hour).Sub(c.now())
	if wait > 0 {
		return seckill.Errorf(seckill.CodeLimitReached, "you have started %d top-ups in the last 24 hours, which is the limit", maxTopUpsPerDay)
	}
	return nil
}

func (s *Service) handleTopUpEvent(ctx context.Context, event stripe.Event) error {
	topUp, err := s.ledger.TopUp(ctx, event.TopUpID)
	if err != nil {
		return err
	}
	// Also for a refund or a dispute, whose event can come before that of its payment.
	if mayHaveNews(topUp.Payment, event) {
		session, err := s.stripe.Session(ctx, topUp.SessionID)
		if err != nil {
			return err
		}
		topUp, err = s.ledger.UpdateTopUp(ctx, topUp.ID, s.now(), func(t seckill.TopUp) seckill.TopUp { return t.ApplySession(session) })
		if err != nil {
			return err
		}
	}

	paid := topUp.Status == seckill.PaymentSucceeded
	switch {
	case paid && event.Kind == stripe.RefundChanged && !knowsRefund(topUp.Refunds, event):
		reports, err := s.stripe.Refunds(ctx, topUp.Reference)
		if err != nil {
			return err
		}
		_, err = s.ledger.UpdateTopUp(ctx, topUp.ID, s.now(), func(t seckill.TopUp) seckill.TopUp { return t.ApplyRefunds(reports) })
		return err
	case paid && event.Kind == stripe.DisputeChanged:
		disputes, err := s.stripe.Disputes(ctx, topUp.Reference)
		if err != nil {
			return err
		}
		updated, err := s.ledger.UpdateTopUp(ctx, topUp.ID, s.now(), func(t seckill.TopUp) seckill.TopUp { return t.ApplyDisputes(disputes) })
		if err != nil {
			return err
		}
		s.reportDisputes(ctx, event.Subject, len(updated.Disputes)-len(topUp.Disputes))
		return s.holdBalanceOrders(ctx, updated)
	}
	return nil
}

// holdBalanceOrders brings a top-up's disputes to the orders that its buyer has paid from the balance.
// If it fails midway, the event comes again. An order that is paid later takes them from the account.
func (s *Service) holdBalanceOrders(ctx context.Context, topUp seckill.TopUp) error {
	for entry, err := range s.ledger.AllEntries(ctx, topUp.Buyer) {
		if err != nil {
			return fmt.Errorf("list the entries behind top-up %s: %w", topUp.ID, err)
		}
		if entry.Kind != seckill.EntryPayment {
			continue
		}
		order, err := s.ledger.Order(ctx, entry.OrderID)
		if err != nil {
			return err
		}
		if _, err := s.updateOrder(ctx, order, func(order seckill.Order) seckill.Order { return order.ApplyTopUpDisputes(topUp, s.now()) }); err != nil {
			return err
		}
	}
	return nil
}
