package seckill

import (
	"maps"
	"slices"
	"time"
)

// RefundReport is the provider's word on a refund. Reports may repeat, and come in any order.
type RefundReport struct {
	// ID is our own refund's. For one that was made at the provider, it derives from the provider's id.
	ID     string
	Amount int64
	Status RefundStatus
	// Failures is 0 for a refund that the provider refused to make at all.
	Failures      int
	FailureReason string
	CreatedAt     time.Time
}

// supersedes tells a later state from a stale one. A refund can fail after it has succeeded, and
// one that was refused can turn out to have been made by an earlier call whose answer was lost.
func (r RefundReport) supersedes(stored Refund) bool {
	if r.Failures != stored.Failures {
		return r.Failures > stored.Failures
	}
	return stored.Status != RefundSucceeded && r.Status != stored.Status
}

// mergeRefunds returns a payment's refunds with the reports taken in, and whether that changed them.
// restock is for those that we did not know of.
func mergeRefunds(refunds []Refund, payment Payment, reports []RefundReport, restock bool) (_ []Refund, changed bool) {
	for _, report := range reports {
		refund := newRefund(report.ID, payment, report.Amount, report.CreatedAt)
		refund.External, refund.Restock = true, restock
		i := slices.IndexFunc(refunds, func(r Refund) bool { return r.ID == report.ID })
		if i >= 0 {
			refund = refunds[i]
		}
		if report.supersedes(refund) {
			refund.Status, refund.Failures, refund.FailureReason = report.Status, report.Failures, report.FailureReason
			refunds, changed = with(refunds, i, refund), true
		}
	}
	return refunds, changed
}

// ApplyRefunds takes in what the provider says of a payment's refunds, ours and those made there.
func (o Order) ApplyRefunds(paymentID string, reports []RefundReport, now time.Time) Order {
	refunds, changed := mergeRefunds(o.Refunds, o.Payment(paymentID), reports, o.restocksByDefault())
	if !changed {
		return o
	}
	awaited := o.AwaitsProvider()
	o.Refunds = refunds
	if !awaited && o.AwaitsProvider() {
		o = o.followUpLater(0, now)
	}
	return o.closeIfRefunded().nextVersion(now)
}

// NoteRefundServerError counts a 500 that the provider gave for a refund. before is the count that
// the caller had read, so that a repeat counts once.
func (o Order) NoteRefundServerError(id string, before int) Order {
	if o.RefundServerErrors[id] != before {
		return o
	}
	counts := map[string]int{}
	maps.Copy(counts, o.RefundServerErrors)
	counts[id]++
	// Nothing that a merchant sees has changed, so updatedAt stays.
	o.RefundServerErrors, o.Version = counts, o.Version+1
	return o
}
