package scenario

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"seckill/localstack/stacktest"
	"seckill/shared/seckill"
)

// holdAndCancel keeps a unit for a while without paying, and waits until the gate has it back.
func (w *world) holdAndCancel(buyer stacktest.Client, sale string, lasting time.Duration) (id string) {
	w.t.Helper()
	id = w.PlaceOrderOnceOnSale(buyer, sale)
	w.Clock.Advance(lasting)
	w.CancelOrder(buyer, id)
	w.Settle(sale)
	return id
}

func assertOutOfUnpaidTime(t *testing.T, response stacktest.Response) {
	t.Helper()
	stacktest.AssertProblem(t, response, http.StatusConflict, "limit_reached", "three payment windows")
	assert.Equal(t, "unpaid_time", response.Text("reason"))
}

func TestABuyerWhoKeepsCancellingRunsOutOfUnpaidTimeInTheGroup(t *testing.T) {
	w := start(t)
	size := fields{"group": "runner", "stock": 1, "endsAt": stacktest.FromNow(12 * time.Hour)}
	sale, sibling, elsewhere := w.CreateSale(size), w.CreateSale(size), w.CreateSale(nil)
	mallory := w.Buyer("mallory")
	first := w.holdAndCancel(mallory.WithKey("k"), sale, paymentWindow*8/10)
	for _, size := range []string{sibling, sale, sibling} {
		w.holdAndCancel(mallory, size, paymentWindow*8/10)
	}
	assertOutOfUnpaidTime(t, mallory.Buy(sale, nil))
	assertOutOfUnpaidTime(t, mallory.Buy(sibling, nil))
	assert.Equal(t, first, w.Win(mallory.WithKey("k"), sale, nil), "a retry still gets its order")

	w.FlushGate()
	w.Reconcile()
	assertOutOfUnpaidTime(t, mallory.Buy(sale, nil))
	w.PlaceOrder(w.Buyer("ann"), sale, nil)
	w.PlaceOrder(mallory, elsewhere, nil)
}

func TestThreeExpiredOrdersUseUpUnpaidTimeAndExtensionsAreNotCounted(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"endsAt": stacktest.FromNow(48 * time.Hour)})
	ann := w.Buyer("ann")
	for range 3 {
		id := w.PlaceOrder(ann, sale, nil)
		w.Admin().Post(adminOrder(id)+"/extend", fields{"payBy": w.Clock.Now().Add(4 * paymentWindow)}).Expect(http.StatusOK)
		w.Clock.Advance(5 * paymentWindow)
		w.Reconcile()
		w.AwaitStatus(ann, id, seckill.StatusExpired)
		w.Settle(sale)
	}
	assertOutOfUnpaidTime(t, ann.Buy(sale, nil))
}
