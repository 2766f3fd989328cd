package scenario

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/gate"
	"seckill/shared/repair"
	"seckill/shared/seckill"
)

// pastGrace is longer than a change may be on its way to the gate without counting as lost.
const pastGrace = 30 * time.Second

func (w *world) gate() *gate.Gate {
	return gate.New(w.Host("AdminFunction"))
}

// cancelUnheard cancels an order, and loses the message that would tell the gate.
func (w *world) cancelUnheard(buyer, id string) {
	w.t.Helper()
	defer w.links.cutSQS("OrdersFunction")()
	w.cancel(w.Buyer(buyer), id)
}

// addPhantomHold gives the gate a confirmed hold that the ledger never had.
func (w *world) addPhantomHold(sale string) {
	order := seckill.Order{ID: seckill.NewOrderID(seckill.SaleID(sale), "ghost", "k"), Buyer: "ghost", Quantity: 1, Status: seckill.StatusPendingPayment}
	_, err := w.gate().Apply(w.t.Context(), seckill.SaleID(sale), seckill.HoldsOf(order))
	require.NoError(w.t, err)
}

func (w *world) requireRepairs(sale string, want seckill.SaleRepairs) {
	w.t.Helper()
	want.SaleID = seckill.SaleID(sale)
	report := w.reconcile()
	require.Equal(w.t, []seckill.SaleRepairs{want}, report.Repaired)
	require.Equal(w.t, want.Total(), report.Repairs)
	w.settle(sale)
	require.Zero(w.t, w.reconcile().Repairs, "a second run finds nothing")
}

func TestAFlushedGateIsClosedUntilItIsRebuiltAndRetriesKeepTheirIDs(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"stock": 2})
	ann, bob := w.Buyer("ann").WithKey("k"), w.Buyer("bob").WithKey("k")
	held, cancelled := w.order(ann, sale, nil), w.order(bob, sale, nil)
	w.cancel(bob, cancelled)
	w.settle(sale)
	w.Pause("ApplyFunction")
	w.flushGate()
	assertProblem(t, w.Buyer("cy").Buy(sale, nil), http.StatusServiceUnavailable, "unavailable")
	assert.EqualValues(t, 1, read[seckill.Standing](ann.Get("/api/sales/"+sale)).Available)

	w.Resume("ApplyFunction")
	w.orderOnceOnSale(w.Buyer("cy"), sale)
	assert.Equal(t, held, w.accept(ann, sale, nil))
	assert.Equal(t, cancelled, w.accept(bob, sale, nil))
	assertProblem(t, w.Buyer("ann").Buy(sale, nil), http.StatusConflict, "limit_reached")
	assertProblem(t, w.Buyer("dee").Buy(sale, nil), http.StatusConflict, "sold_out")
	assert.EqualValues(t, 2, w.settle(sale).Held)
}

func TestTheLoserOfTheLastUnitKeepsNoOrderWhenTheGateRollsBack(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"stock": 1})
	ann, bob := w.Buyer("ann").WithKey("k"), w.Buyer("bob").WithKey("k")
	w.Pause("ApplyFunction")
	rollBack := w.snapshotGate(sale)
	won := w.order(ann, sale, nil)
	w.settle(sale)
	rollBack()
	w.clock.advance(time.Minute) // buy forgets ann's win, and so cannot tell that the gate went back.
	lost := w.accept(bob, sale, nil)
	rejected := w.awaitStatus(bob, lost, seckill.StatusRejected)
	assert.Equal(t, seckill.CodeSoldOut, rejected.Reason)
	assert.Zero(t, rejected.PayBy)

	w.Resume("ApplyFunction") // The rejection has asked for a check.
	assert.EqualValues(t, 1, w.settle(sale).Held)
	assert.Equal(t, won, w.accept(ann, sale, nil))
	assert.Equal(t, lost, w.accept(bob, sale, nil))
}

func TestAnInstanceThatHasSeenALaterTakeClosesAGateThatRolledBack(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"stock": 2})
	ann, bob := w.Buyer("ann").WithKey("k"), w.Buyer("bob").WithKey("k")
	w.Pause("ApplyFunction")
	rollBack := w.snapshotGate(sale)
	won := w.order(ann, sale, nil)
	w.settle(sale)
	rollBack()
	assertProblem(t, bob.Buy(sale, nil), http.StatusServiceUnavailable, "unavailable")
	w.clock.advance(time.Minute)
	assertProblem(t, bob.Buy(sale, nil), http.StatusServiceUnavailable, "unavailable")

	w.Resume("ApplyFunction")
	second := w.orderOnceOnSale(bob, sale)
	assertProblem(t, w.Buyer("cy").Buy(sale, nil), http.StatusConflict, "sold_out")
	assert.Equal(t, won, w.accept(ann, sale, nil))
	w.requireOrders(sale, []string{won, second})
}

// forgetNewCounts leaves a sale's state as the first release wrote it.
func (w *world) forgetNewCounts(sale string) {
	client, ctx := w.redis(), w.t.Context()
	var counts fields
	require.NoError(w.t, json.Unmarshal([]byte(client.HGet(ctx, w.gateKey(sale), sale+":counts").Val()), &counts))
	for _, name := range []string{"takes", "stageSum", "apart"} {
		delete(counts, name)
	}
	text, err := json.Marshal(counts)
	require.NoError(w.t, err)
	require.NoError(w.t, client.HSet(ctx, w.gateKey(sale), sale+":counts", text).Err())
	require.NoError(w.t, w.gate().Unregister(ctx, seckill.SaleID(sale)))
}

func TestGateStateOfTheFirstReleaseKeepsSellingWithNoRepair(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"stock": 2})
	ann := w.Buyer("ann").WithKey("k")
	first := w.order(ann, sale, nil)
	w.settle(sale)
	w.forgetNewCounts(sale)
	w.clock.advance(time.Minute) // An upgrade's instances have seen nothing.

	assert.Zero(t, w.reconcile().Repairs)
	assert.Equal(t, first, w.accept(ann, sale, nil))
	w.order(w.Buyer("bob"), sale, nil)
	w.cancel(ann, first)
	w.orderOnceOnSale(w.Buyer("cy"), sale)
	assert.EqualValues(t, 2, w.settle(sale).Held)
	assert.Zero(t, w.reconcile().Repairs)
}

func TestACheckRepairsALostRelease(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"stock": 1})
	w.cancelUnheard("ann", w.order(w.Buyer("ann"), sale, nil))
	w.orderOnceOnSale(w.Buyer("bob"), sale)
	assert.Empty(t, listAll[seckill.Report](w.Admin(), "/api/admin/reconcile"))
}

func TestACheckRepairsOldSettings(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"stock": 0, "paused": true})
	rollBack := w.snapshotGate(sale)
	w.edit(sale, fields{"paused": false})
	w.restock(sale, 1).Expect(http.StatusOK)
	rollBack()
	w.orderOnceOnSale(w.Buyer("ann"), sale)
	assert.Empty(t, listAll[seckill.Report](w.Admin(), "/api/admin/reconcile"))
}

func TestAFailedSendKeepsItsHoldForTheRetry(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"stock": 1})
	ann := w.Buyer("ann").WithKey("k")
	restore := w.links.cutSQS("BuyFunction")
	assertProblem(t, ann.Buy(sale, nil), http.StatusServiceUnavailable, "unavailable", "Idempotency-Key")
	restore()
	assertProblem(t, w.Buyer("bob").Buy(sale, nil), http.StatusConflict, "sold_out")
	w.requireOrders(sale, []string{w.accept(ann, sale, nil)})
}

func TestReconcileResendsAStrandedHold(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"limitPerBuyer": 2})
	ann := w.Buyer("ann").WithKey("k")
	w.links.cutSQS("BuyFunction")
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
	first := w.order(w.Buyer("ann"), sale, nil)
	w.settle(sale)
	rollBack := w.snapshotGate(sale)
	w.order(w.Buyer("bob"), sale, nil)
	w.settle(sale)
	w.cancelUnheard("ann", first)
	rollBack()
	w.clock.advance(pastGrace)

	audit := w.audit(sale)
	require.Equal(t, audit.Available, audit.GateAvailable, "the totals agree")
	w.requireRepairs(sale, seckill.SaleRepairs{Holds: 2})
	assertProblem(t, w.Buyer("bob").Buy(sale, nil), http.StatusConflict, "limit_reached")
	w.order(w.Buyer("ann"), sale, nil)
}

func TestReconcileExpiresAnOrderWhoseTimerNeverFired(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"stock": 2})
	ann, bob := w.Buyer("ann"), w.Buyer("bob")
	overdue := w.order(ann, sale, nil)
	w.clock.advance(20 * time.Minute)
	punctual := w.order(bob, sale, nil)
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
	id := w.order(ann, sale, nil)
	w.settle(sale)
	w.addPhantomHold(sale)
	w.requireRepairs(sale, seckill.SaleRepairs{Rebuilds: 1})
	w.requireOrders(sale, []string{id, w.accept(w.Buyer("bob"), sale, nil)})
	assert.Equal(t, id, w.accept(ann, sale, nil))
}

func TestReconcileWarmsALostSaleBeforeItStarts(t *testing.T) {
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
	id := w.order(ann, sale, nil)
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

func TestWarmRebuildsALostSale(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(nil)
	w.Pause("ApplyFunction")
	w.order(w.Buyer("ann"), sale, nil)
	w.settle(sale)
	w.flushGate()
	w.clock.advance(pastGrace)
	progress := read[repair.Progress](w.Admin().Post(adminSale(sale)+"/warm", nil))
	assert.Equal(t, repair.Progress{SaleRepairs: seckill.SaleRepairs{SaleID: seckill.SaleID(sale), Rebuilds: 1, Holds: 1}}, progress)
	assertProblem(t, w.Buyer("ann").Buy(sale, nil), http.StatusConflict, "limit_reached")
}
