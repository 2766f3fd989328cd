package scenario

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"seckill/localstack/fakestripe"
	"seckill/localstack/stacktest"
	"seckill/shared/platform/queue"
	"seckill/shared/platform/token"
	"seckill/shared/seckill"
)

// waysToLearn has how the shop can hear of what happens at Stripe.
var waysToLearn = map[string]func(stripeWorld){
	"by notice": stripeWorld.deliverNotices,
	"by notices in reverse order, twice": func(w stripeWorld) {
		for _, notice := range slices.Backward(slices.Repeat(w.stripe.TakeNotices(), 2)) {
			w.deliver(notice).Expect(http.StatusOK)
		}
	},
	"by the sweep": func(w stripeWorld) {
		w.stripe.TakeNotices()
		w.expire(queue.Sweep{Kind: queue.SweepEvents, Events: queue.EventsNow})
	},
}

func (w *world) revenue() int64 {
	w.t.Helper()
	return stacktest.Read[seckill.Totals](w.Admin().Get("/api/admin/overview")).Revenue
}

func TestARefundInStripesDashboardIsBooked(t *testing.T) {
	for name, learn := range waysToLearn {
		t.Run(name, func(t *testing.T) {
			w := startWithStripe(t)
			sale := w.CreateSale(fields{"stock": 3})
			unshipped, first := w.paidByCard("ann", sale)
			shipped, second := w.paidByCard("bob", sale)
			w.fulfil(shipped).Expect(http.StatusOK)

			w.stripe.RefundInDashboard(first, 900)
			learn(w)
			assert.Equal(t, seckill.StatusPaid, w.stored(unshipped).Status)
			assert.EqualValues(t, 2*salePrice-900, w.revenue())
			stacktest.AssertProblem(t, w.refund(unshipped, fields{"amount": salePrice}), http.StatusUnprocessableEntity, "invalid", "9000")

			// The third is refunded before the shop has heard that it was paid.
			unheard, third := w.checkout("cy", sale)
			w.stripe.Pay(third, "Cy Payer")
			w.stripe.RefundInDashboard(first, salePrice-900)
			w.stripe.RefundInDashboard(second, salePrice)
			w.stripe.RefundInDashboard(third, salePrice)
			learn(w)
			for _, id := range []string{unshipped, shipped, unheard} {
				order := w.stored(id)
				assert.Equal(t, seckill.StatusRefunded, order.Status)
				assert.True(t, order.Refunds[0].External)
			}
			stacktest.AssertProblem(t, w.fulfil(unshipped), http.StatusConflict, "wrong_state", "refunded")
			assert.Zero(t, w.revenue())
			assert.EqualValues(t, 2, w.Settle(sale).Available, "the unit that has left is not sold again")
			assert.Len(t, w.stripe.Refunds(), 4)
			assert.Empty(t, w.auditMoney().Problems)
		})
	}
}

func TestADisputeStopsFulfilmentUntilItIsWonOrOverridden(t *testing.T) {
	for name, learn := range waysToLearn {
		t.Run(name, func(t *testing.T) {
			w := startWithStripe(t)
			hook := w.receiver(http.StatusOK)
			sale := w.CreateSale(nil)
			ends := []string{fakestripe.Won, fakestripe.WarningClosed, fakestripe.Lost, fakestripe.Prevented}
			ids, disputes := map[string]string{}, map[string]string{}
			for _, end := range ends {
				id, session := w.paidByCard("buyer "+end, sale)
				ids[end], disputes[end] = id, w.stripe.Dispute(session, salePrice)
			}
			learn(w)
			hook.await(seckill.EventOrderDisputed, len(ends))
			for _, id := range ids {
				assert.Equal(t, "fraudulent", w.stored(id).Disputes[0].Reason)
				stacktest.AssertProblem(t, w.fulfil(id), http.StatusConflict, "wrong_state", "disputed")
			}
			assert.Equal(t, "true", w.export("")[0]["disputed"])

			for _, end := range ends {
				w.stripe.EndDispute(disputes[end], end)
			}
			learn(w)
			assert.EqualValues(t, 2*salePrice, w.revenue())
			w.fulfil(ids[fakestripe.Won]).Expect(http.StatusOK)
			w.fulfil(ids[fakestripe.WarningClosed]).Expect(http.StatusOK)

			lost := ids[fakestripe.Lost]
			stacktest.AssertProblem(t, w.fulfil(lost), http.StatusConflict, "wrong_state", "disputed")
			warehouse := w.As(token.Admin, token.Caller{Subject: "packer", Scope: token.ScopeWarehouse})
			stacktest.AssertProblem(t, warehouse.Post(adminOrder(lost)+"/override-dispute", nil), http.StatusForbidden, "forbidden")
			w.Admin().Post(adminOrder(lost)+"/override-dispute", nil).Expect(http.StatusOK)
			warehouse.Post(adminOrder(lost)+"/fulfil", nil).Expect(http.StatusOK)

			// With its money gone there is nothing to send back, but a refund still frees the unit.
			closed := stacktest.Read[seckill.Order](w.refund(ids[fakestripe.Prevented], nil))
			assert.Equal(t, seckill.StatusRefunded, closed.Status)
			assert.Zero(t, closed.Refunded())
			assert.EqualValues(t, 7, w.Settle(sale).Available)
			assert.Empty(t, w.auditMoney().Problems)
		})
	}
}

func TestReconcileHasStripesEventsReadWithinStripesAllowance(t *testing.T) {
	w := startWithStripe(t)
	w.Pause("ReconcileFunction")
	lists := func() int {
		calls, _ := w.stripe.Calls(fakestripe.ListEvents)
		return calls
	}
	for range 31 {
		w.expire(queue.Sweep{Kind: queue.SweepEvents, Events: queue.EventsIfDue})
		w.Clock.Advance(time.Minute)
	}
	assert.Equal(t, 3, lists(), "a quiet shop asks every 15 minutes")

	id, session := w.paidByCard("ann", w.CreateSale(nil))
	w.stripe.RefundInDashboard(session, salePrice)
	w.Reconcile()
	w.AwaitStatus(w.Buyer("ann"), id, seckill.StatusRefunded)
}

func TestASweepThatFailsOrRunsOutOfTimeMissesNoEvent(t *testing.T) {
	bulky(t)
	w := startWithStripe(t)
	id, session := w.paidByCard("ann", w.CreateSale(nil))
	w.Pause("ReconcileFunction")
	// More than a page of events, with the only dispute on the last.
	w.stripe.EndDispute(w.stripe.Dispute(session, 50), fakestripe.Won)
	for range 120 {
		w.stripe.RefundInDashboard(session, 1)
	}
	w.stripe.SetHealth(fakestripe.Down)
	w.expire(queue.Sweep{Kind: queue.SweepEvents, Events: queue.EventsNow})
	w.stripe.SetHealth(fakestripe.Up)
	w.Clock.Hurry(100 * time.Millisecond)
	stacktest.Eventually(t, "the dispute is booked", func() bool {
		w.expire(queue.Sweep{Kind: queue.SweepEvents, Events: queue.EventsIfDue})
		return len(w.stored(id).Disputes) == 1
	})
	assert.EqualValues(t, 120, w.stored(id).Refunded())
}
