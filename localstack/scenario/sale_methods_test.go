package scenario

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"seckill/localstack/stacktest"
	"seckill/shared/seckill"
)

func TestASaleOffersOnlyWaysToPayThatAreSetUp(t *testing.T) {
	w := start(t)
	refused := w.Admin().Post("/api/admin/sales", w.SaleBody(fields{"paymentMethods": []string{"stripe"}}))
	stacktest.AssertProblem(t, refused, http.StatusUnprocessableEntity, "invalid", "stripe")

	sale := w.CreateSale(fields{"checkoutUrl": "https://shop.example/pay"})
	want := []seckill.Method{"balance", "merchant"}
	assert.Equal(t, want, stacktest.Read[seckill.Offer](w.Admin().Get(stacktest.AdminSale(sale))).PaymentMethods)
	assert.Equal(t, want, stacktest.Read[seckill.Offer](w.Anonymous().Get("/api/sales/"+sale)).PaymentMethods)

	w.EditSale(sale, fields{"paymentMethods": []string{"merchant"}})
	stacktest.AssertProblem(t, w.Admin().Patch(stacktest.AdminSale(sale), fields{"checkoutUrl": ""}), http.StatusUnprocessableEntity, "invalid", "merchant")
}
