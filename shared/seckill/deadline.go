package seckill

import "time"

// Extend moves an unpaid order's deadline later. Asking for its current deadline changes nothing.
func (o Order) Extend(payBy, now time.Time) (Order, error) {
	payBy = Instant(payBy)
	switch {
	case o.Status != StatusPendingPayment || !o.CancelRequestedAt.IsZero():
		return o, o.wrongState("only an unpaid order can be extended")
	case payBy.Equal(o.PayBy):
		return o, nil
	case payBy.Before(o.PayBy) || !payBy.After(now) || payBy.After(now.Add(MaxPaymentWindow)):
		return o, Errorf(CodeInvalid, "payBy must be after now and the order's deadline of %s, and at most 7 days from now", o.PayBy.Format(time.RFC3339))
	}
	if o.ExtendedFrom.IsZero() {
		o.ExtendedFrom = o.PayBy
	}
	o.PayBy = payBy
	return o.nextVersion(now), nil
}
