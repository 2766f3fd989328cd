package scenario

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/seckill"
)

func TestAProductIsEditedFieldByField(t *testing.T) {
	s := startShopfront(t)
	sku := s.CreateProduct(fields{"name": " Kettle ", "description": "Steel.", "price": 4000})
	edited := s.editProduct(sku, fields{"price": 3500, "version": 1})
	assert.Equal(t, []any{"Kettle", "Steel.", int64(3500), int64(2), true}, []any{edited.Name, edited.Description, edited.Price, edited.Version, edited.Listed})
	assert.Equal(t, edited, stacktest.Read[seckill.Product](s.Anonymous().Get(publicProduct(sku))))

	path := adminProduct(sku)
	stacktest.AssertProblem(t, s.Admin().Patch(path, fields{"price": 1, "version": 1}), http.StatusConflict, "version_conflict", "version 2")
	for field, value := range (fields{"name": " ", "price": -1, "imageUrl": "javascript:alert(1)", "description": strings.Repeat("字", 10_001), "sku": "other"}) {
		stacktest.AssertProblem(t, s.Admin().Patch(path, fields{field: value}), http.StatusUnprocessableEntity, "invalid", field)
	}
	stacktest.AssertProblem(t, s.Admin().Patch(adminProduct("unknown"), fields{"price": 1}), http.StatusNotFound, "not_found")
	assert.Equal(t, edited, stacktest.Read[seckill.Product](s.Admin().Get(path)))
}

func TestOfRacingEditsOfOneVersionOneWins(t *testing.T) {
	s := startShopfront(t, stacktest.Racing())
	sku := s.CreateProduct(nil)
	statuses := together(10, func(i int) int { return s.Admin().Patch(adminProduct(sku), fields{"price": i, "version": 1}).Status })
	assert.ElementsMatch(t, []int{200, 409, 409, 409, 409, 409, 409, 409, 409, 409}, statuses)
}

func TestASKUIsAnyTextInAnyCase(t *testing.T) {
	s := startShopfront(t)
	for _, sku := range []string{"Tea/绿茶 100%", "a/../b", "a//b", "ΟΔΟΣ", "a+b?c#d", "{x}|S:y", strings.Repeat("😀", 100)} {
		s.CreateProduct(fields{"sku": " " + sku + " "})
		other := strings.ToLower(sku)
		stacktest.AssertProblem(t, s.Admin().Post("/api/admin/products", fields{"sku": other, "name": "n", "price": 1}), http.StatusConflict, "already_exists")
		assert.Equal(t, sku, stacktest.Read[seckill.Product](s.Anonymous().Get(publicProduct(other))).SKU)
		assert.Equal(t, sku, s.editProduct(strings.ToUpper(sku), fields{"price": 2}).SKU)
	}
	assert.Len(t, stacktest.ListAll[seckill.Product](s.Anonymous(), "/api/products?limit=1"), 7)
	assert.Len(t, stacktest.ListAll[seckill.Product](s.Anonymous(), "/api/products?limit=1&q=trail"), 7)
	for _, sku := range []string{" ", "..", "/", "a\nb", strings.Repeat("x", 101)} {
		stacktest.AssertProblem(t, s.Admin().Post("/api/admin/products", fields{"sku": sku, "name": "n", "price": 1}), http.StatusUnprocessableEntity, "invalid", "sku")
	}
	for _, sku := range []string{" ", "\xff", strings.Repeat("x", 3000)} {
		stacktest.AssertProblem(t, s.Anonymous().Get(publicProduct(sku)), http.StatusNotFound, "not_found")
		stacktest.AssertProblem(t, s.Admin().Delete(adminProduct(sku)), http.StatusNotFound, "not_found")
	}
}

func TestARepeatedCreateGetsTheFirstAnswer(t *testing.T) {
	s := startShopfront(t)
	admin, body := s.Admin().WithKey("k"), fields{"sku": "kettle", "name": "Kettle", "price": 1}
	first := admin.Post("/api/admin/products", body).Expect(http.StatusCreated)
	s.Clock.Advance(time.Second)
	s.editProduct("kettle", fields{"name": "Edited"})
	assert.JSONEq(t, string(first.Body), string(admin.Post("/api/admin/products", body).Expect(http.StatusCreated).Body))
	stacktest.AssertProblem(t, admin.Post("/api/admin/products", fields{"sku": "kettle", "name": "Other", "price": 1}), http.StatusUnprocessableEntity, "idempotency_mismatch")

	s.Admin().Delete(adminProduct("kettle")).Expect(http.StatusNoContent)
	admin.Post("/api/admin/products", body).Expect(http.StatusCreated)
	s.Admin().Get(adminProduct("kettle")).Expect(http.StatusNotFound)
}

func TestAWriteWhoseReplyIsLostCountsOnce(t *testing.T) {
	s := startShopfront(t)
	s.loseProductReply.Store(true)
	sku := s.CreateProduct(nil)
	require.False(t, s.loseProductReply.Load())
	s.loseProductReply.Store(true)
	assert.EqualValues(t, 2, s.editProduct(sku, fields{"price": 1, "version": 1}).Version)
	s.loseProductReply.Store(true)
	s.Admin().Delete(adminProduct(sku)).Expect(http.StatusNoContent)
}

func TestAProductOutlastsItsSales(t *testing.T) {
	s := startShopfront(t)
	sku := s.CreateProduct(nil)
	remove := func() stacktest.Response { return s.Admin().Delete(adminProduct(sku)) }
	open := s.CreateSale(fields{"sku": sku})
	upcoming := s.CreateSale(fields{"sku": strings.ToUpper(sku), "startsAt": stacktest.FromNow(time.Hour), "endsAt": stacktest.FromNow(2 * time.Hour)})
	assert.EqualValues(t, 2, s.editProduct(sku, fields{"name": "Renamed", "version": 1}).Version, "a sale is no edit of its product")
	stacktest.AssertProblem(t, remove(), http.StatusConflict, "wrong_state", open)

	s.EditSale(open, fields{"endsAt": stacktest.FromNow(-30 * time.Second)})
	stacktest.AssertProblem(t, remove(), http.StatusConflict, "wrong_state", upcoming)
	s.Admin().Delete(stacktest.AdminSale(upcoming)).Expect(http.StatusNoContent)
	s.EditSale(open, fields{"endsAt": stacktest.FromNow(3 * time.Hour)})
	s.Clock.Advance(150 * time.Minute)
	stacktest.AssertProblem(t, remove(), http.StatusConflict, "wrong_state", open)

	s.Clock.Advance(time.Hour)
	remove().Expect(http.StatusNoContent)
	stacktest.AssertProblem(t, s.Admin().Patch(stacktest.AdminSale(open), fields{"endsAt": stacktest.FromNow(5 * time.Hour)}), http.StatusConflict, "wrong_state", "deleted")
	stacktest.AssertProblem(t, s.Admin().Post("/api/admin/sales", s.SaleBody(fields{"sku": sku})), http.StatusUnprocessableEntity, "invalid", "no product")
}

func TestEndingItsSaleFreesAProductAndOrdersKeepTheirTerms(t *testing.T) {
	s := startShopfront(t)
	sku := s.CreateProduct(nil)
	sale, ann := s.CreateSale(fields{"sku": sku}), s.Buyer("ann")
	path := "/api/orders/" + s.PlaceOrder(ann, sale, nil)
	placed := stacktest.Read[seckill.Order](ann.Get(path))
	s.editProduct(sku, fields{"name": "Renamed", "price": 1})
	s.EditSale(sale, fields{"endsAt": stacktest.FromNow(-30 * time.Second)})
	s.Admin().Delete(adminProduct(sku)).Expect(http.StatusNoContent)
	assert.Equal(t, placed, stacktest.Read[seckill.Order](ann.Get(path)))
}

func TestADeleteCannotPassASaleThatIsBeingSaved(t *testing.T) {
	s := startShopfront(t, stacktest.Racing())
	sku := s.CreateProduct(nil)
	between := make(chan stacktest.Response, 1)
	deleteAfterTheClaim := func() {
		s.afterProductWrite.Store(new(func() { between <- s.Admin().Delete(adminProduct(sku)) }))
	}
	deleteAfterTheClaim()
	sale := s.CreateSale(fields{"sku": sku})
	stacktest.AssertProblem(t, <-between, http.StatusConflict, "wrong_state", "being saved")

	s.EditSale(sale, fields{"endsAt": stacktest.FromNow(-30 * time.Second)})
	deleteAfterTheClaim()
	s.EditSale(sale, fields{"endsAt": stacktest.FromNow(time.Minute)})
	stacktest.AssertProblem(t, <-between, http.StatusConflict, "wrong_state", "being saved")
}

func TestOfARacingDeleteAndSaleOneWins(t *testing.T) {
	s := startShopfront(t, stacktest.Racing())
	for range 30 {
		sku := s.CreateProduct(nil)
		body := s.SaleBody(fields{"sku": sku})
		statuses := together(2, func(i int) int {
			if i == 0 {
				return s.Admin().Delete(adminProduct(sku)).Status
			}
			return s.Admin().Post("/api/admin/sales", body).Status
		})
		require.Contains(t, [][]int{{204, 422}, {409, 201}}, statuses)
	}
}
