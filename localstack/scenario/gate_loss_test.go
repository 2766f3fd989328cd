package scenario

import (
	"encoding/json"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/gate"
	"seckill/shared/ledger"
	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

// pastGrace is longer than a change may be on its way to the gate without counting as lost.
const pastGrace = 30 * time.Second

func (w *world) gate() *gate.Gate {
	return gate.New(w.Host("AdminFunction"))
}

func (w *world) ledger() *ledger.Ledger {
	return ledgerOn(w.Host("AdminFunction"))
}

func (w *world) table() *dynamo.Table {
	return dynamo.NewTable(w.Host("AdminFunction"), w.Tables["LedgerTable"].Name)
}

// cancelUnheard cancels an order, and loses the message that would tell the gate.
func (w *world) cancelUnheard(buyer, id string) {
	w.t.Helper()
	defer w.links.cutSQS("OrdersFunction")()
	w.cancel(w.Buyer(buyer), id)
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
