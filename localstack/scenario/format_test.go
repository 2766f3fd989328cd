package scenario

import (
	"encoding/json"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/feature/dynamodb/attributevalue"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack"
	"seckill/localstack/stacktest"
	"seckill/shared/gate"
	"seckill/shared/ledger"
	"seckill/shared/ledger/ledgertest"
	"seckill/shared/platform"
	"seckill/shared/platform/dynamo"
	"seckill/shared/repair/reconcile"
	"seckill/shared/seckill"
)

var storedAt = time.Date(2027, 3, 1, 9, 0, 0, 0, time.UTC)

func ledgerFrom(t *testing.T, file string) *ledger.Ledger {
	d := stores(t)
	restore(t, d, "LedgerTable", file)
	return newLedger(d)
}

func restore(t *testing.T, d *localstack.Deployment, tableID, file string) {
	table := dynamo.NewTable(platform.NewHost(nil, d.AWS, nil), d.Tables[tableID].Name)
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	for line := range strings.Lines(string(text)) {
		var attributes fields
		require.NoError(t, json.Unmarshal([]byte(line), &attributes))
		item, err := attributevalue.MarshalMap(attributes)
		require.NoError(t, err)
		require.NoError(t, table.PutOne(t.Context(), item, dynamo.Absent))
	}
}

// The file has items as schema version 1 wrote them. Deployments keep such items for good,
// so it is never rewritten: a new format adds a file.
func TestALedgerOfSchemaVersionOneStillWorks(t *testing.T) {
	d := stores(t)
	restore(t, d, "LedgerTable", "testdata/ledger-v1.jsonl")
	l, ctx := newLedger(d), t.Context()
	id := seckill.NewSaleID("runner", "seed")
	sale := seckill.Sale{
		Offer: seckill.Offer{
			ID: id, SKU: "shoe", Name: "Launch", Group: "runner", Label: "EU 42", Price: 9900, ListPrice: 12900, ShippingFee: 500,
			Currency: "USD", Stock: 10, LimitPerBuyer: 2, StartsAt: storedAt, EndsAt: storedAt.Add(time.Hour),
			PaymentWindowSeconds: 1800, Challenge: "none", Admission: "race", Version: 1,
		},
		Controls: seckill.Controls{Listed: true, RateLimits: seckill.RateLimits{PerBuyer: 5, PerAddress: 20, PerSale: 1000}, CreatedAt: storedAt, UpdatedAt: storedAt},
		Shards:   1, PeakLimit: 2, ClearAt: storedAt.Add(25 * time.Hour),
	}
	order := seckill.Order{
		ID: seckill.NewOrderID(id, "ann", "key"), SaleID: id, Buyer: "ann", SKU: "shoe", Name: "Launch", Label: "EU 42",
		Quantity: 2, Amount: 20300, Currency: "USD", Status: seckill.StatusPendingPayment, PayBy: storedAt.Add(30 * time.Minute),
		Metadata: map[string]string{"cart": "7"}, Version: 1, CreatedAt: storedAt, UpdatedAt: storedAt,
	}
	all := seckill.PageRequest{Limit: 10}

	repeated, err := l.CreateSale(ctx, seckill.IdempotencyKey{ID: "create", Fingerprint: "body"}, func() (seckill.Sale, error) { return seckill.Sale{}, assert.AnError })
	require.NoError(t, err)
	sales, err := l.Sales(ctx, all)
	require.NoError(t, err)
	active, err := l.ActiveSales(ctx, all, nil)
	require.NoError(t, err)
	assert.Equal(t, [][]seckill.Sale{{sale}, {sale}, {sale}}, [][]seckill.Sale{{repeated}, sales.Items, active.Items})
	for _, filter := range []ledger.OrderFilter{{}, {Sale: id}, {Buyer: "ann"}, {UpdatedSince: storedAt}} {
		orders, err := l.Orders(ctx, filter, all)
		require.NoError(t, err)
		assert.Equal(t, []seckill.Order{order}, orders.Items, filter)
	}
	due, err := l.OldestDue(ctx)
	require.NoError(t, err)
	assert.Equal(t, order.PayBy, due)
	host := d.Host("ReconcileFunction")
	reports, err := reconcile.New(host, l, gate.New(host)).Reports(ctx, all)
	require.NoError(t, err)
	require.Len(t, reports.Items, 1)
	assert.Equal(t, []seckill.SaleRepairs{{SaleID: id, Holds: 2}}, reports.Items[0].Repaired)

	assert.Equal(t, seckill.CodeLimitReached, ledgertest.Place(t, l, ledgertest.Attempt(id, "ann", "more", 1))[0].Reason)
	ledgertest.Cancel(t, l, order)
	assert.Equal(t, seckill.Shard{Available: 10, Placed: 2, Returned: 2}, ledgertest.Stock(t, l, id))
}

func TestTheMoneyOfSchemaVersionOneStillWorks(t *testing.T) {
	l, ctx := ledgerFrom(t, "testdata/ledger-v1-money.jsonl"), t.Context()
	page, err := l.DetailedOrders(ctx, ledger.OrderFilter{Buyer: "ann"}, seckill.PageRequest{Limit: 10})
	require.NoError(t, err)
	require.Len(t, page.Items, 1)
	order := page.Items[0]
	assert.Equal(t, []seckill.Payment{
		{ID: "card", Method: "stripe", Status: "pending", Amount: 100, Currency: "USD", CheckoutURL: "https://checkout.example/1", SessionID: "cs_1", CreatedAt: storedAt},
		{ID: "pay", Method: "balance", Status: "succeeded", Amount: 100, Currency: "USD", CreatedAt: storedAt},
	}, order.Payments)
	assert.Equal(t, []seckill.Refund{
		{ID: "back", PaymentID: "pay", Method: "balance", Status: "succeeded", Amount: 30, Currency: "USD", Restock: true, CreatedAt: storedAt},
	}, order.Refunds)
	assert.Equal(t, &seckill.Fulfilment{Shipment: seckill.Shipment{Carrier: "DHL", Tracking: "1"}, FulfilledAt: storedAt}, order.Fulfilment)
	assert.Equal(t, seckill.Details{Contact: &seckill.Contact{Email: "ann@example.com"}, ShipTo: &seckill.Address{City: "Leeds"}}, order.Details)
	due, err := l.OldestDue(ctx)
	require.NoError(t, err)
	assert.Equal(t, []time.Time{storedAt, storedAt}, []time.Time{order.PaidAt, due})
	totals, placed, err := l.Totals(ctx, "USD", storedAt.Truncate(24*time.Hour), storedAt)
	require.NoError(t, err)
	assert.Equal(t, []any{seckill.Totals{UnitsSold: 1, Revenue: 70}, int64(1)}, []any{totals, placed})

	credit, err := l.Credit(ctx, seckill.IdempotencyKey{ID: "gift"}, "ann", seckill.Entry{})
	require.NoError(t, err)
	order.Details = seckill.Details{}
	_, err = l.UpdateOrders(ctx, []seckill.Order{order}, func(order seckill.Order) (seckill.Order, error) {
		return order.Refund("rest", seckill.RefundRequest{}, storedAt)
	})
	require.NoError(t, err)
	entries, err := l.Entries(ctx, "ann", seckill.PageRequest{Limit: 10})
	require.NoError(t, err)
	require.Len(t, entries.Items, 4)
	assert.Equal(t, credit, entries.Items[3])
	accounts, err := l.Accounts(ctx, seckill.PageRequest{Limit: 10})
	require.NoError(t, err)
	assert.Equal(t, []seckill.Account{{Buyer: "ann", Balance: 500, Currency: "USD", Version: 4}}, accounts.Items)
}

// The answers are those that the API gave when it had stored these items. It may since have gained fields.
func TestProductsLinesBlocksAndWebhooksOfSchemaVersionOneStillOpen(t *testing.T) {
	w := start(t)
	var recorded struct {
		At      time.Time
		Answers map[string]any
	}
	text, err := os.ReadFile("testdata/answers-v1.json")
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(text, &recorded))
	w.Pause("NotifyFunction") // The receiver is long gone.
	w.Clock.Advance(time.Until(recorded.At))
	restore(t, w.Deployment, "LedgerTable", "testdata/ledger-v1-line.jsonl")
	restore(t, w.Deployment, "CatalogTable", "testdata/catalog-v1.jsonl")
	for path := range recorded.Answers {
		if sale, ok := strings.CutSuffix(path, "/line"); ok {
			w.Admin().Post(sale+"/warm", nil).Expect(http.StatusOK)
		}
	}
	for path, want := range recorded.Answers {
		assertIncludes(t, want, stacktest.Read[any](w.Admin().Get(path)), path)
	}
}

func assertIncludes(t *testing.T, want, got any, where string) {
	t.Helper()
	switch want := want.(type) {
	case map[string]any:
		have, _ := got.(map[string]any)
		for name, value := range want {
			assertIncludes(t, value, have[name], where+"."+name)
		}
	case []any:
		have, _ := got.([]any)
		require.Len(t, have, len(want), where)
		for i, value := range want {
			assertIncludes(t, value, have[i], where)
		}
	default:
		assert.Equal(t, want, got, where)
	}
}
