package seckill

import (
	"slices"
	"time"
)

// DisputeStatus is where a dispute stands.
type DisputeStatus string

// The statuses of a dispute. A dismissed one ended with no ruling, and no money was taken.
const (
	DisputeOpen      DisputeStatus = "open"
	DisputeDismissed DisputeStatus = "dismissed"
	DisputeLost      DisputeStatus = "lost"
	DisputeWon       DisputeStatus = "won"
)

// A dispute only moves along this list, so a stale report is known by its earlier status.
// Won is last because a bank can overturn a loss.
var disputeProgress = []DisputeStatus{DisputeOpen, DisputeDismissed, DisputeLost, DisputeWon}

// Dispute is a payer's claim, made to their bank, to have a payment back.
type Dispute struct {
	ID         string        `json:"id" doc:"The provider's id for it."`
	PaymentID  string        `json:"paymentId,omitempty" doc:"The order's payment that is disputed."`
	TopUpID    string        `json:"topUpId,omitempty" doc:"Instead of paymentId: the disputed top-up of the balance that paid the order."`
	Status     DisputeStatus `json:"status" enum:"open,dismissed,lost,won"`
	Amount     int64         `json:"amount" doc:"It can differ from the payment's."`
	Reason     string        `json:"reason,omitempty" doc:"The provider's code, such as fraudulent."`
	Overridden bool          `json:"overridden,omitempty" doc:"The owner has let the order be sent all the same."`
	CreatedAt  time.Time     `json:"createdAt"`
}

// Stands reports whether the money is gone or may go.
func (d Dispute) Stands() bool { return d.Status == DisputeOpen || d.Status == DisputeLost }

// mergeDisputes returns the disputes with the reported ones taken in, and whether that changed them.
func mergeDisputes(disputes, reported []Dispute) (_ []Dispute, changed bool) {
	for _, report := range reported {
		i := indexOfDispute(disputes, report.ID)
		if i >= 0 {
			if slices.Index(disputeProgress, report.Status) <= slices.Index(disputeProgress, disputes[i].Status) {
				continue
			}
			report.Overridden = disputes[i].Overridden
		}
		disputes, changed = with(disputes, i, report), true
	}
	return disputes, changed
}

func indexOfDispute(disputes []Dispute, id string) int {
	return slices.IndexFunc(disputes, func(d Dispute) bool { return d.ID == id })
}

// ApplyDisputes takes in what the provider says of a payment's disputes. It is safe to repeat, in any order.
func (o Order) ApplyDisputes(paymentID string, reported []Dispute, now time.Time) Order {
	reported = slices.Clone(reported)
	for i := range reported {
		reported[i].PaymentID = paymentID
	}
	return o.withDisputes(reported, now)
}

// ApplyTopUpDisputes holds an unshipped order that was paid from the balance while a top-up of that
// balance is disputed, and follows such a dispute to its end. It is safe to repeat, in any order.
func (o Order) ApplyTopUpDisputes(topUp TopUp, now time.Time) Order {
	paid, _ := o.Paid()
	holdable := o.Status == StatusPaid && paid.Method == MethodBalance && o.Fulfilment == nil
	var reported []Dispute
	for _, dispute := range topUp.Disputes {
		known := indexOfDispute(o.Disputes, dispute.ID) >= 0
		if known || (holdable && dispute.Stands()) {
			reported = append(reported, dispute)
		}
	}
	return o.withDisputes(reported, now)
}

// HeldBy returns an order that is just being paid from an account, with that account's disputes.
func (o Order) HeldBy(account Account) Order {
	o.Disputes, _ = mergeDisputes(o.Disputes, account.Disputes)
	return o
}

func (o Order) withDisputes(reported []Dispute, now time.Time) Order {
	disputes, changed := mergeDisputes(o.Disputes, reported)
	if !changed {
		return o
	}
	o.Disputes = disputes
	return o.nextVersion(now)
}

// Disputed reports whether a dispute keeps the order from being sent.
func (o Order) Disputed() bool { return slices.ContainsFunc(o.Disputes, o.heldUpBy) }

// heldUpBy does not count a dispute about a surplus payment, since another paid for the goods.
func (o Order) heldUpBy(dispute Dispute) bool {
	return dispute.Stands() && !dispute.Overridden && !o.Payment(dispute.PaymentID).Surplus
}

// OverrideDisputes lets the order be sent in spite of the disputes that it has now. A later one holds it again.
func (o Order) OverrideDisputes(now time.Time) Order {
	if !o.Disputed() {
		return o
	}
	o.Disputes = slices.Clone(o.Disputes)
	for i, dispute := range o.Disputes {
		o.Disputes[i].Overridden = dispute.Overridden || o.heldUpBy(dispute)
	}
	return o.nextVersion(now)
}

func (o Order) lostToDisputes(payment Payment) (sum int64) {
	for _, dispute := range o.Disputes {
		if dispute.TopUpID == "" && dispute.PaymentID == payment.ID && dispute.Status == DisputeLost {
			sum += dispute.Amount
		}
	}
	return sum
}
