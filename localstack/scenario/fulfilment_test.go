package scenario

import (
	"encoding/json"
	"net/http"
	"net/url"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

func (w *world) ledgerItems() (items []dynamo.Item) {
	pages := dynamodb.NewScanPaginator(dynamodb.NewFromConfig(w.AWS), &dynamodb.ScanInput{TableName: aws.String(w.Tables["LedgerTable"].Name)})
	for pages.HasMorePages() {
		page, err := pages.NextPage(w.t.Context())
		require.NoError(w.t, err)
		for _, item := range page.Items {
			items = append(items, item)
		}
	}
	return items
}

func TestAnOrderIsAddressedShippedSyncedAndArchived(t *testing.T) {
	w := start(t)
	sale, ann, admin := w.CreateSale(nil), w.funded("ann", salePrice), w.Admin()
	id, other := w.PlaceOrder(ann, sale, nil), w.PlaceOrder(w.Buyer("bob"), sale, nil)
	stacktest.AssertProblem(t, admin.Post(adminOrder(id)+"/fulfil", nil), http.StatusConflict, "wrong_state", "paid")
	payWith := func(email string) fields {
		return fields{"method": "balance", "contact": fields{"email": email}, "shipTo": fields{"line1": "1 High\tStreet\n", "country": "gb"}}
	}
	stacktest.AssertProblem(t, ann.Post("/api/orders/"+id+"/payments", payWith("ann at home")), http.StatusUnprocessableEntity, "invalid", "contact.email")
	ann.Post("/api/orders/"+id+"/payments", payWith(" ann@example.com ")).Expect(http.StatusCreated)
	assert.Equal(t, &seckill.Address{Line1: "1 High Street", Country: "GB"}, stacktest.Read[seckill.Order](ann.Get("/api/orders/"+id)).ShipTo)

	stacktest.AssertProblem(t, admin.Patch(adminOrder(id), fields{"version": 1, "shipTo": fields{}}), http.StatusConflict, "version_conflict")
	corrected := stacktest.Read[seckill.Order](admin.Patch(adminOrder(id), fields{"shipTo": fields{"line1": "2 Low Road"}}))
	assert.Equal(t, seckill.Details{Contact: &seckill.Contact{Email: "ann@example.com"}, ShipTo: &seckill.Address{Line1: "2 Low Road"}}, corrected.Details)

	w.Clock.Advance(time.Minute)
	admin.Post(adminOrder(id)+"/fulfil", fields{"carrier": "DHL", "tracking": "1"}).Expect(http.StatusOK)
	sent := stacktest.Read[seckill.Order](admin.Post(adminOrder(id)+"/fulfil", fields{"tracking": "2"}))
	assert.Equal(t, seckill.Shipment{Carrier: "DHL", Tracking: "2"}, sent.Fulfilment.Shipment)
	assert.Equal(t, sent, stacktest.Read[seckill.Order](admin.Post(adminOrder(id)+"/fulfil", nil)))
	since := "/api/admin/orders?limit=1&updatedSince=" + url.QueryEscape(sent.UpdatedAt.Format(time.RFC3339Nano))
	assert.Equal(t, []seckill.Order{sent}, stacktest.ListAll[seckill.Order](admin, since))

	w.Clock.Advance(time.Minute)
	stacktest.AssertProblem(t, admin.Post(adminOrder(other)+"/archive", nil), http.StatusConflict, "wrong_state", "closed")
	w.CancelOrder(w.Buyer("bob"), other)
	admin.Post(adminOrder(other)+"/archive", nil).Expect(http.StatusOK)
	assert.Equal(t, []string{id}, idsOf(w.OrdersOf(sale)))
	assert.Equal(t, []string{id, other}, idsOf(stacktest.ListAll[seckill.Order](admin, since+"&includeArchived=true")))
}

func TestErasingLeavesNoPersonalDetailInAnyItemOrLog(t *testing.T) {
	var log transcript
	w := startWithStripe(t, log.option())
	hook := w.receiver(http.StatusOK)
	sale, ann := w.CreateSale(fields{"limitPerBuyer": 3}), w.funded("ann", salePrice).WithKey("k")
	details := func(body fields, name string) fields {
		body["contact"], body["shipTo"] = fields{"name": name}, fields{"line1": name}
		return body
	}
	byBalance, byMerchant, bobs := w.PlaceOrder(w.Buyer("ann"), sale, nil), w.PlaceOrder(w.Buyer("ann"), sale, nil), w.PlaceOrder(w.Buyer("bob"), sale, nil)
	payment := details(fields{"method": "balance"}, "Ann Payer")
	ann.Post("/api/orders/"+byBalance+"/payments", payment).Expect(http.StatusCreated)
	w.Admin().Post(adminOrder(byMerchant)+"/payments", details(fields{"reference": "r", "amount": salePrice}, "Ann Payer")).Expect(http.StatusCreated)
	w.Admin().Patch(adminOrder(bobs), details(fields{}, "Bob Stays")).Expect(http.StatusOK)
	w.paidByCard("ann", sale)
	w.refund(byBalance, fields{"amount": 1}).Expect(http.StatusOK)
	hook.await(seckill.EventOrderPaid, 3)

	for _, erased := range []string{`{"erased":6}`, `{"erased":0}`} {
		assert.JSONEq(t, erased, string(w.Admin().Post("/api/admin/accounts/ann/erase", nil).Body))
	}
	ann.Post("/api/orders/"+byBalance+"/payments", payment).Expect(http.StatusCreated)
	items, err := json.Marshal(w.ledgerItems())
	require.NoError(t, err)
	assert.Contains(t, string(items), "Bob Stays")
	assert.NotRegexp(t, `Ann Payer|payer@|5555550100|Card Street|Springfield`, string(items)+log.String())
	assert.Zero(t, w.stored(byBalance).Details)
}
