package scenario

import (
	"maps"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack"
	"seckill/localstack/fakestripe"
	"seckill/localstack/stacktest"
	"seckill/shared/payments"
	"seckill/shared/seckill"
)

func TestAFaultInTheShopsStripeSettingsIsTheMerchantsToHearOf(t *testing.T) {
	var log transcript
	w := startWithStripe(t, log.option())
	ann := w.Buyer("ann")
	id := w.PlaceOrder(ann, w.CreateSale(nil), nil)
	payAs := func(email string) stacktest.Response {
		return ann.Post("/api/orders/"+id+"/payments", fields{"method": "stripe", "contact": fields{"email": email}})
	}

	stacktest.AssertProblem(t, payAs("ann@nowhere"), http.StatusUnprocessableEntity, "invalid", "contact.email")
	w.stripe.SetHealth(fakestripe.Throttling)
	stacktest.AssertProblem(t, payAs("ann@example.com"), http.StatusTooManyRequests, "rate_limited")
	assert.NotContains(t, log.String(), "ProviderFailures", "neither is a fault of the shop's")

	w.stripe.SetHealth(fakestripe.Up)
	w.stripe.Deactivate("card")
	refused := payAs("ann@example.com")
	stacktest.AssertProblem(t, refused, http.StatusInternalServerError, "internal", "the shop has been told")
	assert.NotContains(t, string(refused.Body), "dashboard")
	assert.Regexp(t, `not activated in your dashboard.*"ProviderFailures":1`, log.String())
	assert.NotContains(t, log.String(), "ann@")

	w.stripe.SetHealth(fakestripe.LosingReplies)
	stacktest.AssertProblem(t, payAs("ann@example.com"), http.StatusServiceUnavailable, "unavailable")
	assert.Empty(t, w.stored(id).Payments)
}

func TestAPriceBelowStripesMinimumIsRefusedOrDoesNotOfferStripe(t *testing.T) {
	w := startWithStripe(t, stacktest.Parameter("Currency", "CNY"))
	oneYuan := fields{"price": 100, "startsAt": stacktest.FromNow(time.Minute)}
	sale := w.CreateSale(oneYuan)
	methods := func() []seckill.Method {
		return stacktest.Read[seckill.Offer](w.Admin().Get(stacktest.AdminSale(sale))).PaymentMethods
	}
	assert.Equal(t, []seckill.Method{seckill.MethodBalance}, methods())

	oneYuan["paymentMethods"] = []string{"stripe"}
	stacktest.AssertProblem(t, w.Admin().Post("/api/admin/sales", w.SaleBody(oneYuan)), http.StatusUnprocessableEntity, "invalid", "price", "400", "Stripe's minimum")
	stacktest.AssertProblem(t, w.Admin().Patch(stacktest.AdminSale(sale), fields{"paymentMethods": []string{"stripe"}}), http.StatusUnprocessableEntity, "invalid", "minimum")

	w.EditSale(sale, fields{"shippingFee": 300, "paymentMethods": []string{"stripe"}})
	assert.Equal(t, []seckill.Method{seckill.MethodStripe}, methods())
	for _, patch := range []fields{{"price": 99}, {"shippingFee": 0}} {
		stacktest.AssertProblem(t, w.Admin().Patch(stacktest.AdminSale(sale), patch), http.StatusUnprocessableEntity, "invalid", "minimum")
	}
}

func TestSettingsThatStripeWouldRefuseStopTheStart(t *testing.T) {
	for want, settings := range map[string]map[string]string{
		"countries that Stripe ships to": {"StripeShippingCountries": "US,VI"},
		"two-letter codes":               {"StripeShippingCountries": "UK"},
		"card, alipay and wechat_pay":    {"StripeMethods": "card,paypal"},
		"wechat_pay does not take NZD":   {"StripeMethods": "alipay,wechat_pay", "Currency": "NZD"},
	} {
		maps.Copy(settings, fakestripe.Parameters("http://127.0.0.1:1"))
		_, err := localstack.Start(t.Context(), localstack.Options{Parameters: settings})
		assert.ErrorContains(t, err, want)
	}
}

func TestAlipayAndWeChatPayAreASetting(t *testing.T) {
	w := startWithStripe(t, stacktest.Parameter("Currency", "CNY"), stacktest.Parameter("StripeMethods", "Alipay, wechat_pay;card"))
	sale := w.CreateSale(nil)
	w.paidByCard("ann", sale)
	assert.Equal(t, []string{"alipay", "wechat_pay", "card"}, w.stripe.Sessions()[0].Methods())

	id, session := w.checkout("bob", sale)
	w.CancelOrder(w.Buyer("bob"), id)
	require.True(t, w.stripe.PayInAppAfterExpiry(session))
	w.deliverNotices()
	order := w.sweepUntilSettled(id)
	assert.Equal(t, seckill.StatusCancelled, order.Status)
	assert.True(t, order.Payments[0].Surplus)
	assert.Zero(t, w.stripe.Kept(session))
}

// restartWithKey replaces the stack by one with the same stores and another key for Stripe.
func (w stripeWorld) restartWithKey(key string) {
	old := w.Options
	w.Close()
	w.Stack = stacktest.Start(w.t, func(o *localstack.Options) {
		o.Name, o.Customize, o.Parameters = old.Name, old.Customize, maps.Clone(old.Parameters)
		o.Parameters["StripeSecretKey"] = key
	})
}

func TestTestPaymentsAreMarkedAndAChangeOfKeyEndsWhatWasOpen(t *testing.T) {
	w := startWithStripe(t)
	testMode := func() bool {
		return stacktest.Read[payments.Settings](w.Anonymous().Get("/api/payment-settings")).TestMode
	}
	sale := w.CreateSale(nil)
	paid, _ := w.paidByCard("ann", sale)
	open, session := w.checkout("bob", sale)
	assert.True(t, testMode())
	assert.True(t, w.stored(paid).Payments[0].Test)
	assert.Equal(t, "true", w.export("status=paid")[0]["testPayment"])

	w.restartWithKey(fakestripe.LiveKey)
	assert.False(t, testMode())
	require.True(t, w.stripe.Pay(session, "Bob Payer"))
	w.deliverNotices() // Each is accepted, so Stripe does not send it again.
	order := w.sweepUntilSettled(open)
	assert.Equal(t, seckill.StatusPendingPayment, order.Status, "test money does not pay a live shop")
	assert.Equal(t, seckill.PaymentExpired, order.Payments[0].Status)

	w.refund(paid, nil).Expect(http.StatusOK)
	assert.Equal(t, "resource_missing", w.sweepUntilSettled(paid).Refunds[0].FailureReason)

	live := pay(w.Buyer("bob"), open, seckill.MethodStripe).Expect(http.StatusCreated).Text("sessionId")
	require.True(t, w.stripe.Pay(live, "Bob Payer"))
	w.deliverNotices()
	payment, _ := w.stored(open).Paid()
	assert.Equal(t, live, payment.SessionID)
	assert.False(t, payment.Test)
}

func TestASessionIsNotAskedAboutForEverOnceTheKeyIsGone(t *testing.T) {
	w := startWithStripe(t)
	id, _ := w.checkout("ann", w.CreateSale(nil))
	w.restartWithKey("")
	order := w.sweepUntil(id, 24*time.Hour, "the order awaits nothing", func(order seckill.Order) bool { return !order.AwaitsProvider() })
	assert.Equal(t, seckill.StatusExpired, order.Status)
}
