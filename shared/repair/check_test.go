package repair_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"seckill/localstack/stacktest"
	"seckill/shared/repair"
	"seckill/shared/seckill"
)

func TestACheckRepairsALostRelease(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"stock": 1})
	w.CancelUnheard("ann", w.PlaceOrder(w.Buyer("ann"), sale, nil))
	w.PlaceOrderOnceOnSale(w.Buyer("bob"), sale)
	assert.Empty(t, stacktest.ListAll[seckill.Report](w.Admin(), "/api/admin/reconcile"))
}

func TestACheckRepairsOldSettings(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"stock": 0, "paused": true})
	rollBack := w.SnapshotGate(sale)
	w.EditSale(sale, fields{"paused": false})
	w.Restock(sale, 1).Expect(http.StatusOK)
	rollBack()
	w.PlaceOrderOnceOnSale(w.Buyer("ann"), sale)
	assert.Empty(t, stacktest.ListAll[seckill.Report](w.Admin(), "/api/admin/reconcile"))
}

func TestRepairReplaysALostSale(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(nil)
	w.Pause("ApplyFunction")
	w.PlaceOrder(w.Buyer("ann"), sale, nil)
	w.Settle(sale)
	w.FlushGate()
	w.Clock.Advance(pastGrace)
	progress := stacktest.Read[repair.Progress](w.Admin().Post(stacktest.AdminSale(sale)+"/warm", nil))
	assert.Equal(t, repair.Progress{SaleRepairs: seckill.SaleRepairs{SaleID: seckill.SaleID(sale), Rebuilds: 1, Holds: 1}}, progress)
	stacktest.AssertProblem(t, w.Buyer("ann").Buy(sale, nil), http.StatusConflict, "limit_reached")
}
