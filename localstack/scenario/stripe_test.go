package scenario

import (
	"bytes"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/fakestripe"
	"seckill/localstack/stacktest"
	"seckill/shared/seckill"
)

func isClosed(order seckill.Order) bool { return !order.Live() }

func TestStripeCheckoutTakesMoneyContactAndAddress(t *testing.T) {
	w := startWithStripe(t, stacktest.Parameter("StripeShippingCountries", "ca, us"))
	sale := w.CreateSale(fields{"shippingFee": 500})
	id, session := w.checkout("ann", sale)
	assert.Equal(t, "https://checkout.example/"+session, pay(w.Buyer("ann"), id, seckill.MethodStripe).Text("checkoutUrl"))
	require.Len(t, w.stripe.Sessions(), 1)
	require.True(t, w.stripe.Pay(session, strings.Repeat("张", 300)))

	notice := w.stripe.TakeNotices()[0]
	for signature, body := range map[string][]byte{
		"": notice, notice.Signature(time.Now().Add(-time.Hour)): notice, notice.Signature(time.Now()): bytes.ReplaceAll(notice, []byte("\n"), nil),
	} {
		stacktest.AssertProblem(t, w.Anonymous().With("Stripe-Signature", signature).Post("/api/stripe/notices", body), http.StatusUnauthorized, "unauthorized")
	}
	w.deliver(fakestripe.Notice(`{"type":"checkout.session.completed","data":{"object":{"object":"checkout.session","id":"cs_of_another_shop"}}}`)).Expect(http.StatusOK)
	assert.Equal(t, 5, countStatus(together(5, func(int) stacktest.Response { return w.deliver(notice) }), http.StatusOK))

	order := w.stored(id)
	assert.Equal(t, seckill.StatusPaid, order.Status)
	assert.Len(t, order.Payments, 1)
	assert.EqualValues(t, salePrice+500, w.stripe.Kept(session))
	assert.Equal(t, &seckill.Contact{Name: strings.Repeat("张", 200), Email: "payer@example.com", Phone: "+15555550100"}, order.Contact)
	assert.Equal(t, "CA", order.ShipTo.Country)
}

func TestASessionIsNotRecordedForAnOrderThatClosedMeanwhile(t *testing.T) {
	w := startWithStripe(t)
	ann := w.Buyer("ann")
	id := w.PlaceOrder(ann, w.CreateSale(nil), nil)
	w.stripe.BeforeReply(func(string) { ann.Post("/api/orders/"+id+"/cancel", nil) })
	stacktest.AssertProblem(t, pay(ann, id, seckill.MethodStripe), http.StatusConflict, "wrong_state", "cancelled")
	assert.Empty(t, w.stored(id).Payments)
}

func TestClosingEndsTheSessionFirst(t *testing.T) {
	w := startWithStripe(t)
	sale := w.CreateSale(nil)
	var ids, sessions [4]string
	for i := range ids {
		ids[i], sessions[i] = w.checkout(buyerName(i), sale)
	}
	w.CancelOrder(w.Buyer(buyerName(0)), ids[0])
	w.Admin().Post(adminOrder(ids[1])+"/cancel", nil).Expect(http.StatusAccepted)
	w.AwaitStatus(w.Buyer(buyerName(1)), ids[1], seckill.StatusCancelled)
	require.True(t, w.stripe.Pay(sessions[2], "Ann Payer"))
	stacktest.AssertProblem(t, w.Buyer(buyerName(2)).Post("/api/orders/"+ids[2]+"/cancel", nil), http.StatusConflict, "wrong_state", "paid")
	w.Clock.Advance(paymentWindow)
	assert.Equal(t, seckill.StatusExpired, w.sweepUntilSettled(ids[3]).Status)
	for _, session := range w.stripe.Sessions() {
		assert.NotEqual(t, fakestripe.Open, session.Status)
	}
	assert.EqualValues(t, 9, w.Settle(sale).Available)
}

func TestAPunctualPaymentThatIsHandledLateKeepsItsGoods(t *testing.T) {
	for _, late := range []time.Duration{time.Second, 2 * seckill.ProviderGrace} {
		t.Run(late.String(), func(t *testing.T) {
			w := startWithStripe(t)
			id, session := w.checkout("ann", w.CreateSale(nil))
			require.True(t, w.stripe.Pay(session, "Ann Payer"))
			w.Clock.Advance(paymentWindow + late)
			assert.Equal(t, seckill.StatusPaid, w.sweepUntilSettled(id).Status)
			assert.Empty(t, w.stripe.Refunds())
		})
	}
}

func TestTheSweepFindsALostNotice(t *testing.T) {
	w := startWithStripe(t)
	w.Pause("ReconcileFunction")
	id, session := w.checkout("ann", w.CreateSale(nil))
	require.True(t, w.stripe.Pay(session, "Ann Payer"))
	// By its own timer: the test neither sweeps nor moves the clock.
	order := w.AwaitStatus(w.Buyer("ann"), id, seckill.StatusPaid)
	assert.Equal(t, "Ann Payer", order.Contact.Name)
}

func TestANoticeThatFailedMidwayIsAppliedWhenResent(t *testing.T) {
	w := startWithStripe(t)
	w.Pause("ExpireFunction")
	id, session := w.checkout("ann", w.CreateSale(nil))
	require.True(t, w.stripe.Pay(session, "Ann Payer"))
	notice := w.stripe.TakeNotices()[0]
	w.stripe.SetHealth(fakestripe.Down)
	stacktest.AssertProblem(t, w.deliver(notice), http.StatusServiceUnavailable, "unavailable")
	assert.Equal(t, seckill.StatusPendingPayment, w.stored(id).Status)
	w.stripe.SetHealth(fakestripe.Up)
	w.deliver(notice).Expect(http.StatusOK)
	assert.Equal(t, seckill.StatusPaid, w.stored(id).Status)
}

func TestASilentStripeEndsTheHoldAndLateMoneyIsRefunded(t *testing.T) {
	var log transcript
	w := startWithStripe(t, log.option())
	sale := w.CreateSale(fields{"stock": 6})
	// More than a sweep asks about before it sees an outage.
	var ids, sessions [5]string
	for i := range ids {
		ids[i], sessions[i] = w.checkout(buyerName(i), sale)
	}
	other := w.PlaceOrder(w.Buyer("bob"), sale, nil)
	w.stripe.SetHealth(fakestripe.Down)
	w.Clock.Advance(paymentWindow + seckill.ProviderGrace - 3*time.Minute)
	w.sweepUntil(other, 0, "an order with no session has expired", isClosed)
	stacktest.AssertProblem(t, w.Buyer(buyerName(1)).Post("/api/orders/"+ids[1]+"/cancel", nil), http.StatusServiceUnavailable, "unavailable", "Stripe")
	assert.EqualValues(t, 5, w.Settle(sale).Held)
	assert.Contains(t, log.String(), `"ProviderFailures":1`)

	w.Clock.Advance(3 * time.Minute)
	w.sweep()
	assert.EqualValues(t, 6, w.Settle(sale).Available)
	w.Admin().Post(adminOrder(ids[0])+"/archive", nil).Expect(http.StatusOK)

	require.True(t, w.stripe.Pay(sessions[0], "Ann Payer"))
	w.stripe.SetHealth(fakestripe.Up)
	w.deliverNotices()
	order := w.sweepUntilSettled(ids[0])
	assert.Equal(t, seckill.StatusExpired, order.Status)
	require.Len(t, order.Refunds, 1)
	assert.Equal(t, seckill.RefundSucceeded, order.Refunds[0].Status)
	assert.Zero(t, w.stripe.Kept(sessions[0]))
	w.sweepUntilSettled(ids[4])
	assert.False(t, w.stripe.Pay(sessions[4], "Ann Payer"), "a closed order's session is ended once Stripe is back")
	assert.Empty(t, w.auditMoney().Problems)
}

func TestASecondPaymentForAPaidOrderIsRefunded(t *testing.T) {
	w := startWithStripe(t)
	ann := w.funded("ann", salePrice)
	id, session := w.checkout("ann", w.CreateSale(nil))
	w.Pause("ExpireFunction")
	require.True(t, w.stripe.Pay(session, "Ann Payer"))
	pay(ann, id, seckill.MethodBalance).Expect(http.StatusCreated)
	w.Resume("ExpireFunction")
	order := w.sweepUntilSettled(id)
	assert.Equal(t, seckill.StatusPaid, order.Status)
	assert.EqualValues(t, salePrice, order.Revenue())
	assert.Zero(t, w.stripe.Kept(session))
	assert.Zero(t, balanceOf(ann))

	path := "/api/orders/" + id + "/payments?limit=1"
	first := stacktest.Read[seckill.Page[seckill.Payment]](ann.Get(path))
	assert.Equal(t, order.Payments[:1], first.Items)
	assert.Equal(t, seckill.Page[seckill.Payment]{Items: order.Payments[1:]}, stacktest.Read[seckill.Page[seckill.Payment]](ann.Get(path+"&cursor="+first.NextCursor)))
}

func TestStripeGetsEachCurrencyInItsOwnUnits(t *testing.T) {
	for currency, row := range map[string]struct {
		price, atStripe int64
		inSheet         string
		inSteps         bool
	}{
		"JPY": {80, 80, "80", false}, "ISK": {80, 8000, "80", false}, "HUF": {18050, 18050, "180.50", false},
		"MGA": {8000, 80, "80.00", true}, "KWD": {8120, 8120, "8.120", true},
	} {
		t.Run(currency, func(t *testing.T) {
			w := startWithStripe(t, stacktest.Parameter("Currency", currency))
			id, session := w.paidByCard("ann", w.CreateSale(fields{"price": row.price}))
			assert.Equal(t, row.atStripe, w.stripe.Kept(session))
			assert.Equal(t, row.inSheet, w.export("")[0]["total"])
			if row.inSteps {
				stacktest.AssertProblem(t, w.refund(id, fields{"amount": 1}), http.StatusUnprocessableEntity, "invalid", "amount", "steps")
				odd := w.PlaceOrder(w.Buyer("bob"), w.CreateSale(fields{"price": row.price + 1}), nil)
				stacktest.AssertProblem(t, pay(w.Buyer("bob"), odd, seckill.MethodStripe), http.StatusUnprocessableEntity, "invalid", "one of [balance]")
			}
			w.refund(id, fields{"amount": row.price / 2 / 10 * 10}).Expect(http.StatusOK)
			w.refund(id, nil).Expect(http.StatusOK)
			assert.Equal(t, seckill.StatusRefunded, w.sweepUntilSettled(id).Status)
			assert.Zero(t, w.stripe.Kept(session))
		})
	}
}
