package seckill

import "time"

// ProviderGrace is how long an order stays held past its end while its checkout session cannot
// be ended. Money that arrives after that is refunded.
const ProviderGrace = 15 * time.Minute

const (
	firstFollowUp = 10 * time.Second
	// An order that is closing keeps its units until a follow-up succeeds, so those come often.
	maxClosingFollowUp = time.Minute
	maxFollowUp        = time.Hour
)

// FollowUp schedules the next question to the payment provider.
type FollowUp struct {
	At    time.Time `json:"at"`
	Tries int       `json:"tries"`
}

// AwaitsProvider reports whether a checkout session is open or a refund is pending.
func (o Order) AwaitsProvider() bool { return len(o.OpenSessions()) > 0 || len(o.PendingRefunds()) > 0 }

// DueAt is when the order next needs work, or zero if it needs none.
func (o Order) DueAt() time.Time {
	switch {
	case o.AwaitsProvider():
		return o.FollowUp.At
	case o.Status == StatusPendingPayment:
		return o.PayBy
	default:
		return time.Time{}
	}
}

// Payable reports whether a payment may start now.
func (o Order) Payable(now time.Time) bool {
	return o.Status == StatusPendingPayment && o.CancelRequestedAt.IsZero() && now.Before(o.PayBy)
}

// Cancel closes an unpaid order. With an open session it only notes the request, since the buyer
// may have paid: the session is ended first. A cancelled order is returned as it is.
func (o Order) Cancel(now time.Time) (Order, error) {
	switch {
	case o.Status == StatusCancelled || (o.Status == StatusPendingPayment && !o.CancelRequestedAt.IsZero()):
		return o, nil
	case o.Status != StatusPendingPayment:
		return o, o.wrongState("only an unpaid order can be cancelled")
	case len(o.OpenSessions()) > 0:
		o.CancelRequestedAt, o.FollowUp = Instant(now), FollowUp{At: Instant(now)}
		return o.nextVersion(now), nil
	}
	return o.endPaymentWindow(StatusCancelled, now).nextVersion(now), nil
}

// Expire closes an unpaid order whose time has come, unless it has an open session.
// Any other order is returned as it is.
func (o Order) Expire(now time.Time) Order {
	if len(o.OpenSessions()) > 0 {
		return o
	}
	return o.ExpireDespiteSession(now)
}

// Closing reports whether the order can no longer be paid, and still holds its units.
func (o Order) Closing(now time.Time) bool {
	return o.Status == StatusPendingPayment && !o.Payable(now)
}

// ExpireDespiteSession is Expire for when the provider has just failed to end a session: once
// ProviderGrace is over, the order closes anyway. Do not use it when the delay is our own, since the
// buyer may have paid in time.
func (o Order) ExpireDespiteSession(now time.Time) Order {
	after := o.abandonOldSessions(now).closeIfDue(now)
	if after.Status == o.Status && len(after.OpenSessions()) == len(o.OpenSessions()) {
		return o
	}
	return after.nextVersion(now)
}

func (o Order) closeIfDue(now time.Time) Order {
	inGrace := len(o.OpenSessions()) > 0 && now.Before(o.graceEndsAt())
	if !o.Closing(now) || inGrace {
		return o
	}
	if o.CancelRequestedAt.IsZero() {
		return o.endPaymentWindow(StatusExpired, now)
	}
	return o.endPaymentWindow(StatusCancelled, now)
}

func (o Order) graceEndsAt() time.Time {
	if o.CancelRequestedAt.IsZero() {
		return o.PayBy.Add(ProviderGrace)
	}
	return earlier(o.PayBy, o.CancelRequestedAt).Add(ProviderGrace)
}

// endPaymentWindow ends the time for paying. A session that is still open must now be ended.
func (o Order) endPaymentWindow(status Status, now time.Time) Order {
	o.Status, o.FollowUp = status, FollowUp{At: Instant(now)}
	if status != StatusPaid {
		o.ReleasedAt = Instant(now)
	}
	i := o.pendingPayment(MethodMerchant)
	if i >= 0 {
		o = o.withPayment(i, o.Payments[i].ended(PaymentExpired))
	}
	return o
}

// ClaimFollowUp reserves a follow-up that is due, by scheduling the next one. So two sweeps never
// ask the provider at once, and if one crashes the next tries again. If none is due, nothing changes.
func (o Order) ClaimFollowUp(now time.Time) Order {
	if !o.AwaitsProvider() || now.Before(o.FollowUp.At) {
		return o
	}
	o = o.followUpLater(o.FollowUp.Tries+1, now)
	// Nothing that a merchant sees has changed, so updatedAt stays.
	o.Version++
	return o
}

func (o Order) followUpLater(tries int, now time.Time) Order {
	at := now.Add(min(firstFollowUp<<min(tries, 16), maxFollowUp))
	if o.Payable(now) {
		at = earlier(at, o.PayBy)
	} else if o.Status == StatusPendingPayment {
		at = earlier(earlier(at, now.Add(maxClosingFollowUp)), o.graceEndsAt())
	}
	o.FollowUp = FollowUp{At: Instant(at), Tries: tries}
	return o
}

func earlier(a, b time.Time) time.Time {
	if b.Before(a) {
		return b
	}
	return a
}
