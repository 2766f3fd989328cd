package scenario

import (
	"encoding/json"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/seckill"
)

func TestTurnsFollowTheDrawAndThenTheOrderOfArrival(t *testing.T) {
	w := start(t, stacktest.Racing())
	r, sale := w.receiver(http.StatusOK), w.queueSale(fields{"stock": 2})
	crowd := w.gather(sale, 4)
	stacktest.AssertProblem(t, crowd[0].Buy(sale, nil), http.StatusForbidden, "not_your_turn", "not been called")

	turn := w.closeEntries(sale)
	assert.Equal(t, crowd[1].ticket, turn.UpTo)
	for i, name := range []string{"zoe", "amy", "max"} {
		late := w.join(name, sale)
		assert.Equal(t, seckill.Position{State: seckill.PositionWaiting, Ahead: int64(2 + i), Ticket: late.ticket}, late.position(sale))
	}
	assert.Equal(t, seckill.Position{State: seckill.PositionCalled, Ticket: crowd[0].ticket, EndsAt: turn.EndsAt}, crowd[0].position(sale))
	assert.Equal(t, crowd[3].position(sale), stacktest.Read[seckill.Position](w.Buyer(crowd[3].name).Get("/api/sales/"+sale+"/place")))
	stacktest.AssertProblem(t, crowd[2].Buy(sale, nil), http.StatusForbidden, "not_your_turn")

	var started struct {
		ID     string
		Turn   seckill.Serving
		Buyers []string
	}
	require.NoError(t, json.Unmarshal(r.await(seckill.EventTurnStarted, 1)[0].Data, &started))
	assert.Equal(t, []any{sale, turn, []string{crowd[0].name, crowd[1].name}}, []any{started.ID, started.Turn, started.Buyers})
	assert.Len(t, stacktest.ListAll[seckill.Entrant](w.Admin(), stacktest.AdminSale(sale)+"/line?upTo="+string(turn.UpTo)), 2)

	w.PlaceOrder(crowd[1].Client, sale, nil)
	w.Clock.Advance(turnTime)
	turn = w.awaitTurn(sale, 2)
	assert.Equal(t, []seckill.Ticket{crowd[1].ticket, crowd[2].ticket}, []seckill.Ticket{turn.After, turn.UpTo})
	stacktest.AssertProblem(t, crowd[0].Buy(sale, nil), http.StatusForbidden, "not_your_turn", "over")
	w.PlaceOrder(crowd[2].Client, sale, nil)
}

func TestAReturnedUnitGoesToTheNextInLineInTheMiddleOfATurn(t *testing.T) {
	w := start(t, stacktest.Racing())
	sale := w.queueSale(fields{"stock": 2})
	crowd := w.gather(sale, 4)
	w.closeEntries(sale)
	w.CancelOrder(crowd[0].Client, w.PlaceOrder(crowd[0].Client, sale, nil))

	// Nothing reads the sale, so only the release can start this turn.
	stacktest.Eventually(t, "the next is called", func() bool {
		line, err := w.Ledger().Line(t.Context(), seckill.SaleID(sale))
		return err == nil && line.Called == crowd[2].ticket
	})
	stacktest.AssertProblem(t, crowd[3].Buy(sale, nil), http.StatusForbidden, "not_your_turn")
	w.PlaceOrderOnceOnSale(crowd[2].Client, sale)
	w.PlaceOrder(crowd[1].Client, sale, nil)
}

func TestAnEmptyLineIsOpenUntilItsUnitsAreGone(t *testing.T) {
	w := start(t, stacktest.Racing())
	sale := w.queueSale(fields{"stock": 3})
	absent := w.join("absent", sale)
	assert.False(t, w.closeEntries(sale).Open, "a unit is kept for whoever is called")
	w.Clock.Advance(turnTime)
	require.True(t, w.checkedTurn(sale).Open)

	stacktest.AssertProblem(t, w.Buyer("stranger").Buy(sale, nil), http.StatusForbidden, "pass_required")
	w.PlaceOrder(absent.Client, sale, nil)
	w.PlaceOrder(w.join("ann", sale).Client, sale, nil)
	require.True(t, w.checkedTurn(sale).Open)
	bob := w.join("bob", sale)
	last := w.PlaceOrder(bob.Client, sale, nil)
	require.False(t, w.checkedTurn(sale).Open)

	next, behind := w.join("next", sale), w.join("behind", sale)
	w.Restock(sale, 1).Expect(http.StatusOK)
	stacktest.AssertProblem(t, behind.Buy(sale, nil), http.StatusForbidden, "not_your_turn")
	w.PlaceOrder(next.Client, sale, nil)
	w.CancelOrder(bob.Client, last)
	w.PlaceOrderOnceOnSale(behind.Client, sale)
}

func TestTenUnitsSellWithinTenTurnsThoughTheFirst900NeverCome(t *testing.T) {
	w := start(t, stacktest.Racing())
	sale := w.queueSale(fields{"stock": 10})
	crowd := w.gather(sale, 1000)
	turn := w.closeEntries(sale)
	for ; turn.UpTo < crowd[909].ticket; turn = w.awaitTurn(sale, turn.Number+1) {
		require.Less(t, turn.Number, int64(10))
		w.Clock.Advance(turnTime)
	}
	for _, comer := range crowd[900:910] {
		w.Win(comer.Client, sale, nil)
	}
	assert.EqualValues(t, 10, w.Settle(sale).Held)
	assert.EqualValues(t, 7, turn.Number)
}

func TestTheLineMovesWhenAWholeCohortLeavesAndItsCountFallsToZero(t *testing.T) {
	w := start(t, stacktest.Racing())
	sale := w.queueSale(fields{"stock": 2})
	crowd := w.gather(sale, 7)
	last := crowd[6]
	w.awaitPosition(last, sale, seckill.PositionWaiting, 6)
	w.Clock.Advance(entryTime)
	w.awaitPosition(last, sale, seckill.PositionWaiting, 4)
	w.Clock.Advance(turnTime)
	w.awaitPosition(last, sale, seckill.PositionWaiting, 0)
	w.awaitPosition(crowd[0], sale, seckill.PositionMissed, 0)

	// With nobody left to read the sale, reconcile moves the line.
	w.Clock.Advance(turnTime)
	w.Reconcile()
	w.PlaceOrder(last.Client, sale, nil)
}

func TestNobodyIsCalledAfterTheEnd(t *testing.T) {
	w := start(t, stacktest.Racing())
	r, sale := w.receiver(http.StatusOK), w.queueSale(fields{"stock": 1, "paymentWindowSeconds": 86400})
	crowd := w.gather(sale, 3)
	w.closeEntries(sale)
	id := w.PlaceOrder(crowd[0].Client, sale, nil)
	w.Clock.Advance(12 * time.Hour)
	w.CancelOrder(crowd[0].Client, id)
	w.Settle(sale)
	w.Reconcile()

	assert.Equal(t, seckill.Serving{Number: 1, After: crowd[0].ticket, UpTo: crowd[0].ticket}, w.checkedTurn(sale))
	w.awaitPosition(crowd[2], sale, seckill.PositionMissed, 0)
	r.await(seckill.EventSaleEnded, 1)
	r.await(seckill.EventTurnStarted, 1)

	w.Clock.Advance(seckill.RetryWindow)
	w.Reconcile()
	assert.Empty(t, w.RedisClient().HKeys(t.Context(), w.GateKey(sale)).Val(), "the line leaves the gate with its last sale")
}

func TestNobodyMissesATurnInWhichTheyCouldNotBuy(t *testing.T) {
	for name, interrupt := range map[string]func(w *world, sale string) (resume func()){
		"a pause": func(w *world, sale string) func() {
			w.EditSale(sale, fields{"paused": true})
			return func() { w.EditSale(sale, fields{"paused": false}) }
		},
		"Redis loses everything": func(w *world, _ string) func() {
			w.FlushGate()
			return func() {}
		},
		"Redis is down": func(w *world, _ string) func() {
			w.Links.Redis.Store(stacktest.RedisDown)
			w.Admin().Post("/api/admin/reconcile", nil).Expect(http.StatusOK)
			return func() { w.Links.Redis.Store(stacktest.RedisUp) }
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := start(t, stacktest.Racing())
			sale := w.queueSale(fields{"stock": 1})
			crowd := w.gather(sale, 3)
			w.closeEntries(sale)
			w.Settle(sale)
			// So that no check is under way while the clock jumps.
			w.Pause("ApplyFunction")
			resume := interrupt(w, sale)
			w.Clock.Advance(3 * turnTime)
			late := w.join("late", sale)
			assert.Equal(t, crowd[2].ticket, w.join(crowd[2].name, sale).ticket)
			assert.Equal(t, seckill.PositionCalled, crowd[0].position(sale).State)
			resume()
			w.Resume("ApplyFunction")

			w.PlaceOrderOnceOnSale(crowd[0].Client, sale)
			for i, waiting := range []entrant{crowd[1], crowd[2], late} {
				w.awaitPosition(waiting, sale, seckill.PositionWaiting, int64(i))
			}
		})
	}
}

func TestAGateThatRollsBackCallsNobodyTwice(t *testing.T) {
	w := start(t, stacktest.Racing())
	sale := w.queueSale(fields{"stock": 1})
	crowd := w.gather(sale, 4)
	w.closeEntries(sale)
	rollBack := w.SnapshotGate(sale)
	w.Clock.Advance(turnTime)
	w.awaitTurn(sale, 2)
	rollBack()

	turn := w.checkedTurn(sale)
	assert.Equal(t, []any{int64(2), crowd[0].ticket, crowd[2].ticket}, []any{turn.Number, turn.After, turn.UpTo})
	w.PlaceOrder(crowd[2].Client, sale, nil)
}
