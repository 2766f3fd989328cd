package scenario

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"seckill/localstack/stacktest"
	"seckill/shared/seckill"
)

func TestAFiredScheduleExpiresAnOrderAndAnotherBuyerGetsItsUnit(t *testing.T) {
	w := start(t)
	w.Pause("ReconcileFunction")
	sale := w.CreateSale(fields{"stock": 1, "paymentWindowSeconds": 2})
	ann := w.Buyer("ann")
	id := w.Win(ann, sale, nil)
	expired := w.AwaitStatus(ann, id, seckill.StatusExpired)
	assert.False(t, expired.UpdatedAt.Before(expired.PayBy))
	stacktest.AssertProblem(t, ann.Post("/api/orders/"+id+"/cancel", nil), http.StatusConflict, "wrong_state", "expired")
	w.EditSale(sale, fields{"paymentWindowSeconds": 1800})
	w.PlaceOrderOnceOnSale(w.Buyer("bob"), sale)
}

func TestACancelledUnitIsOnSaleAgainWithoutReconcile(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"stock": 1})
	ann, bob := w.Buyer("ann"), w.Buyer("bob").WithKey("k")
	id := w.PlaceOrder(ann, sale, nil)
	stacktest.AssertProblem(t, bob.Buy(sale, nil), http.StatusConflict, "sold_out")
	w.awaitPhase(sale, seckill.PhaseReserved)
	w.CancelOrder(ann, id)
	w.awaitPhase(sale, seckill.PhaseOpen)
	w.PlaceOrder(bob, sale, nil)
	assert.Empty(t, stacktest.ListAll[seckill.Report](w.Admin(), "/api/admin/reconcile"))
}

func TestAReleaseCountsOnce(t *testing.T) {
	w := start(t, stacktest.Racing())
	sale := w.CreateSale(fields{"stock": 2, "limitPerBuyer": 2})
	ann := w.Buyer("ann")
	id := w.PlaceOrder(ann, sale, nil)
	w.PlaceOrder(ann, sale, nil)
	for _, response := range together(10, func(i int) stacktest.Response {
		if i%2 == 0 {
			return w.Admin().Post("/api/admin/orders/"+id+"/cancel", nil)
		}
		return ann.Post("/api/orders/"+id+"/cancel", nil)
	}) {
		order := stacktest.Read[seckill.Order](response)
		assert.Equal(t, seckill.StatusCancelled, order.Status)
		assert.EqualValues(t, 2, order.Version)
	}
	assert.EqualValues(t, 1, w.Settle(sale).Available)
	w.PlaceOrder(ann, sale, nil)
	stacktest.AssertProblem(t, ann.Buy(sale, nil), http.StatusConflict, "limit_reached")
	stacktest.AssertProblem(t, w.Buyer("bob").Buy(sale, nil), http.StatusConflict, "sold_out")
}
