package scenario

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/seckill"
)

func TestAnOrderGoesFromQueuedToPendingPayment(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"price": 2500, "shippingFee": 300, "limitPerBuyer": 3, "label": "EU 42"})
	ann := w.Buyer("ann")
	w.Pause("PlaceFunction")
	accepted := ann.Buy(sale, fields{"quantity": 2, "metadata": fields{"cart": "<7> ü"}}).Expect(http.StatusAccepted)
	id := accepted.Text("id")
	queued := `{"id":"` + id + `","saleId":"` + sale + `","status":"queued"}`
	assert.JSONEq(t, queued, string(accepted.Body))
	assert.JSONEq(t, queued, string(ann.Get("/api/orders/"+id).Body))
	stacktest.AssertProblem(t, ann.Post("/api/orders/"+id+"/cancel", nil), http.StatusConflict, "wrong_state", "queued")
	assert.EqualValues(t, 2, w.Audit(sale).Queued)

	w.Clock.Advance(10 * time.Minute)
	w.Resume("PlaceFunction")
	order := w.AwaitStatus(ann, id, seckill.StatusPendingPayment)
	assert.Equal(t, []any{"ann", "Launch", "EU 42", int64(2), int64(5300), "USD", map[string]string{"cart": "<7> ü"}},
		[]any{order.Buyer, order.Name, order.Label, order.Quantity, order.Amount, order.Currency, order.Metadata})
	assert.True(t, order.PayBy.After(time.Now().Add(35*time.Minute)), "time in the queue is not the buyer's loss")
	assert.Equal(t, 30*time.Minute, order.PayBy.Sub(order.CreatedAt))
	assert.Equal(t, order, stacktest.Read[seckill.Order](ann.Get("/api/orders/"+strings.ToUpper(id))))
}

func TestAWinnersRetryGetsTheSameIDWhateverBecomesOfTheSale(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"stock": 1})
	ann, bob := w.Buyer("ann").WithKey("k"), w.Buyer("bob").WithKey("k")
	id := w.PlaceOrder(ann, sale, nil)
	for _, step := range []struct {
		patch fields
		code  string
	}{
		{fields{}, "sold_out"},
		{fields{"paused": true}, "paused"},
		{fields{"startsAt": stacktest.FromNow(30 * time.Minute)}, "not_started"},
		{fields{"startsAt": stacktest.FromNow(-72 * time.Hour), "endsAt": stacktest.FromNow(-48 * time.Hour)}, "ended"},
	} {
		w.EditSale(sale, step.patch)
		stacktest.AssertProblem(t, bob.Buy(sale, nil), http.StatusConflict, step.code)
		assert.Equal(t, id, w.Win(ann, sale, nil), step.code)
	}
	w.CancelOrder(ann, id)
	w.Settle(sale)
	assert.Equal(t, id, w.Win(ann, sale, nil))
	assert.Zero(t, w.Settle(sale).Held, "a retry does not revive a closed order")
}

func TestAKeyMeansOnePurchase(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"limitPerBuyer": 5})
	ann := w.Buyer("ann")
	id := w.PlaceOrder(ann.WithKey("k"), sale, nil)
	for _, same := range []string{" ", `{}`, `{"quantity": 1, "metadata": {}}`} {
		assert.Equal(t, id, w.Win(ann.WithKey("k"), strings.ToUpper(sale), same))
	}
	for _, other := range []string{`{"quantity":2}`, `{"metadata":{"a":"b"}}`} {
		stacktest.AssertProblem(t, ann.WithKey("k").Buy(sale, other), http.StatusUnprocessableEntity, "idempotency_mismatch", "Idempotency-Key")
	}
	w.RequireOrders(sale, []string{id, w.Win(ann, sale, nil), w.Win(ann, sale, nil), w.Win(w.Buyer("bob").WithKey("k"), sale, nil)})
}

func TestRefusedRepeatsUseNoStock(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"stock": 3})
	ids := []string{w.Win(w.Buyer("hammer"), sale, nil)}
	for range 20 {
		stacktest.AssertProblem(t, w.Buyer("hammer").Buy(sale, nil), http.StatusConflict, "limit_reached")
	}
	w.RequireOrders(sale, append(ids, w.Win(w.Buyer("ann"), sale, nil), w.Win(w.Buyer("bob"), sale, nil)))
}

func TestASecondClickBeforeTheOrderExistsDeductsOnce(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"stock": 2})
	ann := w.Buyer("ann")
	w.Pause("PlaceFunction")
	id := w.Win(ann.WithKey("k"), sale, nil)
	assert.Equal(t, id, w.Win(ann.WithKey("k"), sale, nil))
	stacktest.AssertProblem(t, ann.Buy(sale, nil), http.StatusConflict, "limit_reached")
	other := w.Win(w.Buyer("bob"), sale, nil)
	w.Resume("PlaceFunction")
	w.RequireOrders(sale, []string{id, other})
}

func TestUnpaidOrdersCountTowardTheLimitUntilTheyClose(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"stock": 4, "limitPerBuyer": 3})
	ann := w.Buyer("ann")
	id := w.PlaceOrder(ann, sale, fields{"quantity": 3})
	stacktest.AssertProblem(t, ann.Buy(sale, nil), http.StatusConflict, "limit_reached", "3", "unpaid")
	stacktest.AssertProblem(t, w.Buyer("bob").Buy(sale, fields{"quantity": 2}), http.StatusConflict, "insufficient_stock", "1 left")
	w.CancelOrder(ann, id)
	w.Settle(sale)
	w.PlaceOrder(ann, sale, fields{"quantity": 3})
}

func TestOrdersSpanShardsAndNoneIsRejectedWhileAnyHasUnits(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"stock": 400, "limitPerBuyer": 400})
	var ids []string
	for i, quantity := range []int{250, 90, 58, 1, 1} {
		ids = append(ids, w.PlaceOrder(w.Buyer(buyerName(i)), sale, fields{"quantity": quantity}))
	}
	assert.Zero(t, w.Settle(sale).Available)
	w.CancelOrder(w.Buyer(buyerName(0)), ids[0])
	assert.EqualValues(t, 250, w.Settle(sale).Available)
	w.PlaceOrder(w.Buyer("late"), sale, fields{"quantity": 250})
}

func TestTheLargestSaleAndOrderAreExact(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"stock": 10_000_000, "limitPerBuyer": 10_000_000, "price": seckill.MaxPrice, "shippingFee": 1})
	ann := w.Buyer("ann")
	id := w.Win(ann, sale, fields{"quantity": 10_000})
	assert.EqualValues(t, 1_000_000_000_000_001, w.AwaitStatus(ann, id, seckill.StatusPendingPayment).Amount)
	assert.EqualValues(t, 9_990_000, w.Settle(sale).Available)
	w.Restock(sale, -9_990_000).Expect(http.StatusOK)
	assert.Zero(t, w.Settle(sale).Available)
}

func TestOddBuyerIDsAreComparedExactly(t *testing.T) {
	w := start(t)
	names := []string{"ann", "Ann", " ann", "ann ", "a n\tn\n", "张伟", "é", "e\u0301", "a|S:b", "a/b/../c", "{tag}#0", "%41+&=", `"\`, "\x00\uffff", strings.Repeat("🛒", 128)}
	sale := w.CreateSale(fields{"stock": len(names)})
	for _, name := range names {
		id := w.PlaceOrder(w.Buyer(name).WithKey("k"), sale, nil)
		own := stacktest.ListAll[seckill.Order](w.Buyer(name), "/api/orders")
		require.Equal(t, []string{id}, idsOf(own), "%q", name)
		assert.Equal(t, name, own[0].Buyer)
		assert.Equal(t, own, stacktest.ListAll[seckill.Order](w.Admin(), "/api/admin/orders?buyer="+url.QueryEscape(name)), "%q", name)
	}
	assert.Zero(t, w.Settle(sale).Available)
}
