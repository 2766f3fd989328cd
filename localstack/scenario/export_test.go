package scenario

import (
	"bytes"
	"encoding/csv"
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
	"seckill/shared/ledger/ledgertest"
	"seckill/shared/seckill"
)

// export follows the Link headers, checks each page as a file and a reply, and returns the rows by column.
func (w *world) export(query string) (rows []map[string]string) {
	w.t.Helper()
	for next := "/api/admin/orders.csv?" + query; next != ""; {
		response := w.Admin().Get(next).Expect(http.StatusOK)
		assert.Equal(w.t, "text/csv; charset=utf-8", response.Header.Get("Content-Type"))
		reply, err := json.Marshal(string(response.Body))
		require.NoError(w.t, err)
		assert.Less(w.t, len(reply), 6_000_000)
		file, marked := bytes.CutPrefix(response.Body, []byte("\uFEFF"))
		require.True(w.t, marked)
		records, err := csv.NewReader(bytes.NewReader(file)).ReadAll()
		require.NoError(w.t, err)
		for _, record := range records[1:] {
			row := map[string]string{}
			for i, column := range records[0] {
				row[column] = record[i]
			}
			rows = append(rows, row)
		}
		next, _, _ = strings.Cut(strings.TrimPrefix(response.Header.Get("Link"), "<"), ">")
	}
	return rows
}

func TestTheExportGuardsTextAndLeavesAmountsAsNumbers(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"name": "秒杀, \"跑鞋\""})
	id := w.paidOrder(w.funded("ann", salePrice), sale)
	w.PlaceOrder(w.Buyer("bob"), sale, nil)
	w.PlaceOrder(w.Buyer("cy"), sale, nil)
	w.refund(id, fields{"amount": 150}).Expect(http.StatusOK)
	assert.Len(t, w.export("limit=1&status=pending_payment"), 2)
	assert.Subset(t, w.export("buyer=ann")[0], map[string]string{
		"name": "秒杀, \"跑鞋\"", "amount": "9900", "total": "99.00", "refunds": "-1.50", "net": "97.50", "method": "balance",
	})
	guarded := []string{"=1+1", "+86 138 0000 0000", "-2", "@SUM(A1)", "＝1", "'x", "01101", "940010000000000000001", "1-2", "1E5", "MAR1", "true"}
	for _, text := range slices.Concat(guarded, []string{"北京市朝阳区", "10115", "1 High Street", "O'Neil"}) {
		w.Admin().Patch(adminOrder(id), fields{"shipTo": fields{"line1": text}}).Expect(http.StatusOK)
		if slices.Contains(guarded, text) {
			text = "'" + text
		}
		assert.Equal(t, text, w.export("buyer=ann")[0]["line1"])
	}
}

func TestNoPageOfTheLargestRowsPassesLambdasLimit(t *testing.T) {
	bulky(t)
	const count = 300
	w := start(t, stacktest.Racing())
	// JSON takes six bytes for each of these characters.
	long := strings.Repeat("<", seckill.MaxNameChars)
	details := seckill.Details{
		Contact: &seckill.Contact{Name: long, Email: long, Phone: long},
		ShipTo:  &seckill.Address{Name: long, Line1: long, Line2: long, City: long, State: long, PostalCode: long, Country: long},
	}
	sale, l := seckill.SaleID(w.CreateSale(fields{"name": long, "label": long[:seckill.MaxLabelChars], "stock": count})), w.Ledger()
	for first := 0; first < count; first += 20 {
		var attempts []seckill.Attempt
		for i := range 20 {
			attempt := ledgertest.Attempt(sale, fmt.Sprint(long[:120], first+i), "key", 1)
			attempt.Metadata = map[string]string{"m": strings.Repeat("<", seckill.MaxMetadataBytes-1)}
			attempts = append(attempts, attempt)
		}
		_, err := l.UpdateOrders(t.Context(), ledgertest.Place(t, l, attempts...), func(order seckill.Order) (seckill.Order, error) {
			order, err := order.RecordReceipt("p", seckill.Receipt{Reference: long, Amount: order.Amount}, time.Now())
			order.Details, order.HasDetails = details, true
			order.Fulfilment = &seckill.Fulfilment{Shipment: seckill.Shipment{Carrier: long, Tracking: long}}
			return order, err
		})
		require.NoError(t, err)
	}
	rows, ids := w.export(""), map[string]bool{}
	for _, row := range rows {
		ids[row["id"]] = true
	}
	assert.Len(t, rows, count)
	assert.Len(t, ids, count)
	all, err := json.Marshal(rows)
	require.NoError(t, err)
	assert.Greater(t, len(all), 6_500_000, "one page would have been too large")
}
