package scenario

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"seckill/localstack/stacktest"
	"seckill/shared/seckill"
)

func TestPastedDetailsAreStoredAndExportedClean(t *testing.T) {
	const name = "علی\u200cرضا"
	w := start(t)
	sale := w.CreateSale(fields{"checkoutUrl": pasted("https://shop.example/pay"), "label": pasted("EU\u00a042")})
	id := w.PlaceOrder(w.Buyer("ali"), sale, nil)
	w.Buyer("ali").Post("/api/orders/"+id+"/payments", fields{
		"method":  "merchant",
		"contact": fields{"name": pasted(name), "email": "ali@example.com\u200b", "phone": "\u202d555 0100\u202c"},
		"shipTo":  fields{"postalCode": pasted("１００８０"), "country": pasted("cn")},
	}).Expect(http.StatusCreated)
	path := "/api/admin/orders/" + id
	w.Admin().Post(path+"/payments", fields{"reference": pasted("ＴＸ－1"), "amount": 9900}).Expect(http.StatusCreated)
	w.Admin().Post(path+"/payments", fields{"reference": "TX-1", "amount": 9900}).Expect(http.StatusCreated)
	order := stacktest.Read[seckill.Order](w.Admin().Post(path+"/fulfil", fields{"tracking": pasted("ＳＦ123")}))

	assert.Equal(t, &seckill.Contact{Name: name, Email: "ali@example.com", Phone: "555 0100"}, order.Contact)
	assert.Equal(t, &seckill.Address{PostalCode: "10080", Country: "CN"}, order.ShipTo)
	assert.Equal(t, []string{"EU 42", "TX-1", "SF123"}, []string{order.Label, order.Payments[0].Reference, order.Fulfilment.Tracking})
	export := string(w.Admin().Get("/api/admin/orders.csv").Expect(http.StatusOK).Body)
	assert.Contains(t, export, name)
	assert.False(t, strings.ContainsAny(export, "\u200b\u202c\u202d\u00a0"), "%+q", export)
}
