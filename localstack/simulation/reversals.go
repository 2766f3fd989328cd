package simulation

import (
	"net/http"
	"slices"
	"time"

	"seckill/localstack/fakestripe"
	"seckill/localstack/faults"
	"seckill/shared/seckill"
)

// addReversals has buyers top up, and has money go back behind the shop's back: merchants refund in
// Stripe's dashboard, and payers dispute.
func (m *money) addReversals() {
	m.buyerSteps.add(2, m.topUpAndSpend)
	m.adminSteps.add(2, m.onPaidSession(m.refundInDashboard))
	m.adminSteps.add(2, m.onPaidSession(m.dispute))
	m.adminSteps.add(1, m.onOrder(seckill.StatusPaid, func(c *client, id seckill.OrderID) {
		c.send(http.MethodPost, adminOrderPath(id, "/override-dispute"), "", nil)
	}))
}

func (m *money) topUpAndSpend(c *client) {
	key, amount := m.newKey(), 100*(1+m.Rand.Int64N(300))
	var sessionID string
	c.twice(func(c *client) {
		told := c.send(http.MethodPost, "/api/account/top-ups", key, fields{"amount": amount})
		if told.status == http.StatusCreated {
			sessionID = decode[seckill.TopUp](told.body).SessionID
			m.provider.after(100*ms, func(*faults.Actor) { m.provider.Pay(sessionID, c.subject) })
		}
	})
	at := c.anyAttempt()
	if c.buy(at).status == http.StatusAccepted {
		c.Sleep(500 * ms)
		m.pay(c, at.told, "", seckill.MethodBalance)
	}
	// Money that goes back after it was spent is what leaves a buyer owing.
	if sessionID != "" && m.provider.Kept(sessionID) > 0 && m.Rand.IntN(2) == 0 {
		m.provider.watchRefunds(func() { m.provider.RefundInDashboard(sessionID, m.provider.Kept(sessionID)) })
	}
}

func (m *money) onPaidSession(step func(fakestripe.Session)) func(*client) {
	return func(*client) {
		paid := slices.DeleteFunc(m.provider.Sessions(), func(session fakestripe.Session) bool { return m.provider.Kept(session.ID) <= 0 })
		if len(paid) > 0 {
			step(pick(m.run, paid...))
		}
	}
}

func (m *money) refundInDashboard(session fakestripe.Session) {
	m.partials++
	amount := pick(m.run, m.partials, m.provider.Kept(session.ID))
	m.provider.watchRefunds(func() { m.provider.RefundInDashboard(session.ID, amount) })
	m.Injected["dashboard refund"]++
}

// dispute ends within half a minute, so that fulfilment and refunds meet it both open and closed.
func (m *money) dispute(session fakestripe.Session) {
	if slices.ContainsFunc(m.provider.Disputes(), func(d fakestripe.Dispute) bool { return d.SessionID == session.ID }) {
		return
	}
	id := m.provider.Dispute(session.ID, m.provider.Kept(session.ID))
	m.provider.sendNotices()
	m.provider.after(pick(m.run, time.Second, 30*time.Second), func(*faults.Actor) {
		m.provider.EndDispute(id, pick(m.run, fakestripe.Won, fakestripe.Lost))
	})
	m.Injected["dispute"]++
}
