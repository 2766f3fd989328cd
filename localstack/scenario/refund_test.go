package scenario

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"seckill/localstack/fakestripe"
	"seckill/localstack/stacktest"
	"seckill/shared/seckill"
)

func TestRefundsNeverPassThePayment(t *testing.T) {
	w := start(t, stacktest.Racing())
	sale, ann := w.CreateSale(fields{"stock": 1}), w.funded("ann", salePrice)
	id := w.PlaceOrder(ann, sale, nil)
	stacktest.AssertProblem(t, w.refund(id, nil), http.StatusConflict, "wrong_state", "no payment")
	pay(ann, id, seckill.MethodBalance).Expect(http.StatusCreated)
	for range 2 {
		w.Admin().WithKey("k").Post(adminOrder(id)+"/refund", fields{"amount": 100}).Expect(http.StatusOK)
	}
	responses := together(10, func(int) stacktest.Response { return w.refund(id, fields{"amount": 3000}) })
	assert.Equal(t, 3, countStatus(responses, http.StatusOK))
	assert.EqualValues(t, 9100, balanceOf(ann))
	assert.EqualValues(t, 1, w.Settle(sale).Sold)
	for range 2 {
		assert.Equal(t, seckill.StatusRefunded, stacktest.Read[seckill.Order](w.refund(id, nil)).Status)
	}
	assert.EqualValues(t, salePrice, balanceOf(ann))
	w.PlaceOrderOnceOnSale(ann, sale)
	assert.Empty(t, w.auditMoney().Problems)
}

func TestARefundWithoutRestockLowersTheStock(t *testing.T) {
	w := startWithStripe(t)
	w.Pause("ReconcileFunction")
	sale := w.CreateSale(fields{"stock": 3})
	byCard, _ := w.paidByCard("bob", sale)
	for _, id := range []string{w.paidOrder(w.funded("ann", salePrice), sale), byCard} {
		w.refund(id, fields{"restock": false}).Expect(http.StatusOK)
		assert.Equal(t, seckill.StatusRefunded, w.sweepUntilSettled(id).Status)
	}
	audit := w.Settle(sale)
	assert.Equal(t, []int64{1, 1, 1, 0}, []int64{audit.Stock, audit.Available, audit.GateAvailable, audit.Sold})
	w.PlaceOrderOnceOnSale(w.Buyer("ann"), sale)
	stacktest.AssertProblem(t, w.Buyer("cy").Buy(sale, nil), http.StatusConflict, "sold_out")
}

func TestImmediateAndDelayedRefundsBothFinish(t *testing.T) {
	w := startWithStripe(t)
	sale := w.CreateSale(nil)
	immediate, _ := w.paidByCard("ann", sale)
	w.refund(immediate, nil).Expect(http.StatusOK)
	w.AwaitStatus(w.Buyer("ann"), immediate, seckill.StatusRefunded)

	for i, noticeIsLost := range []bool{false, true} {
		id, session := w.paidByCard(buyerName(i), sale)
		w.stripe.PlanRefunds(fakestripe.Pending)
		w.refund(id, nil).Expect(http.StatusOK)
		refund := w.awaitRefundsAtStripe(i + 2)[i+1]
		w.deliverNotices()
		assert.Equal(t, seckill.StatusPaid, w.stored(id).Status)
		stacktest.AssertProblem(t, w.Admin().Post(adminOrder(id)+"/fulfil", nil), http.StatusConflict, "wrong_state", "being refunded")
		w.stripe.EndRefund(refund.ID, fakestripe.Succeeded)
		if noticeIsLost {
			w.sweepUntilSettled(id)
		} else {
			w.deliverNotices()
		}
		assert.Equal(t, seckill.StatusRefunded, w.stored(id).Status)
		assert.Zero(t, w.stripe.Kept(session))
	}
	assert.EqualValues(t, 10, w.Settle(sale).Available)
}

func TestARefundIsBookedOnceWhateverBecomesOfTheReply(t *testing.T) {
	for name, arrange := range map[string]func(stripeWorld){
		"the notice beats it": func(w stripeWorld) { w.stripe.BeforeReply(func(string) { w.deliverNotices() }) },
		"it is lost":          func(w stripeWorld) { w.stripe.SetHealth(fakestripe.LosingReplies) },
	} {
		t.Run(name, func(t *testing.T) {
			w := startWithStripe(t)
			id, session := w.paidByCard("ann", w.CreateSale(nil))
			arrange(w)
			w.refund(id, fields{"amount": 1000}).Expect(http.StatusOK)
			w.sweepUntilSettled(id)
			w.Pause("ExpireFunction") // This waits for it to deal with the reply.
			order := w.stored(id)
			assert.Len(t, order.Refunds, 1)
			assert.EqualValues(t, 1000, order.Refunded())
			assert.EqualValues(t, salePrice-1000, w.stripe.Kept(session))
		})
	}
}

func TestAFreeOrderIsRefundedWithoutStripe(t *testing.T) {
	w := startWithStripe(t)
	id, _ := w.paidByCard("ann", w.CreateSale(fields{"price": 0}))
	order := stacktest.Read[seckill.Order](w.refund(id, nil))
	assert.Equal(t, seckill.StatusRefunded, order.Status)
	assert.Empty(t, order.PendingRefunds())
}

func TestOnlyAnUnshippedOrderRestocksByDefault(t *testing.T) {
	for name, row := range map[string]struct {
		shipped bool
		body    any
		stock   int64
	}{
		"unshipped": {false, fields{}, 1}, "shipped": {true, fields{}, 0}, "shipped, with no body": {true, nil, 0},
		"shipped and sent back": {true, fields{"restock": true}, 1}, "shipped, by its whole amount": {true, fields{"amount": salePrice}, 0},
	} {
		t.Run(name, func(t *testing.T) {
			w := start(t)
			sale := w.CreateSale(fields{"stock": 1})
			id := w.paidOrder(w.funded("ann", salePrice), sale)
			if row.shipped {
				w.fulfil(id).Expect(http.StatusOK)
			}
			w.refund(id, row.body).Expect(http.StatusOK)
			audit := w.Settle(sale)
			assert.Equal(t, []int64{row.stock, row.stock}, []int64{audit.Stock, audit.GateAvailable})
		})
	}
}

func TestAFailedRefundKeepsItsReasonAndIsRepaidAnotherWay(t *testing.T) {
	for name, firstStatus := range map[string]string{"at once": fakestripe.Failed, "after it had succeeded": fakestripe.Succeeded} {
		t.Run(name, func(t *testing.T) {
			var log transcript
			w := startWithStripe(t, log.option())
			id, session := w.paidByCard("ann", w.CreateSale(nil))
			w.stripe.PlanRefunds(firstStatus)
			w.refund(id, nil).Expect(http.StatusOK)
			w.sweepUntilSettled(id)
			w.stripe.EndRefund(w.stripe.Refunds()[0].ID, fakestripe.Failed)
			w.deliverNotices()

			refund := w.sweepUntilSettled(id).Refunds[0]
			assert.Equal(t, seckill.RefundFailed, refund.Status)
			assert.Equal(t, fakestripe.FailureReason, refund.FailureReason)
			stacktest.Eventually(t, "the alarm is raised", func() bool { return strings.Contains(log.String(), `"ProviderFailures":1`) })

			stacktest.AssertProblem(t, w.refund(id, fields{"method": "cheque"}), http.StatusUnprocessableEntity, "invalid", "method")
			assert.Equal(t, seckill.StatusRefunded, stacktest.Read[seckill.Order](w.refund(id, fields{"method": "Balance"})).Status)
			assert.EqualValues(t, salePrice, balanceOf(w.Buyer("ann")))
			assert.Len(t, w.stripe.Refunds(), 1, "the card is not tried again")
			assert.EqualValues(t, salePrice, w.stripe.Kept(session))
			assert.Empty(t, w.auditMoney().Problems)
		})
	}
}

func TestAReplayed500NeitherStallsNorDoublesARefund(t *testing.T) {
	for name, tookEffect := range map[string]bool{"before the refund was made": false, "after it was made": true} {
		t.Run(name, func(t *testing.T) {
			w := startWithStripe(t)
			id, session := w.paidByCard("ann", w.CreateSale(nil))
			w.stripe.FailNextCall(fakestripe.CreateRefund, tookEffect)
			w.refund(id, fields{"amount": 1000}).Expect(http.StatusOK)
			assert.EqualValues(t, 1000, w.sweepUntilSettled(id).Refunded())
			calls, _ := w.stripe.Calls(fakestripe.CreateRefund)
			assert.LessOrEqual(t, calls, 3, "the first key is tried twice, and then a new one")
			assert.EqualValues(t, salePrice-1000, w.stripe.Kept(session))
		})
	}
}
