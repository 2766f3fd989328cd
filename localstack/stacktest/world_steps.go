package stacktest

import (
	"net/http"
	"slices"
	"strings"

	"github.com/stretchr/testify/require"

	"seckill/shared/repair"
	"seckill/shared/seckill"
)

// AdminSale is a sale's path in the admin API.
func AdminSale(sale string) string { return "/api/admin/sales/" + sale }

// Win buys, and returns the order's id without waiting for the ledger.
func (w *World) Win(buyer Client, sale string, body any) string {
	w.t.Helper()
	return buyer.Buy(sale, body).Expect(http.StatusAccepted).Text("id")
}

// PlaceOrder buys, and returns the id once the order awaits payment.
func (w *World) PlaceOrder(buyer Client, sale string, body any) string {
	w.t.Helper()
	id := w.Win(buyer, sale, body)
	w.AwaitStatus(buyer, id, seckill.StatusPendingPayment)
	return id
}

// PlaceOrderOnceOnSale tries until a unit is on sale, and returns the id once the order awaits payment.
func (w *World) PlaceOrderOnceOnSale(buyer Client, sale string) (id string) {
	w.t.Helper()
	Eventually(w.t, "a unit is on sale", func() bool {
		id = buyer.Buy(sale, nil).Text("id")
		return id != ""
	})
	w.AwaitStatus(buyer, id, seckill.StatusPendingPayment)
	return id
}

// AwaitStatus waits until the buyer reads the order with this status.
func (w *World) AwaitStatus(buyer Client, id string, status seckill.Status) (order seckill.Order) {
	w.t.Helper()
	Eventually(w.t, "the order is "+string(status), func() bool {
		order = Read[seckill.Order](buyer.Get("/api/orders/" + id))
		return order.Status == status || order.Status == seckill.StatusRejected
	})
	require.Equal(w.t, status, order.Status, order.Reason)
	return order
}

// CancelOrder cancels an order as its buyer.
func (w *World) CancelOrder(buyer Client, id string) {
	w.t.Helper()
	buyer.Post("/api/orders/"+id+"/cancel", nil).Expect(http.StatusOK)
}

// CancelUnheard cancels an order, and loses the message that would tell the gate.
func (w *World) CancelUnheard(buyer, id string) {
	w.t.Helper()
	defer w.Links.CutSQS("OrdersFunction")()
	w.CancelOrder(w.Buyer(buyer), id)
}

// EditSale patches a sale.
func (w *World) EditSale(sale string, patch Fields) {
	w.t.Helper()
	w.Admin().Patch(AdminSale(sale), patch).Expect(http.StatusOK)
}

// Restock changes a sale's stock.
func (w *World) Restock(sale string, delta int) Response {
	return w.Admin().Post(AdminSale(sale)+"/stock", Fields{"delta": delta})
}

// OrdersOf lists all of a sale's orders.
func (w *World) OrdersOf(sale string) []seckill.Order {
	w.t.Helper()
	return ListAll[seckill.Order](w.Admin(), "/api/admin/orders?limit=200&sale="+sale)
}

// Audit audits a sale.
func (w *World) Audit(sale string) repair.Audit {
	w.t.Helper()
	return Read[repair.Audit](w.Admin().Get(AdminSale(sale) + "/audit"))
}

// Reconcile runs reconcile, and requires that no part of it fails.
func (w *World) Reconcile() seckill.Report {
	w.t.Helper()
	report := Read[seckill.Report](w.Admin().Post("/api/admin/reconcile", nil))
	require.Empty(w.t, report.Failures)
	return report
}

// Settle waits until nothing is on its way between gate and ledger, and requires a clean audit.
func (w *World) Settle(sale string) (audit repair.Audit) {
	w.t.Helper()
	Eventually(w.t, "gate and ledger agree", func() bool {
		audit = w.Audit(sale)
		totalsAgree := audit.GateAvailable == audit.Available && audit.Available+audit.Held+audit.Sold == audit.Stock
		return audit.Queued == 0 && totalsAgree && !slices.ContainsFunc(audit.Problems, gateIsBehind)
	})
	if !audit.OK {
		// It may have read the holds before a repair, and the totals after it.
		audit = w.Audit(sale)
	}
	require.Empty(w.t, audit.Problems)
	require.True(w.t, audit.OK)
	return audit
}

// RequireOrders waits for the queue, and requires that exactly these orders exist and are live.
func (w *World) RequireOrders(sale string, ids []string) {
	w.t.Helper()
	w.Settle(sale)
	var found []string
	for _, order := range w.OrdersOf(sale) {
		require.True(w.t, order.Live(), "%+v", order)
		found = append(found, string(order.ID))
	}
	require.ElementsMatch(w.t, ids, found)
}

// gateIsBehind recognises a message that has yet to reach the gate. A payment or a write-off changes
// no total, and the audit reports it at once if the test has moved the clock past the audit's grace.
func gateIsBehind(problem string) bool {
	return strings.Contains(problem, "missing or behind") || strings.Contains(problem, "the gate has version")
}
