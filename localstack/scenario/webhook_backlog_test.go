package scenario

import (
	"fmt"
	"net/http"
	"os"
	"path"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/aws/aws-lambda-go/events"
	smithyhttp "github.com/aws/smithy-go/transport/http"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/notify/webhooks"
	"seckill/shared/platform"
	"seckill/shared/platform/queue"
	"seckill/shared/seckill"
)

// backlog stores pending deliveries for which no hint is sent.
func (r *receiver) backlog(count int) {
	w := r.w
	store := webhooks.NewStore(w.Host("AdminFunction"))
	for i := range count {
		event := seckill.NewEvent(seckill.EventSaleEnded, fmt.Sprint(i), fields{}, w.Clock.Now())
		require.NoError(w.t, store.SaveDelivery(w.t.Context(), webhooks.DeliveryRecord{Delivery: webhooks.NewDelivery(path.Base(r.path), event, w.Clock.Now()), Event: event}))
	}
}

// byHand is a paused notify, with an instance of the test's own that counts its calls to AWS.
type byHand struct {
	wake          func(r *receiver, worker int, fresh bool)
	dynamo, hints atomic.Int64
}

func (w *world) notifyByHand(transport http.RoundTripper) *byHand {
	w.Pause("NotifyFunction")
	hand, host := &byHand{}, w.Host("NotifyFunction")
	next := host.AWS.HTTPClient
	host.HTTP, host.AWS.HTTPClient = transport, smithyhttp.ClientDoFunc(func(request *http.Request) (*http.Response, error) {
		if strings.HasPrefix(request.Header.Get("X-Amz-Target"), "AmazonSQS") {
			hand.hints.Add(1)
		} else {
			hand.dynamo.Add(1)
		}
		return next.Do(request)
	})
	handler, err := w.Build("NotifyFunction", host)
	require.NoError(w.t, err)
	hand.wake = func(r *receiver, worker int, fresh bool) {
		body := queue.Encode(queue.WebhookWork{Kind: queue.WebhookSend, Webhook: path.Base(r.path), Worker: worker, Fresh: fresh})
		response, err := handler.Queue(w.t.Context(), events.SQSEvent{Records: []events.SQSMessage{{MessageId: "hint", Body: body}}})
		require.NoError(w.t, err)
		require.Empty(w.t, response.BatchItemFailures)
	}
	return hand
}

func (h *byHand) wakeAll(r *receiver) {
	for worker := range webhooks.Workers {
		h.wake(r, worker, false)
	}
}

// stopClock leaves advance as the only thing that moves notify's clock.
func stopClock(clock *atomic.Int64) stacktest.Option {
	started := time.Now().Add(time.Minute)
	return stacktest.Customize(func(function string, host *platform.Host) {
		if function == "NotifyFunction" {
			host.Now = func() time.Time { return started.Add(time.Duration(clock.Load())) }
		}
	})
}

type roundTripFunc func(*http.Request) (*http.Response, error)

func (f roundTripFunc) RoundTrip(request *http.Request) (*http.Response, error) { return f(request) }

func TestAHangingReceiverHoldsFewInstancesAndDelaysNoOther(t *testing.T) {
	const orders = 60
	w := start(t, stacktest.Racing())
	stuck, healthy, sale := w.receiver(hanging), w.receiver(http.StatusOK), w.CreateSale(fields{"stock": orders})
	stuck.backlog(300)
	w.Reconcile()
	stacktest.Eventually(t, "every worker hangs", func() bool { return stuck.calls.Load() >= webhooks.Workers })

	together(orders, func(i int) stacktest.Response { return w.Buyer(buyerName(i)).Buy(sale, nil) })
	healthy.await("order.created", orders)
	assert.LessOrEqual(t, stuck.waiting.Load(), int64(webhooks.Workers))
}

func TestAWorkerRestsAfterAHangAndItsBacklogStillEnds(t *testing.T) {
	var ahead, calls atomic.Int64
	w := start(t, stopClock(&ahead))
	r := w.receiver(http.StatusOK)
	notify := w.notifyByHand(roundTripFunc(func(*http.Request) (*http.Response, error) {
		calls.Add(1)
		return nil, os.ErrDeadlineExceeded
	}))
	r.backlog(60)
	for second := range 8 {
		ahead.Store(int64(second) * int64(time.Second))
		notify.wakeAll(r)
	}
	assert.EqualValues(t, 4*webhooks.Workers, calls.Load(), "at 0, 1, 3 and 7 seconds")
	assert.Equal(t, "no answer within 15s", r.awaitDeliveries("pending", 4*webhooks.Workers)[0].LastResult)

	ahead.Store(int64(webhooks.DeliveryWindow))
	notify.wakeAll(r)
	assert.Len(t, r.deliveries("failed"), 60)
	assert.EqualValues(t, 4*webhooks.Workers, calls.Load())
}

func TestABacklogCostsAFewCallsForEachDelivery(t *testing.T) {
	bulky(t)
	const count = 1000
	w := start(t, stacktest.Racing(), stopClock(new(atomic.Int64)))
	r, notify := w.receiver(http.StatusOK), w.notifyByHand(nil)
	r.backlog(count)
	notify.wakeAll(r)
	r.await("sale.ended", count)
	assert.EqualValues(t, count, r.calls.Load())
	assert.Less(t, notify.dynamo.Load(), int64(3*count+100))
	assert.EqualValues(t, webhooks.Workers, notify.hints.Load())
}

func TestHintsDoNotMultiplyAndDeletingStopsThem(t *testing.T) {
	var ahead atomic.Int64
	w := start(t, stopClock(&ahead))
	r, notify := w.receiver(http.StatusServiceUnavailable), w.notifyByHand(nil)
	r.backlog(40)
	for i := range 10 * webhooks.Workers {
		notify.wake(r, i%webhooks.Workers, true)
	}
	assert.EqualValues(t, 40, r.calls.Load())
	assert.EqualValues(t, webhooks.Workers, notify.hints.Load())

	w.Admin().Delete(r.path).Expect(http.StatusNoContent)
	ahead.Store(int64(time.Minute))
	notify.wakeAll(r)
	assert.EqualValues(t, 40, r.calls.Load())
	assert.EqualValues(t, webhooks.Workers, notify.hints.Load())
}
