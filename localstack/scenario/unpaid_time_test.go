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
	id = w.orderOnceOnSale(buyer, sale)
	w.clock.advance(lasting)
	w.cancel(buyer, id)
	w.settle(sale)
	return id
}

func assertOutOfUnpaidTime(t *testing.T, response stacktest.Response) {
	t.Helper()
	assertProblem(t, response, http.StatusConflict, "limit_reached", "three payment windows")
	assert.Equal(t, "unpaid_time", response.Text("reason"))
}

func TestABuyerWhoKeepsCancellingRunsOutOfUnpaidTimeInTheGroup(t *testing.T) {
	w := start(t)
	size := fields{"group": "runner", "stock": 1, "endsAt": fromNow(12 * time.Hour)}
	sale, sibling, elsewhere := w.CreateSale(size), w.CreateSale(size), w.CreateSale(nil)
	mallory := w.Buyer("mallory")
	first := w.holdAndCancel(mallory.WithKey("k"), sale, paymentWindow*8/10)
	for _, size := range []string{sibling, sale, sibling} {
		w.holdAndCancel(mallory, size, paymentWindow*8/10)
	}
	assertOutOfUnpaidTime(t, mallory.Buy(sale, nil))
	assertOutOfUnpaidTime(t, mallory.Buy(sibling, nil))
	assert.Equal(t, first, w.accept(mallory.WithKey("k"), sale, nil), "a retry still gets its order")

	w.flushGate()
	w.reconcile()
	assertOutOfUnpaidTime(t, mallory.Buy(sale, nil))
	w.order(w.Buyer("ann"), sale, nil)
	w.order(mallory, elsewhere, nil)
}

func TestThreeExpiredOrdersUseUpUnpaidTimeAndExtensionsAreNotCounted(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"endsAt": fromNow(48 * time.Hour)})
	ann := w.Buyer("ann")
	for range 3 {
		id := w.order(ann, sale, nil)
		w.Admin().Post(adminOrder(id)+"/extend", fields{"payBy": w.clock.now().Add(4 * paymentWindow)}).Expect(http.StatusOK)
		w.clock.advance(5 * paymentWindow)
		w.reconcile()
		w.awaitStatus(ann, id, seckill.StatusExpired)
		w.settle(sale)
	}
	assertOutOfUnpaidTime(t, ann.Buy(sale, nil))
}
