package scenario

import (
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"sync/atomic"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/notify/webhooks"
	"seckill/shared/seckill"
)

const adminWebhooks = "/api/admin/webhooks"

// hanging is the status of a receiver that never answers.
const hanging = -1

// receiver is a merchant's webhook. It fails the test on a call whose signature is wrong.
type receiver struct {
	w *world
	// path is the webhook's in the admin API.
	path   string
	status atomic.Int64
	// retryAfter, if set, is sent as that header.
	retryAfter atomic.Pointer[string]
	// calls counts all calls, and waiting those that hang.
	calls, waiting atomic.Int64

	mu       sync.Mutex
	verifier *standardwebhooks.Webhook
	accepted map[string]seckill.Event
}

func (w *world) receiver(status int64) *receiver {
	w.t.Helper()
	r := &receiver{w: w, accepted: map[string]seckill.Event{}}
	r.status.Store(status)
	server := httptest.NewServer(r)
	w.t.Cleanup(server.Close)
	r.mu.Lock()
	defer r.mu.Unlock()
	created := w.Admin().Post(adminWebhooks, fields{"url": server.URL + "/hook"}).Expect(http.StatusCreated)
	verifier, err := standardwebhooks.NewWebhook(created.Text("secret"))
	require.NoError(w.t, err)
	r.path, r.verifier = adminWebhooks+"/"+created.Text("id"), verifier
	return r
}

func (r *receiver) ServeHTTP(reply http.ResponseWriter, request *http.Request) {
	body, err := io.ReadAll(request.Body)
	if err != nil {
		return // The stack is stopping.
	}
	status := r.status.Load()
	if r.calls.Add(1); status == hanging {
		r.waiting.Add(1)
		defer r.waiting.Add(-1)
		select {
		case <-request.Context().Done():
		case <-r.w.t.Context().Done():
		}
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	verify := r.verifier.Verify
	if r.w.Clock.Ahead.Load() != 0 {
		verify = r.verifier.VerifyIgnoringTimestamp
	}
	var event seckill.Event
	assert.NoError(r.w.t, verify(body, request.Header))
	assert.NoError(r.w.t, json.Unmarshal(body, &event))
	assert.Equal(r.w.t, event.ID, request.Header.Get("Webhook-Id"))
	if status == http.StatusOK {
		r.accepted[event.ID] = event
	}
	wait := r.retryAfter.Load()
	if wait != nil {
		reply.Header().Set("Retry-After", *wait)
	}
	reply.WriteHeader(int(status))
}

// await returns the accepted events of a type, once there are this many.
func (r *receiver) await(kind seckill.EventType, count int) (events []seckill.Event) {
	r.w.t.Helper()
	stacktest.Eventually(r.w.t, "the receiver has "+string(kind), func() bool {
		r.mu.Lock()
		defer r.mu.Unlock()
		events = slices.DeleteFunc(slices.Collect(maps.Values(r.accepted)), func(event seckill.Event) bool { return event.Type != kind })
		return len(events) >= count
	})
	require.Len(r.w.t, events, count)
	return events
}

// data returns the data of the one event of a type.
func (r *receiver) data(kind seckill.EventType) (data fields) {
	r.w.t.Helper()
	require.NoError(r.w.t, json.Unmarshal(r.await(kind, 1)[0].Data, &data))
	return data
}

func (r *receiver) deliveries(status string) []webhooks.Delivery {
	r.w.t.Helper()
	return stacktest.ListAll[webhooks.Delivery](r.w.Admin(), r.path+"/deliveries?limit=40&status="+status)
}

// awaitDeliveries waits until this many deliveries have the status, and an attempt behind them.
func (r *receiver) awaitDeliveries(status string, count int) (deliveries []webhooks.Delivery) {
	r.w.t.Helper()
	stacktest.Eventually(r.w.t, "deliveries are "+status, func() bool {
		deliveries = slices.DeleteFunc(r.deliveries(status), func(delivery webhooks.Delivery) bool { return delivery.Attempts == 0 })
		return len(deliveries) == count
	})
	return deliveries
}
