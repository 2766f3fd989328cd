package fakestripe

import (
	"net/http"
	"slices"
	"strconv"
	"time"
)

// The statuses of a refund.
const (
	Pending   = "pending"
	Succeeded = "succeeded"
	Failed    = "failed"
)

// FailureReason is why every failed refund has failed.
const FailureReason = "expired_or_canceled_card"

// Refund returns some of a payment.
type Refund struct {
	ID, Status string
	Amount     int64
	Metadata   map[string]string
	session    *Session
	created    time.Time
}

// Refunds returns every refund, oldest first.
func (s *Stripe) Refunds() []Refund {
	s.mu.Lock()
	defer s.mu.Unlock()
	return snapshot(s.refunds)
}

// PlanRefunds gives the statuses that the next refunds start in. Those after them succeed at once.
func (s *Stripe) PlanRefunds(statuses ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.planned = statuses
}

// RefundInDashboard has the merchant refund some of a session's money. It returns the refund's id,
// or "" if Stripe refuses.
func (s *Stripe) RefundInDashboard(sessionID string, amount int64) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	refund, _ := s.refund(s.session(sessionID), amount, map[string]string{})
	if refund == nil {
		return ""
	}
	return refund.ID
}

// EndRefund finishes a pending refund, or fails one that had succeeded. One that has failed stays so.
func (s *Stripe) EndRefund(id, status string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, refund := range s.refunds {
		if refund.ID == id && refund.Status != Failed {
			refund.Status = status
			s.record("refund.updated", refund.session.Live, refund.object())
			if status == Failed {
				s.record("refund.failed", refund.session.Live, refund.object())
			}
		}
	}
}

// Kept is the money that a session has taken, less its refunds that have not failed and the disputes that it has lost.
func (s *Stripe) Kept(sessionID string) int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.kept(s.session(sessionID))
}

func (s *Stripe) kept(session *Session) int64 {
	if session == nil || !session.Paid {
		return 0
	}
	kept := session.Amount
	for _, refund := range s.refunds {
		if refund.session == session && refund.Status != Failed {
			kept -= refund.Amount
		}
	}
	for _, dispute := range s.disputes {
		if dispute.SessionID == session.ID && dispute.Status == Lost {
			kept -= dispute.Amount
		}
	}
	return kept
}

// refund returns nil and Stripe's answer if it refuses.
func (s *Stripe) refund(session *Session, amount int64, metadata map[string]string) (*Refund, reply) {
	if amount < 1 || amount > s.kept(session) {
		return nil, refusal("charge_already_refunded", "The amount must be from 1 to what is left of the payment.")
	}
	if slices.ContainsFunc(s.disputes, func(d *Dispute) bool { return d.SessionID == session.ID && d.Status == NeedsResponse }) {
		return nil, refusal("charge_disputed", "The payment has been charged back.")
	}
	refund := &Refund{ID: s.newID("re_", len(s.refunds)), Status: Succeeded, Amount: amount, Metadata: metadata, session: session, created: s.now()}
	if len(s.planned) > 0 {
		refund.Status, s.planned = s.planned[0], s.planned[1:]
	}
	s.refunds = append(s.refunds, refund)
	s.record("refund.created", session.Live, refund.object())
	return refund, success(refund.object())
}

func (s *Stripe) createRefund(request *http.Request) reply {
	idempotencyKey := request.Form.Get("payment_intent")
	session := s.sessionOfIntent(request, idempotencyKey)
	if session == nil {
		return missing(idempotencyKey)
	}
	amount, _ := strconv.ParseInt(request.Form.Get("amount"), 10, 64)
	_, answer := s.refund(session, amount, metadataIn(request.Form, "metadata"))
	return answer
}

func (s *Stripe) listRefunds(request *http.Request) reply {
	idempotencyKey := request.Form.Get("payment_intent")
	session := s.sessionOfIntent(request, idempotencyKey)
	if session == nil {
		return missing(idempotencyKey)
	}
	var found []object
	for _, refund := range slices.Backward(s.refunds) {
		if refund.session == session {
			found = append(found, refund.object())
		}
	}
	return list(found, false)
}

func (r Refund) object() object {
	body := object{
		"id": r.ID, "object": "refund", "status": r.Status, "payment_intent": r.session.PaymentIntent(),
		"amount": r.Amount, "currency": r.session.Currency, "metadata": r.Metadata, "created": r.created.Unix(),
	}
	if r.Status == Failed {
		body["failure_reason"] = FailureReason
	}
	return body
}
