package seckill

// Unpaid time is how long an order kept its units before it was cancelled or expired. It is counted
// in millionths of the order's own payment window, so an edit of the window changes no past order.
const (
	oneWindow = 1_000_000
	// MaxUnpaidTime is what a buyer may use up in one group. Without a bound, one who cancels and
	// buys again before each deadline would keep a unit for ever.
	MaxUnpaidTime = 3 * oneWindow
	// Even an order that is cancelled at once costs this, so a buyer can make us store only 300 of them.
	minUnpaidTime = oneWindow / 100
)

// ReasonUnpaidTime marks the limit_reached of a buyer who has used up MaxUnpaidTime.
const ReasonUnpaidTime = "unpaid_time"

// ErrUnpaidTimeUsedUp refuses a buyer who keeps taking units and not paying.
var ErrUnpaidTimeUsedUp error = &Error{
	Code: CodeLimitReached, Reason: ReasonUnpaidTime,
	Detail: "your cancelled and expired orders in this sale's group have kept units for three payment windows in all, so you cannot buy in it again",
}

// UnpaidTime is what the order has used of its buyer's MaxUnpaidTime. Time after its first
// deadline is not counted: that was an admin's extension, or our own lateness.
func (o Order) UnpaidTime() int64 {
	if o.ReleasedAt.IsZero() {
		return 0
	}
	deadline := o.PayBy
	if !o.ExtendedFrom.IsZero() {
		deadline = o.ExtendedFrom
	}
	window := max(1, deadline.Sub(o.CreatedAt).Milliseconds())
	lasted := min(window, o.ReleasedAt.Sub(o.CreatedAt).Milliseconds())
	return max(minUnpaidTime, lasted*oneWindow/window)
}
