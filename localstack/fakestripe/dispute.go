package fakestripe

import (
	"net/http"
	"slices"
	"time"
)

// The statuses of a dispute. It starts in NeedsResponse. Prevented is one that Stripe has paid off.
const (
	NeedsResponse = "needs_response"
	Won           = "won"
	Lost          = "lost"
	WarningClosed = "warning_closed"
	Prevented     = "prevented"
)

// Dispute is a payer's claim to have a session's money back.
type Dispute struct {
	ID, SessionID, Status string
	Amount                int64
	created               time.Time
}

// Disputes returns every dispute, oldest first.
func (s *Stripe) Disputes() []Dispute {
	s.mu.Lock()
	defer s.mu.Unlock()
	return snapshot(s.disputes)
}

// Dispute has the payer dispute some of a session's money. It returns the dispute's id, or "" if the session is not paid.
func (s *Stripe) Dispute(sessionID string, amount int64) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	session := s.session(sessionID)
	if session == nil || !session.Paid {
		return ""
	}
	dispute := &Dispute{ID: s.newID("du_", len(s.disputes)), SessionID: sessionID, Status: NeedsResponse, Amount: amount, created: s.now()}
	s.disputes = append(s.disputes, dispute)
	s.record("charge.dispute.created", session.Live, dispute.object(session))
	s.record("charge.dispute.funds_withdrawn", session.Live, dispute.object(session))
	return dispute.ID
}

// EndDispute closes a dispute.
func (s *Stripe) EndDispute(id, status string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, dispute := range s.disputes {
		if dispute.ID == id {
			session := s.session(dispute.SessionID)
			dispute.Status = status
			s.record("charge.dispute.closed", session.Live, dispute.object(session))
		}
	}
}

func (s *Stripe) listDisputes(request *http.Request) reply {
	idempotencyKey := request.Form.Get("payment_intent")
	session := s.sessionOfIntent(request, idempotencyKey)
	if session == nil {
		return missing(idempotencyKey)
	}
	var found []object
	for _, dispute := range slices.Backward(s.disputes) {
		if dispute.SessionID == session.ID {
			found = append(found, dispute.object(session))
		}
	}
	return list(found, false)
}

// object has no metadata of the payment's, as Stripe's has none.
func (d Dispute) object(session *Session) object {
	moved := []object{{"id": "txn_" + d.ID, "amount": -d.Amount}}
	if d.Status == Won || d.Status == WarningClosed {
		moved = append(moved, object{"id": "txn_back_" + d.ID, "amount": d.Amount})
	}
	return object{
		"id": d.ID, "object": "dispute", "status": d.Status, "reason": "fraudulent", "payment_intent": session.PaymentIntent(),
		"amount": d.Amount, "currency": session.Currency, "balance_transactions": moved, "metadata": object{},
		"livemode": session.Live, "created": d.created.Unix(),
	}
}
