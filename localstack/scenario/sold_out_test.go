package scenario

import (
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"seckill/localstack/stacktest"
	"seckill/shared/platform"
)

func TestSoldOutIsCachedButHoldersStillReachTheGate(t *testing.T) {
	// buy's clock stands still, so its cached "sold out" lasts until the test moves it.
	began := time.Now()
	var passed atomic.Int64
	w := start(t, stacktest.Customize(func(function string, host *platform.Host) {
		if function == "BuyFunction" {
			host.Now = func() time.Time { return began.Add(time.Duration(passed.Load())) }
		}
	}))
	sale := w.CreateSale(fields{"stock": 1})
	calls := w.Links.RedisCallsOf("BuyFunction")
	ann, bob := w.Buyer("ann").WithKey("k"), w.Buyer("bob").WithKey("k")
	callsForACrowd := func() int64 {
		before := calls.Load()
		for i := range 50 {
			stacktest.AssertProblem(t, w.Buyer(buyerName(i)).Buy(sale, nil), http.StatusConflict, "sold_out")
		}
		return calls.Load() - before
	}
	first := w.PlaceOrder(ann, sale, nil)
	assert.EqualValues(t, 1, callsForACrowd())
	assert.Equal(t, first, w.Win(ann, sale, nil))
	stacktest.AssertProblem(t, w.Anonymous().Buy(sale, nil), http.StatusUnauthorized, "unauthorized")

	w.CancelOrder(ann, first)
	w.awaitPhase(sale, "open")
	passed.Add(int64(250 * time.Millisecond))
	second := w.PlaceOrder(bob, sale, nil)
	assert.EqualValues(t, 1, callsForACrowd())
	assert.Equal(t, second, w.Win(bob, sale, nil), "the returned unit's new holder")
	assert.Equal(t, first, w.Win(ann, sale, nil), "the holder whose order has closed")
}
