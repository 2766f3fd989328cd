package repair_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/seckill"
)

func (w *world) requireRepairs(sale string, want seckill.SaleRepairs) {
	w.t.Helper()
	want.SaleID = seckill.SaleID(sale)
	report := w.Reconcile()
	require.Equal(w.t, []seckill.SaleRepairs{want}, report.Repaired)
	require.Equal(w.t, want.Total(), report.Repairs)
	w.Settle(sale)
	require.Zero(w.t, w.Reconcile().Repairs, "a second run finds nothing")
}

func TestReconcileResendsAStrandedHold(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"limitPerBuyer": 2})
	ann := w.Buyer("ann").WithKey("k")
	w.Links.CutSQS("BuyFunction")
	ann.Buy(sale, fields{"quantity": 2, "metadata": fields{"note": "two  spaces\nand a line"}}).Expect(http.StatusServiceUnavailable)
	assert.Zero(t, w.Reconcile().Repairs, "a young hold may still be in the queue")

	// Redis's clock cannot be moved, so the hold's time of sending is.
	id, client := string(seckill.NewOrderID(seckill.SaleID(sale), "ann", "k")), w.RedisClient()
	hold := strings.SplitN(client.HGet(t.Context(), w.GateKey(sale), id).Val(), " ", 6)
	hold[4] = "1"
	require.NoError(t, client.HSet(t.Context(), w.GateKey(sale), id, strings.Join(hold, " ")).Err())
	w.requireRepairs(sale, seckill.SaleRepairs{Resent: 1})
	order := w.AwaitStatus(ann, id, seckill.StatusPendingPayment)
	assert.EqualValues(t, 2, order.Quantity)
	assert.Equal(t, "two  spaces\nand a line", order.Metadata["note"])
}

func TestReconcileFindsTwoErrorsThatCancel(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(nil)
	w.Pause("ApplyFunction")
	first := w.PlaceOrder(w.Buyer("ann"), sale, nil)
	w.Settle(sale)
	rollBack := w.SnapshotGate(sale)
	w.PlaceOrder(w.Buyer("bob"), sale, nil)
	w.Settle(sale)
	w.CancelUnheard("ann", first)
	rollBack()
	w.Clock.Advance(pastGrace)

	audit := w.Audit(sale)
	require.Equal(t, audit.Available, audit.GateAvailable, "the totals agree")
	w.requireRepairs(sale, seckill.SaleRepairs{Holds: 2})
	stacktest.AssertProblem(t, w.Buyer("bob").Buy(sale, nil), http.StatusConflict, "limit_reached")
	w.PlaceOrder(w.Buyer("ann"), sale, nil)
}

func TestReconcileExpiresAnOrderWhoseTimerNeverFired(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"stock": 2})
	ann, bob := w.Buyer("ann"), w.Buyer("bob")
	overdue := w.PlaceOrder(ann, sale, nil)
	w.Clock.Advance(20 * time.Minute)
	punctual := w.PlaceOrder(bob, sale, nil)
	assert.False(t, w.Reconcile().Overdue)
	w.Clock.Advance(15 * time.Minute)
	assert.True(t, w.Reconcile().Overdue)
	w.AwaitStatus(ann, overdue, seckill.StatusExpired)
	assert.EqualValues(t, 1, w.Settle(sale).Available)
	assert.Equal(t, "pending_payment", bob.Get("/api/orders/"+punctual).Text("status"))
	assert.Zero(t, w.Reconcile().Repairs)
}

func TestReconcileDropsHoldsThatTheLedgerLacks(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"stock": 2})
	ann := w.Buyer("ann").WithKey("k")
	id := w.PlaceOrder(ann, sale, nil)
	w.Settle(sale)
	w.AddPhantomHold(sale)
	w.requireRepairs(sale, seckill.SaleRepairs{Rebuilds: 1})
	w.RequireOrders(sale, []string{id, w.Win(w.Buyer("bob"), sale, nil)})
	assert.Equal(t, id, w.Win(ann, sale, nil))
}

func TestReconcileReplaysALostSaleBeforeItStarts(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"startsAt": stacktest.FromNow(30 * time.Minute)})
	w.FlushGate()
	w.Clock.Advance(pastGrace)
	w.requireRepairs(sale, seckill.SaleRepairs{Rebuilds: 1})
	stacktest.AssertProblem(t, w.Buyer("ann").Buy(sale, nil), http.StatusConflict, "not_started")
}

func TestReconcileClearsAFinishedSaleAndVisitsItNoMore(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"paymentWindowSeconds": 7 * 24 * 3600})
	w.CreateSale(fields{"endsAt": stacktest.FromNow(100 * time.Hour)})
	ann := w.Buyer("ann").WithKey("k")
	id := w.PlaceOrder(ann, sale, nil)
	w.Settle(sale)
	w.Clock.Advance(24 * time.Hour)
	assert.Zero(t, w.Reconcile().Cleared, "winners may retry for a day after the end")

	w.Clock.Advance(2 * time.Hour)
	first, second := w.Reconcile(), w.Reconcile()
	assert.Equal(t, []int{2, 1, 0}, []int{first.Sales, first.Cleared, first.Repairs})
	assert.Equal(t, []int{1, 0, 0}, []int{second.Sales, second.Cleared, second.Repairs})
	assert.Empty(t, w.RedisClient().HKeys(t.Context(), w.GateKey(sale)).Val())
	stacktest.AssertProblem(t, ann.Buy(sale, nil), http.StatusConflict, "ended")
	assert.Equal(t, "ended", ann.Get("/api/sales/"+sale).Text("phase"))
	assert.Equal(t, "pending_payment", ann.Get("/api/orders/"+id).Text("status"))
	assert.True(t, w.Audit(sale).OK)

	w.FlushGate()
	stacktest.Eventually(t, "the tombstone is back", func() bool { return ann.Buy(sale, nil).Code() == "ended" })
}

func TestReportsAreListedNewestFirst(t *testing.T) {
	w := start(t)
	w.CreateSale(nil)
	first := w.Reconcile()
	w.Clock.Advance(time.Minute)
	_, err := w.Invoke(t.Context(), "ReconcileFunction", nil)
	require.NoError(t, err)
	w.Clock.Advance(time.Minute)
	last := w.Reconcile()
	reports := stacktest.ListAll[seckill.Report](w.Admin(), "/api/admin/reconcile?limit=2")
	require.Len(t, reports, 3)
	assert.Equal(t, []seckill.Report{last, first}, []seckill.Report{reports[0], reports[2]})
	assert.Equal(t, 1, reports[1].Sales)
}
