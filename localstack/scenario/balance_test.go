package scenario

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/seckill"
)

func TestFiftyConcurrentPaymentsDebitOnce(t *testing.T) {
	w := start(t, stacktest.Racing())
	sale, ann := w.CreateSale(fields{"limitPerBuyer": 2}), w.funded("ann", 100*salePrice)
	for _, row := range []struct {
		buyer     stacktest.Client
		successes int
	}{{ann, 1}, {ann.WithKey("k"), 50}} {
		id, before := w.PlaceOrder(ann, sale, nil), balanceOf(ann)
		responses := together(50, func(int) stacktest.Response { return pay(row.buyer, id, seckill.MethodBalance) })
		assert.Equal(t, row.successes, countStatus(responses, http.StatusCreated))
		assert.Equal(t, 50-row.successes, countStatus(responses, http.StatusConflict))
		assert.Equal(t, before-salePrice, balanceOf(ann))
		assert.Len(t, stacktest.ListAll[seckill.Payment](ann, "/api/orders/"+id+"/payments"), 1)
	}
	var amounts []int64
	for _, entry := range stacktest.ListAll[seckill.Entry](ann, "/api/account/entries?limit=2") {
		amounts = append(amounts, entry.Amount)
	}
	assert.Equal(t, []int64{-salePrice, -salePrice, 100 * salePrice}, amounts)
	assert.EqualValues(t, 2, w.Settle(sale).Sold)
	assert.Empty(t, w.auditMoney().Problems)
}

func TestABalanceThatCoversOneOfTwoOrdersPaysOne(t *testing.T) {
	w := start(t, stacktest.Racing())
	sale := w.CreateSale(fields{"limitPerBuyer": 2})
	for i := range 4 {
		buyer := w.funded(buyerName(i), 2*salePrice-1)
		ids := []string{w.PlaceOrder(buyer, sale, nil), w.PlaceOrder(buyer, sale, nil)}
		responses := together(2, func(i int) stacktest.Response { return pay(buyer, ids[i], seckill.MethodBalance) })
		assert.ElementsMatch(t, []string{"", "insufficient_funds"}, []string{responses[0].Code(), responses[1].Code()})
		assert.EqualValues(t, salePrice-1, balanceOf(buyer))
	}
	assert.EqualValues(t, 4, w.Settle(sale).Sold)
}

func TestPayingCancellingAndExpiringAtOnceLeaveGoodsOrMoney(t *testing.T) {
	w := startWithStripe(t, stacktest.Racing())
	sale, sold := w.CreateSale(fields{"paymentWindowSeconds": 300, "endsAt": stacktest.FromNow(24 * time.Hour)}), 0
	for i := range 8 {
		buyer := w.funded(buyerName(i), salePrice)
		id, session := w.PlaceOrder(buyer, sale, nil), ""
		if i%2 == 1 {
			session = pay(buyer, id, seckill.MethodStripe).Expect(http.StatusCreated).Text("sessionId")
		}
		acts := []func(){
			func() { pay(buyer, id, seckill.MethodBalance) },
			func() { w.stripe.Pay(session, "Ann Payer") },
			func() { buyer.Post("/api/orders/"+id+"/cancel", nil) },
			func() { w.Clock.Advance(300 * time.Second); w.sweep() },
		}
		// Each round gives the others a longer start on the deadline.
		together(len(acts), func(act int) bool {
			if act == len(acts)-1 {
				time.Sleep(time.Duration(i) * 5 * time.Millisecond)
			}
			acts[act]()
			return true
		})
		order := w.sweepUntil(id, 20*time.Second, "the order has ended", func(order seckill.Order) bool { return order.DueAt().IsZero() })
		taken := salePrice - balanceOf(buyer) + w.stripe.Kept(session)
		if order.Status == seckill.StatusPaid {
			sold++
			assert.EqualValues(t, salePrice, taken)
		} else {
			assert.Zero(t, taken, order.Status)
		}
	}
	audit := w.Settle(sale)
	assert.Equal(t, []any{int64(sold), int64(10 - sold)}, []any{audit.Sold, audit.Available})
	assert.Empty(t, w.auditMoney().Problems)
}

func TestOnlyAnAdminCreatesMoneyAndOnceForEachKey(t *testing.T) {
	w := start(t)
	ann, admin, path := w.Buyer("a/b ü"), w.Admin().WithKey("k"), "/api/admin/accounts/a%2Fb%20%C3%BC/credits"
	assert.Equal(t, seckill.Account{Buyer: "a/b ü", Currency: "USD"}, stacktest.Read[seckill.Account](ann.Get("/api/account")))
	stacktest.AssertProblem(t, ann.Post(path, fields{"amount": 500}), http.StatusUnauthorized, "unauthorized")
	first := admin.Post(path, fields{"amount": 500}).Expect(http.StatusCreated)
	assert.Equal(t, first.Body, admin.Post(path, fields{"amount": 500}).Body)
	stacktest.AssertProblem(t, admin.Post(path, fields{"amount": 501}), http.StatusUnprocessableEntity, "idempotency_mismatch")
	assert.EqualValues(t, 500, balanceOf(ann))

	id := w.PlaceOrder(ann, w.CreateSale(nil), nil)
	stacktest.AssertProblem(t, pay(ann, id, " Balance "), http.StatusConflict, "insufficient_funds", "500", "9900")
	stacktest.AssertProblem(t, pay(ann, id, seckill.MethodStripe), http.StatusUnprocessableEntity, "invalid", "method")
	stacktest.AssertProblem(t, pay(w.funded("bob", salePrice), id, seckill.MethodBalance), http.StatusNotFound, "not_found")
	w.Pause("ExpireFunction")
	w.Clock.Advance(paymentWindow)
	stacktest.AssertProblem(t, pay(ann, id, seckill.MethodBalance), http.StatusConflict, "wrong_state", "time to pay")
}

func TestBadAmountsAreRefusedByName(t *testing.T) {
	w := start(t)
	sale, ann := w.CreateSale(nil), w.funded("ann", salePrice)
	paid, unpaid := w.paidOrder(ann, sale), w.PlaceOrder(w.Buyer("bob"), sale, nil)
	for path, rest := range map[string]string{
		"/api/admin/accounts/ann/credits": "", adminOrder(paid) + "/refund": "", adminOrder(unpaid) + "/payments": `,"reference":"r"`,
	} {
		refused := func(body, field string) {
			response := w.Admin().Post(path, "{"+body+rest+"}")
			assert.Contains(t, []int{http.StatusBadRequest, http.StatusUnprocessableEntity}, response.Status, "%s %s", path, body)
			assert.Contains(t, response.Text("detail"), field, "%s %s", path, body)
			assert.NotContains(t, response.Text("detail"), "Go struct")
		}
		for _, amount := range []string{"-1", "0", "0.5", "9900.5", `"9900"`, "null", "9007199254740993", "9223372036854775807", "9223372036854775808", "1e30", "-1e30"} {
			refused(`"amount":`+amount, "amount")
		}
		refused(fmt.Sprintf(`"amount":%d,"currency":"EUR"`, salePrice), "currency")
	}
	assert.Zero(t, balanceOf(ann))
	assert.Empty(t, w.stored(paid).Refunds)
	assert.Empty(t, w.stored(unpaid).Payments)
}

func TestTheMerchantsOwnCheckout(t *testing.T) {
	w := start(t)
	sale, ann, admin := w.CreateSale(fields{"checkoutUrl": "https://shop.example/pay?lang=en#top"}), w.Buyer("ann"), w.Admin()
	id, late := w.PlaceOrder(ann, sale, nil), w.PlaceOrder(w.Buyer("bob"), sale, nil)
	started := pay(ann, id, seckill.MethodMerchant).Expect(http.StatusCreated)
	assert.Equal(t, "https://shop.example/pay?lang=en&order="+id+"#top", started.Text("checkoutUrl"))
	assert.Equal(t, started.Text("id"), pay(ann, id, seckill.MethodMerchant).Text("id"))

	for _, by := range []time.Duration{time.Minute, 8 * 24 * time.Hour} {
		stacktest.AssertProblem(t, admin.Post(adminOrder(id)+"/extend", fields{"payBy": stacktest.FromNow(by)}), http.StatusUnprocessableEntity, "invalid", "payBy")
	}
	admin.Post(adminOrder(id)+"/extend", fields{"payBy": stacktest.FromNow(2 * time.Hour)}).Expect(http.StatusOK)
	w.sweepUntil(late, paymentWindow, "the other order has expired", func(order seckill.Order) bool { return !order.Live() })

	record := func(id, reference string, amount int) stacktest.Response {
		return admin.Post(adminOrder(id)+"/payments", fields{"reference": reference, "amount": amount})
	}
	stacktest.AssertProblem(t, record(late, "r0", salePrice), http.StatusConflict, "wrong_state", "expired", "return this money")
	stacktest.AssertProblem(t, record(id, "r1", salePrice-1), http.StatusUnprocessableEntity, "invalid", "amount", "9900")
	for range 2 {
		assert.Equal(t, started.Text("id"), record(id, "r1", salePrice).Expect(http.StatusCreated).Text("id"))
	}
	stacktest.AssertProblem(t, record(id, "r2", salePrice), http.StatusConflict, "wrong_state", "paid")

	refunded := stacktest.Read[seckill.Order](w.refund(id, nil))
	require.Len(t, refunded.Refunds, 1)
	assert.Equal(t, seckill.StatusRefunded, refunded.Status)
	assert.Equal(t, seckill.MethodMerchant, refunded.Refunds[0].Method)
	assert.Zero(t, balanceOf(ann))
}
