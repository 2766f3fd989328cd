package scenario

import (
	"encoding/json"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

// pastGrace is longer than a change may be on its way to the gate without counting as lost.
const pastGrace = 30 * time.Second

func (w *world) table() *dynamo.Table {
	return dynamo.NewTable(w.Host("AdminFunction"), w.Tables["LedgerTable"].Name)
}

func TestAFlushedGateIsClosedUntilItIsRebuiltAndRetriesKeepTheirIDs(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"stock": 2})
	ann, bob := w.Buyer("ann").WithKey("k"), w.Buyer("bob").WithKey("k")
	held, cancelled := w.PlaceOrder(ann, sale, nil), w.PlaceOrder(bob, sale, nil)
	w.CancelOrder(bob, cancelled)
	w.Settle(sale)
	w.Pause("ApplyFunction")
	w.FlushGate()
	stacktest.AssertProblem(t, w.Buyer("cy").Buy(sale, nil), http.StatusServiceUnavailable, "unavailable")
	assert.EqualValues(t, 1, stacktest.Read[seckill.Standing](ann.Get("/api/sales/"+sale)).Available)

	w.Resume("ApplyFunction")
	w.PlaceOrderOnceOnSale(w.Buyer("cy"), sale)
	assert.Equal(t, held, w.Win(ann, sale, nil))
	assert.Equal(t, cancelled, w.Win(bob, sale, nil))
	stacktest.AssertProblem(t, w.Buyer("ann").Buy(sale, nil), http.StatusConflict, "limit_reached")
	stacktest.AssertProblem(t, w.Buyer("dee").Buy(sale, nil), http.StatusConflict, "sold_out")
	assert.EqualValues(t, 2, w.Settle(sale).Held)
}

func TestTheLoserOfTheLastUnitKeepsNoOrderWhenTheGateRollsBack(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"stock": 1})
	ann, bob := w.Buyer("ann").WithKey("k"), w.Buyer("bob").WithKey("k")
	w.Pause("ApplyFunction")
	rollBack := w.SnapshotGate(sale)
	won := w.PlaceOrder(ann, sale, nil)
	w.Settle(sale)
	rollBack()
	w.Clock.Advance(time.Minute) // buy forgets ann's win, and so cannot tell that the gate went back.
	lost := w.Win(bob, sale, nil)
	rejected := w.AwaitStatus(bob, lost, seckill.StatusRejected)
	assert.Equal(t, seckill.CodeSoldOut, rejected.Reason)
	assert.Zero(t, rejected.PayBy)

	w.Resume("ApplyFunction") // The rejection has asked for a check.
	assert.EqualValues(t, 1, w.Settle(sale).Held)
	assert.Equal(t, won, w.Win(ann, sale, nil))
	assert.Equal(t, lost, w.Win(bob, sale, nil))
}

func TestAnInstanceThatHasSeenALaterTakeClosesAGateThatRolledBack(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"stock": 2})
	ann, bob := w.Buyer("ann").WithKey("k"), w.Buyer("bob").WithKey("k")
	w.Pause("ApplyFunction")
	rollBack := w.SnapshotGate(sale)
	won := w.PlaceOrder(ann, sale, nil)
	w.Settle(sale)
	rollBack()
	stacktest.AssertProblem(t, bob.Buy(sale, nil), http.StatusServiceUnavailable, "unavailable")
	w.Clock.Advance(time.Minute)
	stacktest.AssertProblem(t, bob.Buy(sale, nil), http.StatusServiceUnavailable, "unavailable")

	w.Resume("ApplyFunction")
	second := w.PlaceOrderOnceOnSale(bob, sale)
	stacktest.AssertProblem(t, w.Buyer("cy").Buy(sale, nil), http.StatusConflict, "sold_out")
	assert.Equal(t, won, w.Win(ann, sale, nil))
	w.RequireOrders(sale, []string{won, second})
}

// forgetNewCounts leaves a sale's state as the first release wrote it.
func (w *world) forgetNewCounts(sale string) {
	client, ctx := w.RedisClient(), w.t.Context()
	var counts fields
	require.NoError(w.t, json.Unmarshal([]byte(client.HGet(ctx, w.GateKey(sale), sale+":counts").Val()), &counts))
	for _, name := range []string{"takes", "stageSum", "apart"} {
		delete(counts, name)
	}
	text, err := json.Marshal(counts)
	require.NoError(w.t, err)
	require.NoError(w.t, client.HSet(ctx, w.GateKey(sale), sale+":counts", text).Err())
	require.NoError(w.t, w.Gate().Unregister(ctx, seckill.SaleID(sale)))
}

func TestGateStateOfTheFirstReleaseKeepsSellingWithNoRepair(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"stock": 2})
	ann := w.Buyer("ann").WithKey("k")
	first := w.PlaceOrder(ann, sale, nil)
	w.Settle(sale)
	w.forgetNewCounts(sale)
	w.Clock.Advance(time.Minute) // An upgrade's instances have seen nothing.

	assert.Zero(t, w.Reconcile().Repairs)
	assert.Equal(t, first, w.Win(ann, sale, nil))
	w.PlaceOrder(w.Buyer("bob"), sale, nil)
	w.CancelOrder(ann, first)
	w.PlaceOrderOnceOnSale(w.Buyer("cy"), sale)
	assert.EqualValues(t, 2, w.Settle(sale).Held)
	assert.Zero(t, w.Reconcile().Repairs)
}

func TestAFailedSendKeepsItsHoldForTheRetry(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"stock": 1})
	ann := w.Buyer("ann").WithKey("k")
	restore := w.Links.CutSQS("BuyFunction")
	stacktest.AssertProblem(t, ann.Buy(sale, nil), http.StatusServiceUnavailable, "unavailable", "Idempotency-Key")
	restore()
	stacktest.AssertProblem(t, w.Buyer("bob").Buy(sale, nil), http.StatusConflict, "sold_out")
	w.RequireOrders(sale, []string{w.Win(ann, sale, nil)})
}
