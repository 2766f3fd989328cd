package repair_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/seckill"
)

func (w *world) requireRepairs(sale string, want seckill.SaleRepairs) {
	w.t.Helper()
	want.SaleID = seckill.SaleID(sale)
	report := w.reconcile()
	require.Equal(w.t, []seckill.SaleRepairs{want}, report.Repaired)
	require.Equal(w.t, want.Total(), report.Repairs)
	w.settle(sale)
	require.Zero(w.t, w.reconcile().Repairs, "a second run finds nothing")
}

func TestReconcileResendsAStrandedHold(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"limitPerBuyer": 2})
	ann := w.Buyer("ann").WithKey("k")
	w.cutSQS("BuyFunction")
	ann.Buy(sale, fields{"quantity": 2, "metadata": fields{"note": "two  spaces\nand a line"}}).Expect(http.StatusServiceUnavailable)
	assert.Zero(t, w.reconcile().Repairs, "a young hold may still be in the queue")

	// Redis's clock cannot be moved, so the hold's time of sending is.
	id, client := string(seckill.NewOrderID(seckill.SaleID(sale), "ann", "k")), w.redis()
	hold := strings.SplitN(client.HGet(t.Context(), w.gateKey(sale), id).Val(), " ", 6)
	hold[4] = "1"
	require.NoError(t, client.HSet(t.Context(), w.gateKey(sale), id, strings.Join(hold, " ")).Err())
	w.requireRepairs(sale, seckill.SaleRepairs{Resent: 1})
	order := w.awaitStatus(ann, id, seckill.StatusPendingPayment)
	assert.EqualValues(t, 2, order.Quantity)
	assert.Equal(t, "two  spaces\nand a line", order.Metadata["note"])
}

func TestReconcileFindsTwoErrorsThatCancel(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(nil)
	w.Pause("ApplyFunction")
	first := w.order(w.Buyer("ann"), sale)
	w.settle(sale)
	rollBack := w.snapshotGate(sale)
	w.order(w.Buyer("bob"), sale)
	w.settle(sale)
	w.cancelUnheard("ann", first)
	rollBack()
	w.clock.advance(pastGrace)

	audit := w.audit(sale)
	require.Equal(t, audit.Available, audit.GateAvailable, "the totals agree")
	w.requireRepairs(sale, seckill.SaleRepairs{Holds: 2})
	assertProblem(t, w.Buyer("bob").Buy(sale, nil), http.StatusConflict, "limit_reached")
	w.order(w.Buyer("ann"), sale)
}

func TestReconcileExpiresAnOrderWhoseTimerNeverFired(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"stock": 2})
	ann, bob := w.Buyer("ann"), w.Buyer("bob")
	overdue := w.order(ann, sale)
	w.clock.advance(20 * time.Minute)
	punctual := w.order(bob, sale)
	assert.False(t, w.reconcile().Overdue)
	w.clock.advance(15 * time.Minute)
	assert.True(t, w.reconcile().Overdue)
	w.awaitStatus(ann, overdue, seckill.StatusExpired)
	assert.EqualValues(t, 1, w.settle(sale).Available)
	assert.Equal(t, "pending_payment", bob.Get("/api/orders/"+punctual).Text("status"))
	assert.Zero(t, w.reconcile().Repairs)
}

func TestReconcileDropsHoldsThatTheLedgerLacks(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"stock": 2})
	ann := w.Buyer("ann").WithKey("k")
	id := w.order(ann, sale)
	w.settle(sale)
	w.addPhantomHold(sale)
	w.requireRepairs(sale, seckill.SaleRepairs{Rebuilds: 1})
	w.requireOrders(sale, []string{id, w.accept(w.Buyer("bob"), sale)})
	assert.Equal(t, id, w.accept(ann, sale))
}

func TestReconcileReplaysALostSaleBeforeItStarts(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"startsAt": fromNow(30 * time.Minute)})
	w.flushGate()
	w.clock.advance(pastGrace)
	w.requireRepairs(sale, seckill.SaleRepairs{Rebuilds: 1})
	assertProblem(t, w.Buyer("ann").Buy(sale, nil), http.StatusConflict, "not_started")
}

func TestReconcileClearsAFinishedSaleAndVisitsItNoMore(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"paymentWindowSeconds": 7 * 24 * 3600})
	w.CreateSale(fields{"endsAt": fromNow(100 * time.Hour)})
	ann := w.Buyer("ann").WithKey("k")
	id := w.order(ann, sale)
	w.settle(sale)
	w.clock.advance(24 * time.Hour)
	assert.Zero(t, w.reconcile().Cleared, "winners may retry for a day after the end")

	w.clock.advance(2 * time.Hour)
	first, second := w.reconcile(), w.reconcile()
	assert.Equal(t, []int{2, 1, 0}, []int{first.Sales, first.Cleared, first.Repairs})
	assert.Equal(t, []int{1, 0, 0}, []int{second.Sales, second.Cleared, second.Repairs})
	assert.Empty(t, w.redis().HKeys(t.Context(), w.gateKey(sale)).Val())
	assertProblem(t, ann.Buy(sale, nil), http.StatusConflict, "ended")
	assert.Equal(t, "ended", ann.Get("/api/sales/"+sale).Text("phase"))
	assert.Equal(t, "pending_payment", ann.Get("/api/orders/"+id).Text("status"))
	assert.True(t, w.audit(sale).OK)

	w.flushGate()
	eventually(t, "the tombstone is back", func() bool { return ann.Buy(sale, nil).Code() == "ended" })
}

func TestReportsAreListedNewestFirst(t *testing.T) {
	w := start(t)
	w.CreateSale(nil)
	first := w.reconcile()
	w.clock.advance(time.Minute)
	_, err := w.Invoke(t.Context(), "ReconcileFunction", nil)
	require.NoError(t, err)
	w.clock.advance(time.Minute)
	last := w.reconcile()
	reports := listAll[seckill.Report](w.Admin(), "/api/admin/reconcile?limit=2")
	require.Len(t, reports, 3)
	assert.Equal(t, []seckill.Report{last, first}, []seckill.Report{reports[0], reports[2]})
	assert.Equal(t, 1, reports[1].Sales)
}
