package repair_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"seckill/shared/repair"
	"seckill/shared/seckill"
)

func TestACheckRepairsALostRelease(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"stock": 1})
	w.cancelUnheard("ann", w.order(w.Buyer("ann"), sale))
	w.orderOnceOnSale(w.Buyer("bob"), sale)
	assert.Empty(t, listAll[seckill.Report](w.Admin(), "/api/admin/reconcile"))
}

func TestACheckRepairsOldSettings(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"stock": 0, "paused": true})
	rollBack := w.snapshotGate(sale)
	w.edit(sale, fields{"paused": false})
	w.restock(sale, 1).Expect(http.StatusOK)
	rollBack()
	w.orderOnceOnSale(w.Buyer("ann"), sale)
	assert.Empty(t, listAll[seckill.Report](w.Admin(), "/api/admin/reconcile"))
}

func TestRepairReplaysALostSale(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(nil)
	w.Pause("ApplyFunction")
	w.order(w.Buyer("ann"), sale)
	w.settle(sale)
	w.flushGate()
	w.clock.advance(pastGrace)
	progress := read[repair.Progress](w.Admin().Post(adminSale(sale)+"/warm", nil))
	assert.Equal(t, repair.Progress{SaleRepairs: seckill.SaleRepairs{SaleID: seckill.SaleID(sale), Rebuilds: 1, Holds: 1}}, progress)
	assertProblem(t, w.Buyer("ann").Buy(sale, nil), http.StatusConflict, "limit_reached")
}
