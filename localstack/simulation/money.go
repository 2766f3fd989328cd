package simulation

import (
	"net/http"
	"slices"
	"time"

	"seckill/localstack/fakestripe"
	"seckill/localstack/faults"
	"seckill/shared/seckill"
)

// money is the part of a run that pays, refunds and ships.
type money struct {
	*run
	provider *provider
	// credited is what the admins have been told that they have put in, by buyer.
	credited map[string]int64
	// entries has each buyer's entries, and balances what the ledger says that they come to.
	entries  map[string][]seckill.Entry
	balances map[string]int64
	// partials counts partial refunds, so that each has an amount of its own.
	partials int64
	topUps   map[string]seckill.TopUp
	// disputedSince is when the ledger took in each top-up's dispute.
	disputedSince map[string]time.Time
	shipped       map[seckill.OrderID]bool
}

func init() {
	features = append(features, func(r *run) {
		m := &money{
			run: r, provider: newProvider(r), credited: map[string]int64{}, entries: map[string][]seckill.Entry{}, balances: map[string]int64{},
			topUps: map[string]seckill.TopUp{}, disputedSince: map[string]time.Time{}, shipped: map[seckill.OrderID]bool{},
		}
		m.addReversals()
		receivers := newReceivers(r)
		r.Equip = append(r.Equip, internet{stripeHost: m.provider.serve, receiverHost: receivers.serve}.equip)
		r.drafts = append(r.drafts, func(body fields) { body["checkoutUrl"] = "https://shop.example/pay" })
		r.buyerSteps.add(3, m.buyAndPay)
		r.buyerSteps.add(3, m.onOrder(seckill.StatusPendingPayment, func(c *client, id seckill.OrderID) {
			m.payAnyhow(r.buyer(c.Actor, r.books.orders[id].Buyer), id)
		}))
		r.adminSteps.add(8, m.onOrder(seckill.StatusPaid, m.refund))
		r.adminSteps.add(3, m.onOrder(seckill.StatusPaid, func(c *client, id seckill.OrderID) {
			c.send(http.MethodPost, adminOrderPath(id, "/fulfil"), "", fields{"tracking": "1Z"})
		}))
		r.adminSteps.add(1, m.onOrder(seckill.StatusPendingPayment, m.extend))
		r.OnCommit = append(r.OnCommit, m.enterMoney)
		r.setup = append(r.setup, receivers.register)
		r.lastOrders = append(r.lastOrders, m.outlastTheGrace)
		r.verdicts = append(r.verdicts, func(a *faults.Actor) {
			m.finishRefunds(a)
			m.judgeTopUps()
			m.judgeMoney(a)
			receivers.judge(a)
		})
	})
}

func adminOrderPath(id seckill.OrderID, rest string) string {
	return "/api/admin/orders/" + string(id) + rest
}

func (m *money) onOrder(status seckill.Status, step func(*client, seckill.OrderID)) func(*client) {
	return func(c *client) {
		if orders := slices.DeleteFunc(slices.Clone(m.books.placed), func(order *storedOrder) bool { return order.Status != status }); len(orders) > 0 {
			step(c, pick(m.run, orders...).ID)
		}
	}
}

func (m *money) buyAndPay(c *client) {
	at := c.anyAttempt()
	if c.buy(at).status != http.StatusAccepted {
		return
	}
	for tries := 0; tries < 10 && m.books.version(at.told) == 0; tries++ {
		c.Sleep(50 * ms)
	}
	m.payAnyhow(c, at.told)
}

// payAnyhow pays in one way or in two at once, and may cancel meanwhile.
func (m *money) payAnyhow(c *client, id seckill.OrderID) {
	if m.books.version(id) == 0 {
		return
	}
	cancel := func(c *client, id seckill.OrderID) {
		c.Sleep(m.Draw(faults.Span{Max: 400 * ms}))
		c.cancel("/api/orders/", id)
	}
	ways := []func(*client, seckill.OrderID){m.payFromBalance, m.payByCard, m.payByCard, m.payTheMerchant, cancel}
	c.Fork(1+m.Rand.IntN(2), func(a *faults.Actor, _ int) { pick(m.run, ways...)(m.buyer(a, c.subject), id) })
}

func (m *money) pay(c *client, id seckill.OrderID, key string, method seckill.Method) answer {
	return c.send(http.MethodPost, "/api/orders/"+string(id)+"/payments", key, fields{"method": method})
}

// payFromBalance races a credit that may or may not be enough.
func (m *money) payFromBalance(c *client, id seckill.OrderID) {
	key := pick(m.run, "", m.newKey())
	c.Fork(2, func(a *faults.Actor, index int) {
		if index == 0 {
			m.credit(m.admin(a), c.subject, 1+m.books.orders[id].Amount*m.Rand.Int64N(5)/2)
			return
		}
		a.Sleep(m.Draw(faults.Span{Max: 150 * ms}))
		m.buyer(a, c.subject).twice(func(c *client) {
			if told := m.pay(c, id, key, seckill.MethodBalance); told.status == http.StatusCreated {
				paid, _ := m.books.orders[id].Paid()
				m.expect(paid.ID == told.ID, "G5", "%s was told that payment %s succeeded, but it did not pay order %s", c.subject, told.ID, id)
			}
		})
	})
}

func (m *money) credit(admin *client, buyer string, amount int64) {
	key := m.newKey()
	admin.twice(func(c *client) {
		c.insist(http.MethodPost, "/api/admin/accounts/"+buyer+"/credits", key, fields{"amount": amount})
	})
	m.credited[buyer] += amount
}

// payByCard leaves the page open for a while, perhaps past the deadline or for good.
func (m *money) payByCard(c *client, id seckill.OrderID) {
	if told := m.pay(c, id, "", seckill.MethodStripe); told.status == http.StatusCreated && m.Rand.IntN(6) > 0 {
		session := decode[seckill.Payment](told.body).SessionID
		m.provider.after(pick(m.run, 100*ms, time.Second, 10*time.Second), func(*faults.Actor) { m.provider.Pay(session, c.subject) })
	}
}

// outlastTheGrace sometimes has Stripe's API fall silent on open sessions, which buyers can still pay.
func (m *money) outlastTheGrace(a *faults.Actor) {
	if !m.provider.strikes(6, "stripe down past the grace") {
		return
	}
	// For so long, foul weather would only cost time.
	m.Profile = fairWeather
	for range 3 {
		m.onOrder(seckill.StatusPendingPayment, func(c *client, id seckill.OrderID) {
			m.payByCard(m.buyer(c.Actor, m.books.orders[id].Buyer), id)
		})(m.admin(a))
	}
	m.provider.SetHealth(fakestripe.Down)
	m.onOrder(seckill.StatusPendingPayment, func(c *client, id seckill.OrderID) { c.cancel("/api/admin/orders/", id) })(m.admin(a))
	a.Sleep(seckill.ProviderGrace + 3*time.Minute)
	for _, order := range m.books.placed {
		m.expect(order.Status != seckill.StatusPendingPayment || time.Until(heldUntil(order.Order)) > -2*time.Minute, "G3", "order %s is held past the grace", order.ID)
	}
	m.provider.SetHealth(fakestripe.Up)
}

func (m *money) payTheMerchant(c *client, id seckill.OrderID) {
	m.pay(c, id, "", seckill.MethodMerchant)
	merchant, reference := m.admin(c.Actor), m.newKey()
	m.extend(merchant, id)
	told := merchant.insist(http.MethodPost, adminOrderPath(id, "/payments"), "", fields{"reference": reference, "amount": m.books.orders[id].Amount})
	paid, _ := m.books.orders[id].Paid()
	m.expect((paid.Reference == reference) == (told.status == http.StatusCreated), "G5", "the merchant got %v for order %s, which was paid by %q", told, id, paid.Reference)
}

func (m *money) extend(admin *client, id seckill.OrderID) {
	admin.send(http.MethodPost, adminOrderPath(id, "/extend"), "", fields{"payBy": time.Now().Add(m.Draw(faults.Span{Max: 10 * time.Second}))})
}

func (m *money) refund(admin *client, id seckill.OrderID) {
	path := adminOrderPath(id, "/refund")
	if m.Rand.IntN(2) == 0 {
		admin.twice(func(c *client) {
			c.insist(http.MethodPost, path, "", pick(m.run, fields{}, fields{}, fields{"restock": true}, fields{"restock": false}))
		})
		return
	}
	m.partials++
	key, amount, wanted := m.newKey(), m.partials, 0
	admin.twice(func(c *client) {
		if c.insist(http.MethodPost, path, key, fields{"amount": amount}).status == http.StatusOK {
			wanted = 1
		}
	})
	// Once it has failed for good, a refund of the rest may have the same amount.
	made := slices.DeleteFunc(slices.Clone(m.books.orders[id].Refunds), func(refund seckill.Refund) bool { return refund.Amount != amount || refund.External })
	m.expect(len(made) == wanted || len(made) > 0 && made[0].Status == seckill.RefundFailed, "G5", "order %s has %d refunds of %d, not %d", id, len(made), amount, wanted)
}
