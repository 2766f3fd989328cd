package scenario

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/gate"
	"seckill/shared/seckill"
)

// markPaid pays for an order in the ledger alone. Reconcile tells the gate.
func (w *world) markPaid(id string) {
	w.t.Helper()
	l := ledgerOn(w.Host("AdminFunction"))
	order, err := l.Order(w.t.Context(), seckill.OrderID(id))
	require.NoError(w.t, err)
	_, err = l.UpdateOrders(w.t.Context(), []seckill.Order{order}, func(order seckill.Order) (seckill.Order, error) {
		order.Status, order.Version = seckill.StatusPaid, order.Version+1
		return order, nil
	})
	require.NoError(w.t, err)
}

func (w *world) announced(kind seckill.EventType, sale string) bool {
	w.t.Helper()
	l := ledgerOn(w.Host("AdminFunction"))
	left, err := l.Unannounced(w.t.Context(), kind, []seckill.Sale{{Offer: seckill.Offer{ID: seckill.SaleID(sale)}}})
	require.NoError(w.t, err)
	return len(left) == 0
}

func (w *world) reconcileFourAtOnce() {
	for _, response := range together(4, func(int) stacktest.Response { return w.Admin().Post("/api/admin/reconcile", nil) }) {
		require.Empty(w.t, stacktest.Read[seckill.Report](response).Failures)
	}
}

func TestASaleIsAnnouncedSoldOutOnceAllIsPaid(t *testing.T) {
	w := start(t, stacktest.Racing())
	r, sale, rehearsal := w.receiver(http.StatusOK), w.CreateSale(fields{"stock": 2}), w.CreateSale(fields{"stock": 1, "test": true})
	w.markPaid(w.PlaceOrder(w.Buyer("mei"), rehearsal, nil))
	w.markPaid(w.PlaceOrder(w.Buyer("mei"), sale, nil))
	last := w.PlaceOrder(w.Buyer("omar"), sale, nil)
	w.Reconcile()
	require.False(t, w.announced("sale.sold_out", sale), "a unit is unpaid")

	w.markPaid(last)
	w.FlushGate()
	w.reconcileFourAtOnce()
	assert.Equal(t, stacktest.Read[fields](w.Admin().Get(stacktest.AdminSale(sale))), r.data("sale.sold_out"))
	assert.Subset(t, r.data("sale.sold_out"), fields{"phase": "sold_out", "available": 0.0})
	assert.False(t, w.announced("sale.sold_out", rehearsal))

	// A second event would have the same id, but it would reach a webhook that was added since.
	later := w.receiver(http.StatusOK)
	w.FlushGate()
	w.reconcileFourAtOnce()
	w.EditSale(sale, fields{"endsAt": stacktest.FromNow(-time.Second)})
	w.Reconcile()
	later.await("sale.ended", 1)
	assert.Len(t, later.deliveries(""), 1)
}

func TestTheLedgerOverrulesAGateThatSaysSoldOut(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"stock": 1})
	order := w.AwaitStatus(w.Buyer("mei"), w.Win(w.Buyer("mei"), sale, nil), seckill.StatusPendingPayment)
	order.Status = seckill.StatusPaid
	_, err := gate.New(w.Host("AdminFunction")).Apply(t.Context(), order.SaleID, seckill.HoldsOf(order))
	require.NoError(t, err)
	w.awaitPhase(sale, seckill.PhaseSoldOut)

	w.Reconcile()
	assert.False(t, w.announced("sale.sold_out", sale))
}

func TestASaleIsAnnouncedEndedOnce(t *testing.T) {
	w := start(t, stacktest.Racing())
	old := w.CreateSale(nil)
	w.EditSale(old, fields{"endsAt": stacktest.FromNow(-time.Second)})
	w.Reconcile()

	r := w.receiver(http.StatusOK)
	sale, extended, rehearsal, deleted := w.CreateSale(nil), w.CreateSale(nil), w.CreateSale(fields{"test": true}), w.CreateSale(nil)
	w.EditSale(extended, fields{"endsAt": stacktest.FromNow(3 * time.Hour)})
	w.Admin().Delete(stacktest.AdminSale(deleted)).Expect(http.StatusNoContent)
	w.Clock.Advance(2 * time.Hour)
	w.reconcileFourAtOnce()

	assert.Subset(t, r.data("sale.ended"), fields{"id": sale, "phase": "ended", "available": 10.0, "version": 1.0})
	assert.Len(t, r.deliveries(""), 1)
	for _, other := range []string{extended, rehearsal, deleted} {
		assert.False(t, w.announced("sale.ended", other))
	}
}

func TestASaleIsAnnouncedEndedEvenIfItIsRetiredInTheSameRun(t *testing.T) {
	w := start(t)
	r, sale := w.receiver(http.StatusOK), w.CreateSale(nil)
	w.Clock.Advance(2 * seckill.RetryWindow)
	require.Equal(t, 1, w.Reconcile().Cleared)
	assert.Equal(t, sale, r.data("sale.ended")["id"])
}
