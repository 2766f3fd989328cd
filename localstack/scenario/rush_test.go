package scenario

import (
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/seckill"
)

// rush has each of a crowd try once.
func (w *world) rush(sale string, crowd int) []stacktest.Response {
	return together(crowd, func(i int) stacktest.Response {
		// On a busy machine a call can time out with its hold taken. A buyer then repeats it.
		for deadline := time.Now().Add(stacktest.Patience); ; {
			response := w.Buyer(buyerName(i)).WithKey("rush").Buy(sale, nil)
			if response.Status != http.StatusServiceUnavailable || time.Now().After(deadline) {
				return response
			}
			time.Sleep(100 * time.Millisecond)
		}
	})
}

func TestARushSellsExactlyTheStock(t *testing.T) {
	w := start(t, stacktest.Racing())
	sale := w.CreateSale(fields{"stock": 20})
	responses := w.rush(sale, 200)
	for _, response := range responses {
		if response.Status != http.StatusAccepted {
			stacktest.AssertProblem(t, response, http.StatusConflict, "sold_out")
		}
	}
	require.Len(t, acceptedIDs(responses), 20)
	w.RequireOrders(sale, acceptedIDs(responses))
}

func TestBuyersWhoClickTenTimesAtOnceGetOneOrderEach(t *testing.T) {
	const buyers, clicks = 300, 10
	w := start(t, stacktest.Racing())
	sale := w.CreateSale(fields{"stock": 2 * buyers})
	sameKey := func(buyer int) bool { return buyer%2 == 0 }
	responses := together(buyers, func(buyer int) []stacktest.Response {
		client := w.Buyer(buyerName(buyer))
		return together(clicks, func(click int) stacktest.Response {
			if sameKey(buyer) {
				click = 0
			}
			return client.WithKey(fmt.Sprint("click-", click)).Buy(sale, nil)
		})
	})
	var ids []string
	for buyer, own := range responses {
		require.Len(t, acceptedIDs(own), 1)
		ids = append(ids, acceptedIDs(own)...)
		for _, response := range own {
			if sameKey(buyer) || response.Status == http.StatusAccepted {
				response.Expect(http.StatusAccepted)
			} else {
				require.Equal(t, "limit_reached", response.Code(), "%s", response.Body)
			}
		}
	}
	w.RequireOrders(sale, ids)
}

func TestALimitOfOneHoldsOverAGroupHoweverRequestsRace(t *testing.T) {
	const buyers = 20
	w := start(t, stacktest.Racing())
	sizes := []string{
		w.CreateSale(fields{"group": "Runner", "label": "EU 41", "stock": buyers}),
		w.CreateSale(fields{"group": " runner ", "label": "EU 42", "stock": buyers}),
	}
	responses := together(2*buyers, func(i int) stacktest.Response { return w.Buyer(buyerName(i/2)).Buy(sizes[i%2], nil) })
	for buyer := range buyers {
		assert.Len(t, acceptedIDs(responses[2*buyer:2*buyer+2]), 1)
	}
	assert.EqualValues(t, buyers, w.Settle(sizes[0]).Held+w.Settle(sizes[1]).Held)
}

func TestStockChangedDuringARushStaysExact(t *testing.T) {
	w := start(t, stacktest.Racing())
	sale := w.CreateSale(fields{"stock": 150})
	var stock atomic.Int64
	stock.Store(150)
	var changes sync.WaitGroup
	for _, delta := range []int{+70, -40, +5, -60, +30, -150} {
		changes.Go(func() {
			if response := w.Restock(sale, delta); response.Status == http.StatusOK {
				stock.Add(int64(delta))
			} else {
				assert.Negative(t, delta)
				stacktest.AssertProblem(t, response, http.StatusConflict, "insufficient_stock")
			}
		})
	}
	ids := acceptedIDs(w.rush(sale, 200))
	changes.Wait()

	audit := w.Settle(sale)
	assert.Equal(t, stock.Load(), audit.Stock)
	assert.ElementsMatch(t, ids, idsOf(w.OrdersOf(sale)), "each winner has an order or a rejection")
	for i := range int(audit.Available) {
		stacktest.Eventually(t, "a unit is on sale", func() bool { return w.Buyer(fmt.Sprint("late-", i)).Buy(sale, nil).Status == http.StatusAccepted })
	}
	assert.Equal(t, stock.Load(), w.Settle(sale).Held)
	stacktest.AssertProblem(t, w.Buyer("last").Buy(sale, nil), http.StatusConflict, "sold_out")
}

func TestReconcileAndWarmInTightLoopsChangeNoOutcomeAndReportNoRepairs(t *testing.T) {
	w := start(t, stacktest.Racing())
	sale := w.CreateSale(fields{"stock": 200})
	w.Clock.Advance(time.Minute) // A sale this old has no excuse for a missing state.
	var loops sync.WaitGroup
	var done atomic.Bool
	stop := func() { done.Store(true); loops.Wait() }
	defer stop()
	for _, path := range []string{"/api/admin/reconcile", "/api/admin/reconcile", stacktest.AdminSale(sale) + "/warm", stacktest.AdminSale(sale) + "/warm"} {
		loops.Go(func() {
			for last := false; !last; {
				last = done.Load()
				var answer struct {
					seckill.SaleRepairs
					seckill.Report
				}
				began := time.Now()
				response := w.Admin().Post(path, nil)
				response.Decode(&answer)
				assert.Equal(t, http.StatusOK, response.Status, "%s", response.Body)
				assert.Empty(t, answer.Failures)
				assert.Zero(t, answer.Repairs+answer.Total(), "%s after %s", response.Body, time.Since(began))
			}
		})
	}
	ids := acceptedIDs(w.rush(sale, 300))
	require.Len(t, ids, 200)
	w.RequireOrders(sale, ids)
	stop()
	assert.Zero(t, w.Settle(sale).Available)
}
