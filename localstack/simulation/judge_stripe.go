package simulation

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"seckill/localstack/fakestripe"
	"seckill/shared/seckill"
)

// heldAtStripe is what the ledger says that Stripe still has of a payment, once its pending refunds are through.
func heldAtStripe(payment seckill.Payment, refunds []seckill.Refund, disputes []seckill.Dispute) int64 {
	if payment.Status != seckill.PaymentSucceeded {
		return 0
	}
	held := payment.Amount
	for _, refund := range refunds {
		if refund.PaymentID == payment.ID && refund.Method == seckill.MethodStripe && refund.Status != seckill.RefundFailed {
			held -= refund.Amount
		}
	}
	for _, dispute := range disputes {
		if cmp.Or(dispute.PaymentID, dispute.TopUpID) == payment.ID && dispute.Status == seckill.DisputeLost {
			held -= dispute.Amount
		}
	}
	return held
}

// booked returns what the ledger has of a session. That is nothing for one whose address nobody was given.
func (m *money) booked(session fakestripe.Session) (seckill.Payment, []seckill.Refund, []seckill.Dispute) {
	subject := session.Form.Get("client_reference_id")
	if topUp := m.topUps[subject]; topUp.SessionID == session.ID {
		return topUp.Payment, topUp.Refunds, topUp.Disputes
	}
	if order := m.books.orders[seckill.OrderID(subject)]; order != nil {
		for _, payment := range order.Payments {
			if payment.SessionID == session.ID {
				return payment, order.Refunds, order.Disputes
			}
		}
	}
	return seckill.Payment{}, nil, nil
}

// differenceFromStripe describes the first thing on which the ledger and Stripe disagree, or returns "".
func (m *money) differenceFromStripe() string {
	for _, session := range m.provider.Sessions() {
		payment, refunds, disputes := m.booked(session)
		held, kept := heldAtStripe(payment, refunds, disputes), m.provider.Kept(session.ID)
		if held != kept || session.Paid != (payment.Status == seckill.PaymentSucceeded) {
			return fmt.Sprintf("Stripe has %d of session %s, but the ledger has it as %q with %d", kept, session.ID, payment.Status, held)
		}
		if slices.ContainsFunc(refunds, func(r seckill.Refund) bool { return r.Status == seckill.RefundPending }) {
			return fmt.Sprintf("a refund of session %s is pending", session.ID)
		}
		for _, dispute := range m.provider.Disputes() {
			same := func(d seckill.Dispute) bool { return d.ID == dispute.ID && string(d.Status) == dispute.Status }
			if dispute.SessionID == session.ID && !slices.ContainsFunc(disputes, same) {
				return fmt.Sprintf("dispute %s is %s, but the ledger has %v", dispute.ID, dispute.Status, disputes)
			}
		}
	}
	return ""
}

// enterTopUp books a top-up's new version, after the account and the entries of the same transaction.
func (m *money) enterTopUp(topUp seckill.TopUp) {
	before, key := m.topUps[topUp.ID], string(seckill.KeyOfBuyer(topUp.Buyer))
	m.topUps[topUp.ID] = topUp
	m.expect(topUp.Version == before.Version+1, "G5", "version %d of top-up %s overwrote version %d", topUp.Version, topUp.ID, before.Version)
	if topUp.Owed > before.Owed {
		m.expect(m.balances[key] == 0, "G5", "top-up %s has %d owed while the balance is %d", topUp.ID, topUp.Owed, m.balances[key])
		m.Injected["money owed"]++
	}
	if len(topUp.Disputes) > len(before.Disputes) && topUp.Disputes[0].Stands() {
		m.disputedSince[topUp.ID] = time.Now()
	}
}

// judgeTopUps is for when the ledger agrees with Stripe.
func (m *money) judgeTopUps() {
	for _, id := range slices.Sorted(maps.Keys(m.topUps)) {
		topUp := m.topUps[id]
		credited := m.sumEntries(string(seckill.KeyOfBuyer(topUp.Buyer)), func(entry seckill.Entry) bool { return entry.TopUpID == id })
		kept := max(0, m.provider.Kept(topUp.SessionID))
		m.expect(credited == kept+topUp.Owed, "G5", "top-up %s has credited %d, but Stripe has %d and %d is owed", id, credited, kept, topUp.Owed)
		if credited > 0 {
			m.Injected["top-up"]++
		}
		for _, dispute := range topUp.Disputes {
			m.judgeHeldOrders(topUp, dispute)
		}
	}
}

// judgeHeldOrders expects a lost dispute on each unshipped order that the balance had paid by then, and a won one to hold none.
func (m *money) judgeHeldOrders(topUp seckill.TopUp, dispute seckill.Dispute) {
	for _, order := range m.books.placed {
		paid, _ := order.Paid()
		unshipped := order.Status == seckill.StatusPaid && order.Fulfilment == nil
		if order.Buyer != topUp.Buyer || paid.Method != seckill.MethodBalance || !unshipped {
			continue
		}
		held := slices.ContainsFunc(order.Disputes, func(d seckill.Dispute) bool { return d.ID == dispute.ID && d.Stands() })
		mustBeHeld := dispute.Stands() && order.changedAt.Before(m.disputedSince[topUp.ID])
		m.expect(held || !mustBeHeld, "G5", "order %s is not held by the lost dispute of top-up %s", order.ID, topUp.ID)
		m.expect(!held || dispute.Stands(), "G5", "order %s is still held by the won dispute of top-up %s", order.ID, topUp.ID)
	}
}

// judgeShipping is for each version of an order. No order is first marked as sent while a dispute holds it.
func (m *money) judgeShipping(order seckill.Order) {
	if order.Fulfilment == nil || m.shipped[order.ID] {
		return
	}
	m.shipped[order.ID] = true
	paid, _ := order.Paid()
	for _, dispute := range order.Disputes {
		holds := dispute.Stands() && !dispute.Overridden && (dispute.TopUpID != "" || dispute.PaymentID == paid.ID)
		m.expect(!holds, "G5", "order %s was sent while dispute %s was %s", order.ID, dispute.ID, dispute.Status)
	}
}
