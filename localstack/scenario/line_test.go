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
	assertProblem(t, crowd[0].Buy(sale, nil), http.StatusForbidden, "not_your_turn", "not been called")

	turn := w.closeEntries(sale)
	assert.Equal(t, crowd[1].ticket, turn.UpTo)
	for i, name := range []string{"zoe", "amy", "max"} {
		late := w.join(name, sale)
		assert.Equal(t, seckill.Position{State: seckill.PositionWaiting, Ahead: int64(2 + i), Ticket: late.ticket}, late.position(sale))
	}
	assert.Equal(t, seckill.Position{State: seckill.PositionCalled, Ticket: crowd[0].ticket, EndsAt: turn.EndsAt}, crowd[0].position(sale))
	assert.Equal(t, crowd[3].position(sale), read[seckill.Position](w.Buyer(crowd[3].name).Get("/api/sales/"+sale+"/place")))
	assertProblem(t, crowd[2].Buy(sale, nil), http.StatusForbidden, "not_your_turn")

	var started struct {
		ID     string
		Turn   seckill.Serving
		Buyers []string
	}
	require.NoError(t, json.Unmarshal(r.await(seckill.EventTurnStarted, 1)[0].Data, &started))
	assert.Equal(t, []any{sale, turn, []string{crowd[0].name, crowd[1].name}}, []any{started.ID, started.Turn, started.Buyers})
	assert.Len(t, listAll[seckill.Entrant](w.Admin(), adminSale(sale)+"/line?upTo="+string(turn.UpTo)), 2)

	w.order(crowd[1].Client, sale, nil)
	w.clock.advance(turnTime)
	turn = w.awaitTurn(sale, 2)
	assert.Equal(t, []seckill.Ticket{crowd[1].ticket, crowd[2].ticket}, []seckill.Ticket{turn.After, turn.UpTo})
	assertProblem(t, crowd[0].Buy(sale, nil), http.StatusForbidden, "not_your_turn", "over")
	w.order(crowd[2].Client, sale, nil)
}

func TestAReturnedUnitGoesToTheNextInLineInTheMiddleOfATurn(t *testing.T) {
	w := start(t, stacktest.Racing())
	sale := w.queueSale(fields{"stock": 2})
	crowd := w.gather(sale, 4)
	w.closeEntries(sale)
	w.cancel(crowd[0].Client, w.order(crowd[0].Client, sale, nil))

	// Nothing reads the sale, so only the release can start this turn.
	eventually(t, "the next is called", func() bool {
		line, err := w.ledger().Line(t.Context(), seckill.SaleID(sale))
		return err == nil && line.Called == crowd[2].ticket
	})
	assertProblem(t, crowd[3].Buy(sale, nil), http.StatusForbidden, "not_your_turn")
	w.orderOnceOnSale(crowd[2].Client, sale)
	w.order(crowd[1].Client, sale, nil)
}

func TestAnEmptyLineIsOpenUntilItsUnitsAreGone(t *testing.T) {
	w := start(t, stacktest.Racing())
	sale := w.queueSale(fields{"stock": 3})
	absent := w.join("absent", sale)
	assert.False(t, w.closeEntries(sale).Open, "a unit is kept for whoever is called")
	w.clock.advance(turnTime)
	require.True(t, w.checkedTurn(sale).Open)

	assertProblem(t, w.Buyer("stranger").Buy(sale, nil), http.StatusForbidden, "pass_required")
	w.order(absent.Client, sale, nil)
	w.order(w.join("ann", sale).Client, sale, nil)
	require.True(t, w.checkedTurn(sale).Open)
	bob := w.join("bob", sale)
	last := w.order(bob.Client, sale, nil)
	require.False(t, w.checkedTurn(sale).Open)

	next, behind := w.join("next", sale), w.join("behind", sale)
	w.restock(sale, 1).Expect(http.StatusOK)
	assertProblem(t, behind.Buy(sale, nil), http.StatusForbidden, "not_your_turn")
	w.order(next.Client, sale, nil)
	w.cancel(bob.Client, last)
	w.orderOnceOnSale(behind.Client, sale)
}

func TestTenUnitsSellWithinTenTurnsThoughTheFirst900NeverCome(t *testing.T) {
	w := start(t, stacktest.Racing())
	sale := w.queueSale(fields{"stock": 10})
	crowd := w.gather(sale, 1000)
	turn := w.closeEntries(sale)
	for ; turn.UpTo < crowd[909].ticket; turn = w.awaitTurn(sale, turn.Number+1) {
		require.Less(t, turn.Number, int64(10))
		w.clock.advance(turnTime)
	}
	for _, comer := range crowd[900:910] {
		w.accept(comer.Client, sale, nil)
	}
	assert.EqualValues(t, 10, w.settle(sale).Held)
	assert.EqualValues(t, 7, turn.Number)
}

func TestTheLineMovesWhenAWholeCohortLeavesAndItsCountFallsToZero(t *testing.T) {
	w := start(t, stacktest.Racing())
	sale := w.queueSale(fields{"stock": 2})
	crowd := w.gather(sale, 7)
	last := crowd[6]
	w.awaitPosition(last, sale, seckill.PositionWaiting, 6)
	w.clock.advance(entryTime)
	w.awaitPosition(last, sale, seckill.PositionWaiting, 4)
	w.clock.advance(turnTime)
	w.awaitPosition(last, sale, seckill.PositionWaiting, 0)
	w.awaitPosition(crowd[0], sale, seckill.PositionMissed, 0)

	// With nobody left to read the sale, reconcile moves the line.
	w.clock.advance(turnTime)
	w.reconcile()
	w.order(last.Client, sale, nil)
}

func TestNobodyIsCalledAfterTheEnd(t *testing.T) {
	w := start(t, stacktest.Racing())
	r, sale := w.receiver(http.StatusOK), w.queueSale(fields{"stock": 1, "paymentWindowSeconds": 86400})
	crowd := w.gather(sale, 3)
	w.closeEntries(sale)
	id := w.order(crowd[0].Client, sale, nil)
	w.clock.advance(12 * time.Hour)
	w.cancel(crowd[0].Client, id)
	w.settle(sale)
	w.reconcile()

	assert.Equal(t, seckill.Serving{Number: 1, After: crowd[0].ticket, UpTo: crowd[0].ticket}, w.checkedTurn(sale))
	w.awaitPosition(crowd[2], sale, seckill.PositionMissed, 0)
	r.await(seckill.EventSaleEnded, 1)
	r.await(seckill.EventTurnStarted, 1)

	w.clock.advance(seckill.RetryWindow)
	w.reconcile()
	assert.Empty(t, w.redis().HKeys(t.Context(), w.gateKey(sale)).Val(), "the line leaves the gate with its last sale")
}

func TestNobodyMissesATurnInWhichTheyCouldNotBuy(t *testing.T) {
	for name, interrupt := range map[string]func(w *world, sale string) (resume func()){
		"a pause": func(w *world, sale string) func() {
			w.edit(sale, fields{"paused": true})
			return func() { w.edit(sale, fields{"paused": false}) }
		},
		"Redis loses everything": func(w *world, _ string) func() {
			w.flushGate()
			return func() {}
		},
		"Redis is down": func(w *world, _ string) func() {
			w.links.redis.Store(redisDown)
			w.Admin().Post("/api/admin/reconcile", nil).Expect(http.StatusOK)
			return func() { w.links.redis.Store(redisUp) }
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := start(t, stacktest.Racing())
			sale := w.queueSale(fields{"stock": 1})
			crowd := w.gather(sale, 3)
			w.closeEntries(sale)
			w.settle(sale)
			// So that no check is under way while the clock jumps.
			w.Pause("ApplyFunction")
			resume := interrupt(w, sale)
			w.clock.advance(3 * turnTime)
			late := w.join("late", sale)
			assert.Equal(t, crowd[2].ticket, w.join(crowd[2].name, sale).ticket)
			assert.Equal(t, seckill.PositionCalled, crowd[0].position(sale).State)
			resume()
			w.Resume("ApplyFunction")

			w.orderOnceOnSale(crowd[0].Client, sale)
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
	rollBack := w.snapshotGate(sale)
	w.clock.advance(turnTime)
	w.awaitTurn(sale, 2)
	rollBack()

	turn := w.checkedTurn(sale)
	assert.Equal(t, []any{int64(2), crowd[0].ticket, crowd[2].ticket}, []any{turn.Number, turn.After, turn.UpTo})
	w.order(crowd[2].Client, sale, nil)
}
