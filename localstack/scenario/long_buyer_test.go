package scenario

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"seckill/localstack/stacktest"
	"seckill/shared/seckill"
)

func TestTheLongestBuyerIDWorksEverywhere(t *testing.T) {
	w := start(t)
	id := strings.Repeat("😀", 255)
	buyer, admin := w.Buyer(id), w.Admin()
	account := "/api/admin/accounts/" + url.PathEscape(id)
	sale := w.CreateSale(fields{"price": 100, "limitPerBuyer": 2})
	admin.Post(account+"/credits", fields{"amount": 200}).Expect(http.StatusCreated)
	for range 2 {
		buyer.Post("/api/orders/"+w.PlaceOrder(buyer, sale, nil)+"/payments", fields{"method": "balance"}).Expect(http.StatusCreated)
	}
	filter := "?limit=1&buyer=" + url.QueryEscape(id)
	assert.Len(t, stacktest.ListAll[seckill.Order](admin, "/api/admin/orders"+filter), 2)
	assert.Len(t, stacktest.ListAll[seckill.Entry](admin, account+"/entries?limit=1"), 3)
	assert.Contains(t, string(admin.Get("/api/admin/orders.csv"+filter).Expect(http.StatusOK).Body), id)
	admin.Post("/api/admin/blocks", fields{"buyer": id}).Expect(http.StatusCreated)
	admin.Post(account+"/erase", nil).Expect(http.StatusOK)
	stacktest.AssertProblem(t, admin.Get(account+"x"), http.StatusUnprocessableEntity, "invalid", "255")
}
