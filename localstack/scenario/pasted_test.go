package scenario

import (
	"net/http"
	"net/url"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/catalog"
	"seckill/shared/ledger/ledgertest"
	"seckill/shared/seckill"
)

// pasted is text as a chat program hands it over.
func pasted(text string) string { return "\ufeff\u202d" + text + "\u202c\u200b\u00a0" }

func TestPastedIdsFindWhatTheyNameButABuyersIdIsExact(t *testing.T) {
	w := start(t)
	inURL := func(text string) string { return url.PathEscape(pasted(text)) }
	sale, ann := w.CreateSale(nil), w.Buyer("ann")
	id := w.PlaceOrder(ann, inURL(sale), nil)
	assert.Equal(t, sale, w.Anonymous().Get("/api/sales/"+inURL(sale)).Text("id"))
	assert.Equal(t, id, ann.Get("/api/orders/"+inURL(id)).Text("id"))
	assert.Equal(t, []string{id}, idsOf(w.OrdersOf(inURL(sale))))

	block := w.block(fields{"cidr": pasted("２０３.0.113.7/24")})
	assert.Equal(t, "203.0.113.0/24", block.CIDR)
	w.Admin().Delete(blocksPath + "/" + inURL(block.ID)).Expect(http.StatusNoContent)

	stacktest.AssertProblem(t, w.Buyer("ann\u200b").Get("/api/orders/"+id), http.StatusNotFound, "not_found")
	w.block(fields{"buyer": "bob\u200b"})
	w.Win(w.Buyer("bob"), sale, nil)
}

func TestSKUsThatLookTheSameAreOneProduct(t *testing.T) {
	w := start(t)
	assert.Equal(t, "CAFÉ-1", w.CreateProduct(fields{"sku": pasted("ＣＡＦE\u0301\u20111")}))
	stacktest.AssertProblem(t, w.Admin().Post("/api/admin/products", fields{"sku": "café-1\u00ad", "name": "Twin", "price": 1}), http.StatusConflict, "already_exists")
	stacktest.AssertProblem(t, w.Admin().Post("/api/admin/products", fields{"sku": "\u200b", "name": "Blank", "price": 1}), http.StatusUnprocessableEntity, "invalid", "sku")
	w.Admin().Patch(adminProduct(pasted("café-1")), fields{"name": "Edited"}).Expect(http.StatusOK)
	assert.Equal(t, "Edited", w.Anonymous().Get(publicProduct("cafe\u0301-1")).Text("name"))
	assert.Equal(t, "CAFÉ-1", w.Admin().Get(stacktest.AdminSale(w.CreateSale(fields{"sku": pasted("café-1")}))).Text("sku"))
	assert.Len(t, stacktest.ListAll[seckill.Product](w.Admin(), "/api/admin/products"), 1)
}

func TestAProductThatWasStoredAsPastedStillOpens(t *testing.T) {
	const sku = "茶（大）\u200b"
	w := start(t)
	// The catalogue stores what it is given, as the API of format 1 did.
	_, err := catalog.New(w.Host("AdminFunction")).Create(t.Context(), seckill.IdempotencyKey{ID: "old"},
		seckill.Product{SKU: sku, Name: "Tea\u200b", Currency: "USD", Listed: true})
	require.NoError(t, err)

	assert.Equal(t, sku, w.Anonymous().Get(publicProduct(sku)).Text("sku"))
	assert.Equal(t, sku, w.Admin().Patch(adminProduct(sku), fields{"price": 5}).Text("sku"))
	stacktest.AssertProblem(t, w.Admin().Post("/api/admin/products", fields{"sku": sku, "name": "Twin", "price": 1}), http.StatusConflict, "already_exists")
	assert.Equal(t, []string{sku}, skusOf(stacktest.ListAll[seckill.Product](w.Admin(), "/api/admin/products?q="+url.QueryEscape("茶(大)"))))
	sale := w.CreateSale(fields{"sku": sku})
	w.Admin().Delete(stacktest.AdminSale(sale)).Expect(http.StatusNoContent)
	w.Admin().Delete(adminProduct(sku)).Expect(http.StatusNoContent)
	assert.Empty(t, stacktest.ListAll[seckill.Product](w.Admin(), "/api/admin/products"))
}

func TestGroupNamesThatLookTheSameShareALimit(t *testing.T) {
	w := start(t)
	typed, copied := w.CreateSale(fields{"group": "Café 1"}), w.CreateSale(fields{"group": pasted("Cafe\u0301\u00a0１")})
	w.PlaceOrder(w.Buyer("ann"), typed, nil)
	stacktest.AssertProblem(t, w.Buyer("ann").Buy(copied, nil), http.StatusConflict, "limit_reached")
}

func TestAGroupThatWasStoredAsPastedStillTakesNewSales(t *testing.T) {
	const group = "限量（一）\u200b"
	w := start(t)
	old, err := seckill.NewSale(seckill.SaleDraft{Name: "Old", Group: group, StartsAt: time.Now(), EndsAt: time.Now().Add(time.Hour)},
		seckill.Product{SKU: "shoe", Currency: "USD"}, "seed", time.Now())
	require.NoError(t, err)
	require.Equal(t, group, ledgertest.StoreSale(t, w.Ledger(), old).Group)

	assert.Equal(t, group, w.Admin().Get(stacktest.AdminSale(string(old.ID))).Text("group"))
	assert.Equal(t, old.ID.GroupTag(), seckill.SaleID(w.CreateSale(fields{"group": group})).GroupTag())
}
