package repair_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/ledger"
	"seckill/shared/ledger/ledgertest"
	"seckill/shared/repair"
	"seckill/shared/seckill"
)

// largeLostSale has more orders than long work takes in one step, and no state at the gate.
func (w *world) largeLostSale() string {
	sale := w.CreateSale(fields{"stock": 600, "paymentWindowSeconds": 7 * 24 * 3600})
	var attempts []seckill.Attempt
	for i := range 520 {
		attempts = append(attempts, ledgertest.Attempt(seckill.SaleID(sale), fmt.Sprint("buyer-", i), "k", 1))
	}
	l := w.Ledger()
	for batch := range slices.Chunk(attempts, ledger.MaxAttempts) {
		_, err := l.Place(w.t.Context(), batch, time.Now)
		require.NoError(w.t, err)
	}
	w.FlushGate()
	return sale
}

func TestRepairAndAuditOutOfTimeCarryOnByTheirCursors(t *testing.T) {
	w := start(t, stacktest.Racing())
	sale := w.largeLostSale()
	w.Pause("ApplyFunction")
	w.Clock.Hurry(time.Minute)
	warm := func(cursor string) repair.Progress {
		return stacktest.Read[repair.Progress](w.Admin().Post(stacktest.AdminSale(sale)+"/warm?cursor="+cursor, nil))
	}
	first := warm("")
	require.NotEmpty(t, first.NextCursor)
	stacktest.AssertProblem(t, w.Buyer("ann").Buy(sale, nil), http.StatusServiceUnavailable, "unavailable")

	w.FlushGate()
	again := warm(first.NextCursor)
	require.NotEmpty(t, again.NextCursor, "a cursor into a state that was lost starts over")
	last := warm(again.NextCursor)
	assert.Empty(t, last.NextCursor)
	assert.Equal(t, 520, again.Holds+last.Holds)

	part := w.Audit(sale)
	require.NotEmpty(t, part.NextCursor)
	assert.Equal(t, repair.Audit{OK: true, Stock: 600, Available: 80, Held: 520, GateAvailable: 80, Problems: []string{}},
		stacktest.Read[repair.Audit](w.Admin().Get(stacktest.AdminSale(sale)+"/audit?cursor="+part.NextCursor)))
}

func TestReconcileOutOfTimeCarriesOnInTheNextRun(t *testing.T) {
	w := start(t, stacktest.Racing())
	sales := []string{w.CreateSale(fields{"startsAt": stacktest.FromNow(-time.Hour)}), w.CreateSale(fields{"startsAt": stacktest.FromNow(time.Minute)}), w.largeLostSale()}
	w.Pause("ReconcileFunction")
	w.Clock.Hurry(time.Minute)
	// One run for each small sale, and two for the large one.
	for range 4 {
		_, err := w.Invoke(t.Context(), "ReconcileFunction", nil)
		require.NoError(t, err)
	}
	reports := stacktest.ListAll[seckill.Report](w.Admin(), "/api/admin/reconcile")
	require.Len(t, reports, 4)
	repairs := 0
	for i, report := range reports {
		assert.Equal(t, i > 0, report.NextCursor != "", "%+v", report)
		repairs += report.Repairs
	}
	assert.Equal(t, len(sales)+520, repairs)
	w.Clock.Hurry(0)
	for _, sale := range sales {
		w.Settle(sale)
	}
	assert.Equal(t, 1, stacktest.Read[seckill.Report](w.Admin().Post("/api/admin/reconcile?cursor="+reports[1].NextCursor, nil)).Sales)
}
