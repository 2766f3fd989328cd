package scenario

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"seckill/localstack/stacktest"
	"seckill/shared/seckill"
)

func (w *world) saleIDs(client stacktest.Client, path string) (ids []string) {
	for _, sale := range stacktest.ListAll[seckill.Offer](client, path) {
		ids = append(ids, string(sale.ID))
	}
	return ids
}

func TestOrdersPageAndFilter(t *testing.T) {
	w := start(t)
	sales := []string{w.CreateSale(fields{"limitPerBuyer": 9}), w.CreateSale(fields{"limitPerBuyer": 9})}
	ann := w.Buyer("ann")
	var ids []string
	for i, buyer := range []stacktest.Client{ann, ann, w.Buyer("bob"), ann, w.Buyer("bob"), ann} {
		w.Clock.Advance(time.Second)
		ids = append(ids, w.PlaceOrder(buyer, sales[i%2], nil))
	}
	w.Clock.Advance(time.Second)
	w.CancelOrder(ann, ids[1])
	fifth := stacktest.Read[seckill.Order](w.Admin().Get("/api/admin/orders/" + ids[4])).UpdatedAt

	for path, want := range map[string][]int{
		"/api/orders?":                                       {5, 3, 1, 0},
		"/api/admin/orders?":                                 {5, 4, 3, 2, 1, 0},
		"/api/admin/orders?sale=" + sales[0]:                 {4, 2, 0},
		"/api/admin/orders?buyer=bob":                        {4, 2},
		"/api/admin/orders?buyer=ann&sale=" + sales[1]:       {5, 3, 1},
		"/api/admin/orders?status=Cancelled":                 {1},
		"/api/admin/orders?status=pending_payment&buyer=ann": {5, 3, 0},
		// The offset's + is not escaped, as people send it.
		"/api/admin/orders?updatedSince=" + fifth.In(time.FixedZone("", 8*3600)).Format(time.RFC3339Nano): {4, 5, 1},
	} {
		client := w.Admin()
		if path == "/api/orders?" {
			client = ann
		}
		var wanted []string
		for _, i := range want {
			wanted = append(wanted, ids[i])
		}
		assert.Equal(t, wanted, idsOf(stacktest.ListAll[seckill.Order](client, path+"&limit=2")), path)
		assert.NotContains(t, stacktest.Read[fields](client.Get(fmt.Sprint(path, "&limit=", len(want)))), "nextCursor", path)
	}
}

func TestThePublicListHasOnlyListedSalesByTheirStart(t *testing.T) {
	w := start(t)
	var all []string
	for _, overrides := range []fields{{"startsAt": stacktest.FromNow(20 * time.Minute)}, {"listed": false}, {}, {"startsAt": stacktest.FromNow(10 * time.Minute)}, {"test": true}} {
		w.Clock.Advance(time.Second)
		all = append(all, w.CreateSale(overrides))
	}
	assert.Equal(t, []string{all[2], all[3], all[0]}, w.saleIDs(w.Anonymous(), "/api/sales?limit=1"))
	assert.NotContains(t, stacktest.Read[fields](w.Anonymous().Get("/api/sales?limit=3")), "nextCursor")
	slices.Reverse(all)
	assert.Equal(t, all, w.saleIDs(w.Admin(), "/api/admin/sales?limit=2"))
}

func TestABadCursorIsRefusedByEveryRouteThatTakesOne(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(nil)
	for _, cursor := range []string{"?cursor=not+base64!", "?cursor=bm90IG91cnM"} {
		for _, response := range []stacktest.Response{
			w.Anonymous().Get("/api/sales" + cursor), w.Buyer("ann").Get("/api/orders" + cursor),
			w.Admin().Get("/api/admin/sales" + cursor), w.Admin().Get("/api/admin/orders" + cursor),
			w.Admin().Get("/api/admin/reconcile" + cursor), w.Admin().Post("/api/admin/reconcile"+cursor, nil),
			w.Admin().Get(stacktest.AdminSale(sale) + "/audit" + cursor), w.Admin().Post(stacktest.AdminSale(sale)+"/warm"+cursor, nil),
		} {
			stacktest.AssertProblem(t, response, http.StatusUnprocessableEntity, "invalid", "cursor")
		}
	}
}
