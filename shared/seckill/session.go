package seckill

import (
	"slices"
	"time"
)

// Session is a checkout session as the provider reports it.
type Session struct {
	ID        string
	URL       string
	Status    PaymentStatus
	Amount    int64
	Currency  string
	Reference string
	// Test means that it was made with a test key.
	Test    bool
	Details Details
}

// OpenSessions returns the ids of the sessions that may still take money.
func (o Order) OpenSessions() []string {
	var ids []string
	for _, payment := range o.Payments {
		if payment.Method == MethodStripe && payment.Status == PaymentPending {
			ids = append(ids, payment.SessionID)
		}
	}
	return ids
}

// maxSessionAge is how long we keep asking about a session while the provider cannot tell us, as
// after its key is removed. Sessions end by themselves after a day. If one was paid all the same,
// the sweep of the provider's events finds that out.
const maxSessionAge = MaxPaymentWindow + 24*time.Hour

func (o Order) abandonOldSessions(now time.Time) Order {
	for i, payment := range o.Payments {
		if payment.Method == MethodStripe && payment.Status == PaymentPending && now.Sub(payment.CreatedAt) > maxSessionAge {
			o = o.withPayment(i, payment.ended(PaymentExpired))
		}
	}
	return o
}

// ApplySession takes in what became of a session; it is safe to repeat, in any order. Money pays an
// order that still holds its units, however late it is heard of. Any other money is refunded.
func (o Order) ApplySession(session Session, now time.Time) Order {
	i := slices.IndexFunc(o.Payments, func(p Payment) bool { return p.SessionID == session.ID })
	payment := o.newPayment(Digest("session", session.ID), MethodStripe, now)
	if i >= 0 {
		payment = o.Payments[i]
	}
	switch {
	case payment.Status == PaymentSucceeded || payment.Status == session.Status:
		return o
	case session.Status == PaymentExpired && i >= 0:
		return o.withPayment(i, payment.ended(PaymentExpired)).closeIfDue(now).nextVersion(now)
	case session.Status != PaymentSucceeded:
		return o
	}
	payment.SessionID, payment.Reference, payment.Test = session.ID, session.Reference, session.Test
	payment.Amount, payment.Currency = session.Amount, session.Currency
	if o.Status == StatusPendingPayment && payment.Amount == o.Amount && payment.Currency == o.Currency {
		return o.markPaid(i, payment, now).withDetails(session.Details).nextVersion(now)
	}
	payment.Surplus = true
	o = o.withPayment(i, payment.ended(PaymentSucceeded))
	refund := newRefund(Digest("surplus", payment.ID), payment, payment.Amount, now)
	return o.addRefund(refund, now).closeIfDue(now).nextVersion(now)
}
