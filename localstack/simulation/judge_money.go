package simulation

import (
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"seckill/localstack/faults"
	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

// maxRounds bounds the wait for work whose timer or hint was lost.
const maxRounds = 8

// enterMoney books the money of one transaction, and judges what it has left.
func (m *money) enterMoney(changes []faults.Change) {
	var buyers []string
	var orders []*storedOrder
	var topUps []seckill.TopUp
	for _, change := range changes {
		switch kind, key, _ := strings.Cut(change.Key.Partition, "#"); kind {
		case "account":
			m.balances[key], buyers = must(dynamo.Decode[seckill.Account](change.Item)).Balance, append(buyers, key)
		case "entries":
			m.entries[key], buyers = append(m.entries[key], must(dynamo.Decode[seckill.Entry](change.Item))), append(buyers, key)
		case "topUp":
			topUps = append(topUps, must(dynamo.Decode[seckill.TopUp](change.Item)))
		case "orders":
			orders = append(orders, m.books.orders[seckill.OrderID(change.Key.Sort)])
		}
	}
	for _, key := range buyers {
		sum := m.sumEntries(key, func(seckill.Entry) bool { return true })
		m.expect(sum >= 0 && sum == m.balances[key], "G5", "account %s has the balance %d, and entries that sum to %d", key, m.balances[key], sum)
	}
	for _, topUp := range topUps {
		m.enterTopUp(topUp)
	}
	for _, order := range orders {
		m.judgePayments(order.Order)
		m.judgeShipping(order.Order)
		if last := len(order.statuses) - 1; last > 0 && order.statuses[last-1] == seckill.StatusPaid && !order.Live() && !order.Restocks() {
			sales := slices.Concat(m.sales, m.queueSales)
			sales[slices.IndexFunc(sales, func(sale *sale) bool { return sale.id == order.SaleID })].stock -= order.Quantity
			m.Injected["written off"]++
		}
	}
}

func (m *money) sumEntries(key string, counts func(seckill.Entry) bool) (sum int64) {
	for _, entry := range m.entries[key] {
		if counts(entry) {
			sum += entry.Amount
		}
	}
	return sum
}

// unrefunded is what is left of a payment once the refunds that the shop has asked for are through.
// Those made in Stripe's dashboard are left out, since the shop cannot know of them in time.
func unrefunded(order seckill.Order, payment seckill.Payment) int64 {
	if payment.Status != seckill.PaymentSucceeded {
		return 0
	}
	kept := payment.Amount
	for _, refund := range order.Refunds {
		if refund.PaymentID == payment.ID && refund.Status != seckill.RefundFailed && !refund.External {
			kept -= refund.Amount
		}
	}
	return kept
}

// heldUntil is when an open session stops holding an order's units.
func heldUntil(order seckill.Order) time.Time {
	if asked := order.CancelRequestedAt; !asked.IsZero() && asked.Before(order.PayBy) {
		return asked.Add(seckill.ProviderGrace)
	}
	return order.PayBy.Add(seckill.ProviderGrace)
}

func (m *money) judgePayments(order seckill.Order) {
	var accepted, fromBalance int64
	for _, payment := range order.Payments {
		kept := unrefunded(order, payment)
		m.expect(kept >= 0, "G5", "payment %s of order %s is refunded by %d more than was paid", payment.ID, order.ID, -kept)
		if payment.Status == seckill.PaymentSucceeded && !payment.Surplus {
			accepted += payment.Amount
		}
		if payment.Method == seckill.MethodBalance {
			fromBalance += payment.Amount
		}
	}
	for _, refund := range order.Refunds {
		if refund.Method == seckill.MethodBalance {
			fromBalance -= refund.Amount
		}
	}
	if order.Status == seckill.StatusCancelled || order.Status == seckill.StatusExpired {
		m.expect(len(order.OpenSessions()) == 0 || time.Until(heldUntil(order)) <= 2*maxSkew, "G5", "order %s is %s while a session is open", order.ID, order.Status)
	}
	var due int64
	if order.Status == seckill.StatusPaid || order.Status == seckill.StatusRefunded {
		due = order.Amount
	}
	m.expect(accepted == due, "G5", "order %s is %s and costs %d, but has accepted %d", order.ID, order.Status, order.Amount, accepted)
	debited := -m.sumEntries(string(seckill.KeyOfBuyer(order.Buyer)), func(entry seckill.Entry) bool { return entry.OrderID == order.ID })
	m.expect(debited == fromBalance, "G5", "order %s has %d from the balance, but the account was debited %d", order.ID, fromBalance, debited)
}

// reconcileUntil gives the system a few more runs of reconcile, with no help but time.
func (r *run) reconcileUntil(a *faults.Actor, done func() bool) {
	for round := 0; round < maxRounds && !done(); round++ {
		a.Sleep(time.Minute << round / 2)
		r.expect(a.InvokeScheduled("ReconcileFunction") == nil, "G6", "reconcile failed in fair weather")
		r.settle(a, settleHorizon)
	}
}

// finishRefunds waits until the ledger agrees with Stripe, and then does what the alarm asks of an
// operator: it repays the refunds that have failed, one way or another.
func (m *money) finishRefunds(a *faults.Actor) {
	m.provider.calm = true
	still := func() bool {
		return m.provider.busy == 0 && m.differenceFromStripe() == "" && !slices.ContainsFunc(m.books.placed, func(order *storedOrder) bool {
			return len(order.OpenSessions()) > 0 && order.Status != seckill.StatusPendingPayment
		})
	}
	m.reconcileUntil(a, still)
	for _, order := range m.books.placed {
		for _, refund := range order.Refunds {
			if refund.Status == seckill.RefundFailed {
				repay := fields{"paymentId": refund.PaymentID, "method": pick(m.run, "stripe", "balance", "merchant")}
				m.admin(a).send(http.MethodPost, adminOrderPath(order.ID, "/refund"), "", repay)
			}
		}
	}
	m.reconcileUntil(a, still)
	m.expect(still(), "G5", "a refund or a session never finished: %s", m.differenceFromStripe())
	// An event whose booking was cut short, as between a top-up and its buyer's orders, is swept again.
	m.admin(a).send(http.MethodPost, "/api/admin/reconcile", "", nil)
	m.settle(a, 0)
}

// judgeMoney expects all money to be goods or to have gone back, and holds the ledger against what the admins were told.
func (m *money) judgeMoney(a *faults.Actor) {
	for _, order := range m.books.placed {
		for _, payment := range order.Payments {
			left := heldAtStripe(payment, order.Refunds, order.Disputes)
			for _, refund := range order.Refunds {
				if refund.PaymentID == payment.ID && refund.Method != seckill.MethodStripe {
					left -= refund.Amount
				}
			}
			forGoods := order.Status == seckill.StatusPaid && !payment.Surplus
			m.expect(left <= 0 || forGoods, "G5", "the shop keeps %d of payment %s, for which order %s has no goods", left, payment.ID, order.ID)
		}
	}
	for _, buyer := range slices.Sorted(maps.Keys(m.credited)) {
		sum := m.sumEntries(string(seckill.KeyOfBuyer(buyer)), func(entry seckill.Entry) bool { return entry.Kind == seckill.EntryCredit })
		m.expect(sum == m.credited[buyer], "G5", "%s was credited %d, but the admins put in %d", buyer, sum, m.credited[buyer])
	}
	var totals seckill.Totals
	for _, order := range m.books.placed {
		if !order.Test {
			totals.Add(order.Order, 1)
		}
		for _, payment := range order.Payments {
			if payment.Surplus {
				m.Injected["surplus payment"]++
			}
		}
	}
	admin := m.admin(a)
	overview := admin.send(http.MethodGet, "/api/admin/overview", "", nil)
	m.expect(decode[seckill.Totals](overview.body) == totals, "G5", "the orders come to %+v, but the overview is %s", totals, overview.body)
	audit := admin.send(http.MethodGet, "/api/admin/audit", "", nil)
	m.expect(decode[struct{ OK bool }](audit.body).OK, "G5", "the money's audit says %s", audit.body)
}
