package scenario

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/functions/admin"
	"seckill/localstack/stacktest"
	"seckill/shared/seckill"
)

func TestANewSaleHasTheDocumentedDefaults(t *testing.T) {
	w := start(t)
	id := w.CreateSale(fields{"rateLimits": nil, "startsAt": "2027-01-01T09:00:00+08:00", "endsAt": "2999-01-01T00:00:00Z"})
	sale := stacktest.Read[admin.Sale](w.Admin().Get(stacktest.AdminSale(id)))
	assert.Equal(t, seckill.RateLimits{PerBuyer: 5, PerAddress: 20, PerSale: 1000}, sale.RateLimits)
	assert.Equal(t, []any{id, int64(1), int64(1800), int64(12900), true, false, false},
		[]any{sale.Group, sale.LimitPerBuyer, sale.PaymentWindowSeconds, sale.ListPrice, sale.Listed, sale.Paused, sale.Test})
	assert.Equal(t, time.Date(2027, 1, 1, 1, 0, 0, 0, time.UTC), sale.StartsAt)
	public := stacktest.Read[fields](w.Anonymous().Get("/api/sales/" + id))
	for _, name := range []string{
		"id", "sku", "name", "group", "label", "price", "listPrice", "currency", "stock", "available",
		"limitPerBuyer", "startsAt", "endsAt", "phase", "challenge", "admission",
	} {
		assert.Contains(t, public, name)
	}
}

func TestThePhaseComesFromTheClockAndNotFromAJob(t *testing.T) {
	w := start(t)
	w.Pause("ApplyFunction")
	w.Pause("ReconcileFunction")
	later := w.CreateSale(fields{"startsAt": stacktest.FromNow(time.Hour), "endsAt": stacktest.FromNow(2 * time.Hour)})
	stacktest.AssertProblem(t, w.Buyer("ann").Buy(later, nil), http.StatusConflict, "not_started")

	opens := seckill.Instant(time.Now().Add(time.Second))
	soon := w.CreateSale(fields{"startsAt": opens})
	w.PlaceOrderOnceOnSale(w.Buyer("ann"), soon)
	assert.False(t, w.OrdersOf(soon)[0].CreatedAt.Before(opens))

	for _, phase := range []string{"upcoming", "open", "ended"} {
		assert.Equal(t, phase, w.Anonymous().Get("/api/sales/"+later).Text("phase"))
		w.Clock.Advance(time.Hour)
	}
}

func TestARepeatedReplyEndsWithItsPhase(t *testing.T) {
	s := startShopfront(t)
	opens := seckill.Instant(s.began()).Add(50 * time.Millisecond)
	sale := s.CreateSale(fields{"startsAt": opens, "endsAt": opens.Add(50 * time.Millisecond)})
	for _, phase := range []string{"upcoming", "open", "ended"} {
		for _, path := range []string{"/api/sales/" + sale, "/api/sales"} {
			assert.Contains(t, string(s.Anonymous().Get(path).Body), `"phase":"`+phase+`"`)
		}
		s.Clock.Advance(50 * time.Millisecond)
	}
}

func TestPauseAndRestockBindBuyersOnceTheyAreAnswered(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"stock": 0})
	ann := w.Buyer("ann")
	w.awaitPhase(sale, seckill.PhaseSoldOut)
	stacktest.AssertProblem(t, ann.Buy(sale, nil), http.StatusConflict, "sold_out")
	w.EditSale(sale, fields{"paused": true})
	stacktest.AssertProblem(t, ann.Buy(sale, nil), http.StatusConflict, "paused")
	w.awaitPhase(sale, seckill.PhasePaused)
	w.EditSale(sale, fields{"paused": false})
	stacktest.AssertProblem(t, ann.Buy(sale, nil), http.StatusConflict, "sold_out")
	w.Restock(sale, 1).Expect(http.StatusOK)
	w.PlaceOrder(ann, sale, nil)
}

func TestAnEditChangesOnlyItsFieldsAndOnlyTheVersionItNames(t *testing.T) {
	w := start(t, stacktest.Racing())
	id := w.CreateSale(fields{"label": "EU 42", "rateLimits": fields{"perBuyer": 7}})
	want := stacktest.Read[admin.Sale](w.Admin().Get(stacktest.AdminSale(id)))
	patch := fields{"version": 1, "name": "Relaunch", "rateLimits": fields{"perSale": 9}}
	succeeded := 0
	for _, response := range together(5, func(int) stacktest.Response { return w.Admin().Patch(stacktest.AdminSale(id), patch) }) {
		if response.Status == http.StatusOK {
			succeeded++
		} else {
			stacktest.AssertProblem(t, response, http.StatusConflict, "version_conflict", "version 2")
		}
	}
	assert.Equal(t, 1, succeeded)
	got := stacktest.Read[admin.Sale](w.Admin().Get(stacktest.AdminSale(id)))
	want.Name, want.RateLimits.PerSale, want.Version, want.UpdatedAt = "Relaunch", 9, 2, got.UpdatedAt
	assert.Equal(t, want, got)
}

func TestThePriceIsFrozenOnceTheSaleHasStarted(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"startsAt": stacktest.FromNow(30 * time.Minute)})
	w.EditSale(sale, fields{"price": 100})
	w.EditSale(sale, fields{"startsAt": stacktest.FromNow(-time.Minute)})
	w.EditSale(sale, fields{"price": 100, "startsAt": stacktest.FromNow(30 * time.Minute)})
	stacktest.AssertProblem(t, w.Admin().Patch(stacktest.AdminSale(sale), fields{"price": 200}), http.StatusConflict, "wrong_state", "price")
}

func TestCreateAndRestockTakeEffectOnceForEachKey(t *testing.T) {
	w := start(t, stacktest.Racing())
	keyed := w.Admin().WithKey("k")
	repeat := func(path string, body, other fields, status int) stacktest.Response {
		responses := together(6, func(int) stacktest.Response { return keyed.Post(path, body) })
		for _, response := range append(responses, keyed.Post(path, body)) {
			assert.JSONEq(t, string(responses[0].Body), string(response.Expect(status).Body))
		}
		stacktest.AssertProblem(t, keyed.Post(path, other), http.StatusUnprocessableEntity, "idempotency_mismatch")
		return responses[0]
	}
	sale := repeat("/api/admin/sales", w.SaleBody(nil), w.SaleBody(nil), http.StatusCreated).Text("id")
	require.Len(t, stacktest.ListAll[admin.Sale](w.Admin(), "/api/admin/sales"), 1)
	// A second effect would be refused, so a repeat must not be judged anew.
	repeat(stacktest.AdminSale(sale)+"/stock", fields{"delta": -6}, fields{"delta": 6}, http.StatusOK)
	assert.EqualValues(t, 4, w.Settle(sale).Stock)

	w.Restock(sale, 1).Expect(http.StatusOK)
	w.Restock(sale, 1).Expect(http.StatusOK)
	assert.EqualValues(t, 6, w.Settle(sale).Stock, "a call without a key is a new one")
	other := w.CreateSale(nil)
	keyed.Post(stacktest.AdminSale(other)+"/stock", fields{"delta": -6}).Expect(http.StatusOK)
	assert.EqualValues(t, 4, w.Settle(other).Stock, "a key belongs to its sale")
}

func TestChangingStockCountsHeldAndQueuedUnits(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"stock": 5, "limitPerBuyer": 5})
	ann := w.Buyer("ann")
	held := w.PlaceOrder(ann, sale, fields{"quantity": 2})
	stacktest.AssertProblem(t, w.Restock(sale, -4), http.StatusConflict, "insufficient_stock", "all but 3")
	w.Pause("PlaceFunction")
	queued := w.Win(w.Buyer("bob"), sale, nil)
	stacktest.AssertProblem(t, w.Restock(sale, -3), http.StatusConflict, "insufficient_stock", "all but 2")
	assert.Zero(t, stacktest.Read[admin.Sale](w.Restock(sale, -2)).Available)
	assert.EqualValues(t, 300, stacktest.Read[admin.Sale](w.Restock(sale, 300)).Available)
	w.Resume("PlaceFunction")
	w.RequireOrders(sale, []string{held, queued})
	w.CancelOrder(ann, held)
	assert.EqualValues(t, 302, w.Settle(sale).Available)
}

func TestOnlyATestSaleOrOneWithoutOrdersCanBeDeleted(t *testing.T) {
	w := start(t)
	ann := w.Buyer("ann")
	used, unused, test := w.CreateSale(nil), w.CreateSale(nil), w.CreateSale(fields{"test": true})
	refuse := func() {
		t.Helper()
		stacktest.AssertProblem(t, w.Admin().Delete(stacktest.AdminSale(used)), http.StatusConflict, "wrong_state", "has orders")
	}
	w.Pause("PlaceFunction")
	id := w.Win(ann, used, nil)
	refuse()
	w.Resume("PlaceFunction")
	w.Settle(used)
	w.CancelOrder(ann, id)
	refuse()

	rehearsed := w.PlaceOrder(ann, test, nil)
	for _, sale := range []string{unused, test} {
		w.Admin().Delete(stacktest.AdminSale(sale)).Expect(http.StatusNoContent)
		for _, response := range []stacktest.Response{
			ann.Buy(sale, nil), ann.Get("/api/sales/" + sale), w.Admin().Get(stacktest.AdminSale(sale)),
			w.Admin().Patch(stacktest.AdminSale(sale), fields{"name": "Back"}), w.Restock(sale, 1),
		} {
			stacktest.AssertProblem(t, response, http.StatusNotFound, "not_found")
		}
	}
	w.AwaitStatus(ann, rehearsed, seckill.StatusCancelled)
	assert.Equal(t, []string{used}, w.saleIDs(w.Admin(), "/api/admin/sales"))
}
