package scenario

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/fakestripe"
	"seckill/localstack/stacktest"
	"seckill/shared/platform/queue"
	"seckill/shared/seckill"
)

const topUps = "/api/account/top-ups"

func startWithTopUps(t *testing.T) stripeWorld {
	t.Helper()
	return startWithStripe(t, stacktest.Parameter("TopUps", "true"))
}

// topUp has a buyer pay a top-up on Stripe's page, and returns its session. The shop has not heard yet.
func (w stripeWorld) topUp(buyer stacktest.Client, amount int64) string {
	w.t.Helper()
	session := buyer.Post(topUps, fields{"amount": amount}).Expect(http.StatusCreated).Text("sessionId")
	require.True(w.t, w.stripe.Pay(session, "Ann Payer"))
	return session
}

func (w *world) annsAccount() seckill.Account {
	w.t.Helper()
	return stacktest.Read[seckill.Account](w.Admin().Get("/api/admin/accounts/ann"))
}

func TestTopUpsAreOffUnlessTurnedOn(t *testing.T) {
	w := startWithStripe(t)
	stacktest.AssertProblem(t, w.Buyer("ann").Post(topUps, fields{"amount": 1000}), http.StatusForbidden, "forbidden", "top-ups")
	assert.Empty(t, w.stripe.Sessions())
}

func TestATopUpIsCreditedOnceAndSpentWithoutStripe(t *testing.T) {
	for name, learn := range waysToLearn {
		t.Run(name, func(t *testing.T) {
			w := startWithTopUps(t)
			ann := w.Buyer("ann")
			stacktest.AssertProblem(t, ann.Post(topUps, fields{"amount": 49}), http.StatusUnprocessableEntity, "invalid", "amount", "minimum")
			session := w.topUp(ann.WithKey("k"), 10_000)
			assert.Equal(t, "https://checkout.example/"+session, ann.WithKey("k").Post(topUps, fields{"amount": 10_000}).Text("checkoutUrl"))
			stacktest.AssertProblem(t, ann.WithKey("k").Post(topUps, fields{"amount": 500}), http.StatusUnprocessableEntity, "idempotency_mismatch")
			assert.Empty(t, w.stripe.Sessions()[0].Countries(), "it ships nothing")
			assert.Zero(t, balanceOf(ann))

			learn(w)
			w.expire(queue.Sweep{Kind: queue.SweepEvents, Events: queue.EventsNow})
			entries := stacktest.ListAll[seckill.Entry](ann, "/api/account/entries")
			require.Len(t, entries, 1)
			assert.Equal(t, []any{seckill.EntryTopUp, int64(10_000), true}, []any{entries[0].Kind, entries[0].Balance, entries[0].Test})
			assert.Empty(t, stacktest.ListAll[seckill.TopUp](w.Buyer("bob"), topUps))

			w.stripe.SetHealth(fakestripe.Down)
			w.paidOrder(ann, w.CreateSale(nil))
			audit := w.auditMoney()
			assert.Empty(t, audit.Problems)
			assert.Equal(t, 1, audit.TopUps)
		})
	}
}

func TestARefundedTopUpIsTakenBackAsFarAsTheBalanceAllows(t *testing.T) {
	w := startWithTopUps(t)
	ann := w.Buyer("ann")
	session := w.topUp(ann, 15_000)
	w.deliverNotices()
	id := w.paidOrder(ann, w.CreateSale(nil))

	w.stripe.RefundInDashboard(session, 5000)
	w.deliverNotices()
	assert.EqualValues(t, 100, w.annsAccount().Balance)
	rest := w.stripe.RefundInDashboard(session, 10_000)
	w.deliverNotices()
	account := w.annsAccount()
	assert.Equal(t, []int64{0, salePrice}, []int64{account.Balance, account.Owed})
	owing := stacktest.ListAll[seckill.TopUp](w.Admin(), "/api/admin/top-ups?owing=true")
	require.Len(t, owing, 1)
	assert.Equal(t, "ann", owing[0].Buyer)
	assert.False(t, w.stored(id).Disputed(), "the merchant chose to refund")

	w.stripe.EndRefund(rest, fakestripe.Failed)
	w.deliverNotices()
	account = w.annsAccount()
	assert.Equal(t, []int64{100, 0}, []int64{account.Balance, account.Owed})
	assert.Empty(t, w.auditMoney().Problems)
}

func TestADisputedTopUpHoldsUnshippedBalanceOrdersUntilItIsWon(t *testing.T) {
	for name, learn := range waysToLearn {
		t.Run(name, func(t *testing.T) {
			w := startWithTopUps(t)
			ann, sale := w.Buyer("ann"), w.CreateSale(fields{"limitPerBuyer": 5})
			session := w.topUp(ann, 2*salePrice+200)
			learn(w)
			shipped, unshipped := w.paidOrder(ann, sale), w.paidOrder(ann, sale)
			w.fulfil(shipped).Expect(http.StatusOK)
			byCard, _ := w.paidByCard("ann", sale)
			hook := w.receiver(http.StatusOK)

			dispute := w.stripe.Dispute(session, 2*salePrice+200)
			learn(w)
			account := w.annsAccount()
			assert.Equal(t, []int64{0, 2 * salePrice}, []int64{account.Balance, account.Owed})
			later := w.paidOrder(w.funded("ann", salePrice), sale)
			hook.await(seckill.EventOrderDisputed, 2)
			for id, held := range map[string]bool{shipped: false, byCard: false, unshipped: true, later: true} {
				assert.Equal(t, held, w.stored(id).Disputed())
			}
			stacktest.AssertProblem(t, w.fulfil(unshipped), http.StatusConflict, "wrong_state", "disputed")

			w.stripe.EndDispute(dispute, fakestripe.Won)
			learn(w)
			account = w.annsAccount()
			assert.Equal(t, []int64{200, 0}, []int64{account.Balance, account.Owed})
			assert.Empty(t, account.Disputes)
			w.fulfil(unshipped).Expect(http.StatusOK)
			w.fulfil(later).Expect(http.StatusOK)
			assert.Empty(t, w.auditMoney().Problems)
		})
	}
}

func TestABuyerStartsABoundedNumberOfTopUps(t *testing.T) {
	w := startWithTopUps(t)
	ann := w.Buyer("ann")
	for range 20 {
		ann.Post(topUps, fields{"amount": 1000}).Expect(http.StatusCreated)
	}
	stacktest.AssertProblem(t, ann.Post(topUps, fields{"amount": 1000}), http.StatusConflict, "limit_reached", "20 top-ups")
	w.Clock.Advance(24 * time.Hour)
	ann.Post(topUps, fields{"amount": 1000}).Expect(http.StatusCreated)
	for _, item := range w.ledgerItems() {
		if strings.HasPrefix(item.Key().Partition, "topUp#") {
			assert.Positive(t, item.Number("discardAt"), "an unpaid top-up is not kept for ever")
		}
	}
}
