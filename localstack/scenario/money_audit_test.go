package scenario

import (
	"maps"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/functions/admin"
	"seckill/localstack/stacktest"
	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

func TestTheMoneyAuditCatchesEachKindOfTampering(t *testing.T) {
	w := start(t)
	id := w.paidOrder(w.funded("ann", 10_000), w.CreateSale(nil))
	w.refund(id, fields{"amount": 700}).Expect(http.StatusOK)
	clean, items := admin.MoneyAudit{OK: true, Orders: 1, Accounts: 1, Problems: []string{}}, w.ledgerItems()
	for _, row := range []struct{ kind, text, forged, problem string }{
		{"account#", `"balance":800`, `"balance":900`, "the balance is 900"},
		{"account#", `"version":3`, `"version":4`, "it has 3 entries"},
		{"entries#", `"amount":10000`, `"amount":20000`, "sum to 10800"},
		{"entries#", `"amount":-9900`, `"amount":-1`, "has no entry of -9900"},
		{"orders#", `"status":"paid"`, `"status":"cancelled"`, "neither goods nor a refund"},
		{"orders#", `"payments":`, `"other":`, "it is paid with 0 payments"},
		{"orders#", `"refunds":`, `"other":`, "of 700 is not in order"},
		{"orders#", `"amount":700`, `"amount":10000`, "by 100 more than was paid"},
		{"orders#", `"quantity":1,"amount":9900`, `"quantity":1,"amount":9901`, "not 9901 USD"},
	} {
		for _, item := range items {
			if !strings.HasPrefix(item.Key().Partition, row.kind) || !strings.Contains(item.Text("doc"), row.text) {
				continue
			}
			forged := maps.Clone(item)
			forged["doc"] = dynamo.Text(strings.Replace(item.Text("doc"), row.text, row.forged, 1))
			require.NoError(t, w.table().PutOne(t.Context(), forged, dynamo.Expression{}))
			audit := w.auditMoney()
			require.NoError(t, w.table().PutOne(t.Context(), item, dynamo.Expression{}))
			if !audit.OK && strings.Contains(strings.Join(audit.Problems, ";"), row.problem) {
				row.problem = ""
			}
		}
		assert.Empty(t, row.problem, "it was not reported")
	}
	assert.Equal(t, clean, w.auditMoney())
}

func TestTheMoneyAuditCarriesOnFromItsCursor(t *testing.T) {
	w := start(t)
	pay(w.funded("ann", salePrice), w.PlaceOrder(w.Buyer("ann"), w.CreateSale(nil), nil), seckill.MethodBalance).Expect(http.StatusCreated)
	w.Clock.Hurry(time.Minute)
	parts := []admin.MoneyAudit{w.auditMoney()}
	for cursor := parts[0].NextCursor; cursor != ""; cursor = parts[len(parts)-1].NextCursor {
		parts = append(parts, stacktest.Read[admin.MoneyAudit](w.Admin().Get("/api/admin/audit?cursor="+url.QueryEscape(cursor))))
	}
	require.Len(t, parts, 3, "orders, top-ups and accounts")
	assert.Equal(t, []int{1, 0, 0, 1}, []int{parts[0].Orders, parts[0].Accounts, parts[2].Orders, parts[2].Accounts})
	stacktest.AssertProblem(t, w.Admin().Get("/api/admin/audit?cursor=nonsense"), http.StatusUnprocessableEntity, "invalid", "cursor")
}
