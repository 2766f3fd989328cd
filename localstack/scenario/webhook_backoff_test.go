package scenario

import (
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/notify/webhooks"
)

func TestA410TurnsAWebhookOffAndItsEventsWaitUntilItIsTurnedOn(t *testing.T) {
	w := start(t)
	gone, healthy, sale := w.receiver(http.StatusGone), w.receiver(http.StatusOK), w.CreateSale(fields{"endsAt": stacktest.FromNow(100 * time.Hour), "paymentWindowSeconds": 600000})
	w.PlaceOrder(w.Buyer("mei"), sale, nil)
	assert.Equal(t, "HTTP 410", gone.awaitDeliveries("pending", 1)[0].LastResult)
	assert.True(t, stacktest.Read[webhooks.Webhook](w.Admin().Get(gone.path)).Disabled())

	w.PlaceOrder(w.Buyer("omar"), sale, nil)
	healthy.await("order.created", 2)
	stacktest.Eventually(t, "both events wait", func() bool { return len(gone.deliveries("pending")) == 2 })
	w.Clock.Advance(2 * webhooks.DeliveryWindow)
	w.Reconcile()
	assert.EqualValues(t, 1, gone.calls.Load())

	// The events are older than a day, and a first failure must still not be their last.
	gone.status.Store(http.StatusInternalServerError)
	assert.False(t, stacktest.Read[webhooks.Webhook](w.Admin().Post(gone.path+"/enable", nil)).Disabled())
	stacktest.Eventually(t, "both are tried", func() bool { return gone.calls.Load() >= 3 })
	gone.status.Store(http.StatusOK)
	gone.await("order.created", 2)
	stacktest.AssertProblem(t, w.Admin().Post(adminWebhooks+"/none/enable", nil), http.StatusNotFound, "not_found")
}

func TestAWebhookThatIsOffGetsNoMoreOfItsBacklog(t *testing.T) {
	w := start(t, stopClock(new(atomic.Int64)))
	r, notify := w.receiver(http.StatusGone), w.notifyByHand(nil)
	r.backlog(20)
	notify.wakeAll(r)
	notify.wakeAll(r)
	assert.EqualValues(t, 1, r.calls.Load())
	assert.Len(t, r.deliveries("pending"), 20)

	called := stacktest.Read[webhooks.Webhook](w.Admin().Get(r.path))
	w.Admin().Post(r.path+"/enable", nil).Expect(http.StatusOK)
	disabled, err := webhooks.NewStore(w.Host("AdminFunction")).DisableWebhook(t.Context(), called, w.Clock.Now())
	require.NoError(t, err)
	assert.False(t, disabled, "the late answer to a call from before it was turned on")
}

func TestAnOverloadedReceiverIsLeftAloneForAsLongAsItAsks(t *testing.T) {
	const events = 40
	var ahead atomic.Int64
	w := start(t, stopClock(&ahead))
	r, notify := w.receiver(http.StatusTooManyRequests), w.notifyByHand(nil)
	w.Clock.Advance(time.Second) // The receiver then accepts timestamps that are ahead.
	r.retryAfter.Store(new("600"))
	r.backlog(events)
	notify.wakeAll(r)
	r.status.Store(http.StatusOK)
	ahead.Store(int64(599 * time.Second))
	notify.wakeAll(r)
	assert.EqualValues(t, webhooks.Workers, r.calls.Load(), "one call from each worker")

	ahead.Store(int64(601 * time.Second))
	notify.wakeAll(r)
	assert.Len(t, r.deliveries("delivered"), events)
}

func TestRetryAfterOnAnotherFailurePutsOffOnlyThatEvent(t *testing.T) {
	const events = 12
	w := start(t, stopClock(new(atomic.Int64)))
	r, notify := w.receiver(http.StatusConflict), w.notifyByHand(nil)
	r.retryAfter.Store(new("600"))
	r.backlog(events)
	notify.wakeAll(r)
	for _, delivery := range r.awaitDeliveries("pending", events) {
		assert.Equal(t, 10*time.Minute, delivery.NextAttemptAt.Sub(delivery.LastAttemptAt))
	}
}
