package scenario

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

func TestEveryChangeToAnOrderHasAnEvent(t *testing.T) {
	w := startWithStripe(t)
	hook, admin := w.receiver(http.StatusOK), w.Admin()
	ann := w.funded("ann", salePrice)
	id := w.PlaceOrder(ann, w.CreateSale(nil), nil)
	path, updates := adminOrder(id), 0
	// announced expects one more order.updated, with the order as it now is.
	announced := func(change stacktest.Response) {
		t.Helper()
		require.Less(t, change.Status, 300, "%s", change.Body)
		updates++
		var told []int64
		for _, event := range hook.await(seckill.EventOrderUpdated, updates) {
			var order seckill.Order
			require.NoError(t, json.Unmarshal(event.Data, &order))
			told = append(told, order.Version)
		}
		assert.Contains(t, told, w.stored(id).Version)
	}

	announced(admin.Post(path+"/extend", fields{"payBy": stacktest.FromNow(time.Hour)}))
	pay(ann, id, seckill.MethodBalance).Expect(http.StatusCreated)
	announced(admin.Patch(path, fields{"shipTo": fields{"line1": "1 High Street"}}))
	assert.Contains(t, fmt.Sprintf("%s", hook.await(seckill.EventOrderUpdated, updates)), "1 High Street")
	announced(admin.Patch(path, fields{"shipTo": fields{"line1": "2 Low Road"}}))
	announced(w.refund(id, fields{"amount": 100}))
	announced(admin.Post("/api/admin/accounts/ann/erase", nil))
	w.refund(id, nil).Expect(http.StatusOK)
	announced(admin.Post(path+"/archive", nil))
	announced(admin.Post(path+"/unarchive", nil))
	assert.Len(t, hook.deliveries(""), int(w.stored(id).Version), "one event for each version")
}

func TestAskingStripeAboutAnOrderIsNoEvent(t *testing.T) {
	w := startWithStripe(t)
	id, _ := w.checkout("ann", w.CreateSale(nil))
	hook, before := w.receiver(http.StatusOK), w.stored(id).Version
	w.sweepUntil(id, 20*time.Second, "Stripe has been asked", func(order seckill.Order) bool { return order.Version > before })
	w.Admin().Patch(adminOrder(id), fields{"contact": fields{"name": "Ann"}}).Expect(http.StatusOK)
	hook.await(seckill.EventOrderUpdated, 1)
	assert.Len(t, hook.deliveries(""), 1)
}

func TestAFormThatWasOpenedBeforeAnErasureCannotSaveTheDetailsBack(t *testing.T) {
	w := start(t)
	id := w.PlaceOrder(w.Buyer("ann"), w.CreateSale(nil), nil)
	details := fields{"name": "Ann Lee"}
	for range 2 {
		opened := stacktest.Read[seckill.Order](w.Admin().Patch(adminOrder(id), fields{"contact": details}))
		w.Admin().Post("/api/admin/accounts/ann/erase", nil).Expect(http.StatusOK)
		stacktest.AssertProblem(t, w.Admin().Patch(adminOrder(id), fields{"version": opened.Version, "contact": details}), http.StatusConflict, "version_conflict")
		assert.Zero(t, w.stored(id).Details)
	}
}

func TestArchivingChangesOnlyAdminsListsAndCanBeUndone(t *testing.T) {
	w := start(t)
	sale, ann := w.CreateSale(nil), w.Buyer("ann")
	id := w.PlaceOrder(ann, sale, nil)
	w.CancelOrder(ann, id)
	w.Admin().Post(adminOrder(id)+"/archive", nil).Expect(http.StatusOK)
	assert.Empty(t, w.OrdersOf(sale))
	assert.Equal(t, []string{id}, idsOf(stacktest.ListAll[seckill.Order](ann, "/api/orders")))
	assert.NotContains(t, string(ann.Get("/api/orders").Body)+string(ann.Get("/api/orders/"+id).Body), "archived")
	for range 2 {
		w.Admin().Post(adminOrder(id)+"/unarchive", nil).Expect(http.StatusOK)
	}
	assert.Equal(t, []string{id}, idsOf(w.OrdersOf(sale)))
}

func TestAskingAgainForACheckoutStoresABoundedAmount(t *testing.T) {
	w := start(t)
	ann := w.Buyer("ann")
	id := w.PlaceOrder(ann, w.CreateSale(fields{"checkoutUrl": "https://shop.example/pay"}), nil)
	ask := func(key, name string) stacktest.Response {
		return ann.WithKey(key).Post("/api/orders/"+id+"/payments", fields{"method": "merchant", "contact": fields{"name": name}})
	}
	receipts := func() int {
		return len(slices.DeleteFunc(w.ledgerItems(), func(item dynamo.Item) bool { return !strings.HasPrefix(item.Key().Partition, "receipt#") }))
	}
	first := ask("first", "Ann").Expect(http.StatusCreated).Text("id")
	before := receipts()
	for i := range 15 {
		assert.Equal(t, first, pay(ann, id, seckill.MethodMerchant).Text("id"))
		assert.Equal(t, first, ask(fmt.Sprint("same", i), "Ann").Text("id"))
	}
	assert.Equal(t, before, receipts())

	for i := range 20 {
		ask(fmt.Sprint("other", i), fmt.Sprint("Ann ", i)).Expect(http.StatusCreated)
	}
	stacktest.AssertProblem(t, ask("last", "Ann Again"), http.StatusConflict, "wrong_state", "changed 20 times")
	assert.Equal(t, before+20, receipts())
}
