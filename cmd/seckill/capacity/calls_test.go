package capacity_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/cmd/seckill/capacity"
	"seckill/localstack/stacktest"
	"seckill/shared/platform"
	"seckill/shared/platform/dynamo"
)

// TestTheCallsAreAsCounted rehearses a sale one step at a time. If it fails, the product has
// changed: put the new counts in calls.go, and run `make generate`.
func TestTheCallsAreAsCounted(t *testing.T) {
	m := &meter{items: map[dynamo.Key]dynamo.Item{}}
	// A clock that stands still decides what instances remember.
	began, passed := time.Now(), atomic.Int64{}
	stack := stacktest.Start(t, stacktest.Racing(), stacktest.Customize(func(_ string, host *platform.Host) {
		host.Now = func() time.Time { return began.Add(time.Duration(passed.Load())) }
		m.attach(host)
	}))
	for function := range stack.Functions {
		stack.Pause(function)
	}
	counted := func(name string, want capacity.Calls, step func()) {
		t.Helper()
		assert.Equal(t, want, m.count(step), name)
	}
	invoke := func(function string, payload []byte) func() {
		return func() {
			_, err := stack.Invoke(t.Context(), function, payload)
			require.NoError(t, err)
		}
	}
	counted("Reconcile", capacity.Reconcile, invoke("ReconcileFunction", nil))

	sale := stack.CreateSale(stacktest.Fields{"stock": 2 * capacity.BatchSize})
	var order string
	var win, commit capacity.Calls
	// The first batch warms the instances, as in a rush. The second counts.
	for batch := range 2 {
		for i := range capacity.BatchSize {
			win = m.count(func() {
				order = stack.Buyer(fmt.Sprint("buyer-", batch, i)).Buy(sale, nil).Expect(http.StatusAccepted).Text("id")
			})
		}
		commit = m.count(invoke("PlaceFunction", receive(t, stack, "OrderQueue", "orderId", capacity.BatchSize)))
	}
	assert.Equal(t, capacity.Win, win, "Win")
	assert.Equal(t, capacity.Commit, commit, "Commit")
	lose := func() { stack.Buyer("late").Buy(sale, nil).Expect(http.StatusConflict) }
	counted("Lose", capacity.Lose, lose)
	counted("a loser is then answered from memory", capacity.Calls{}, lose)

	read := func() { stack.Anonymous().Get("/api/sales/" + sale).Expect(http.StatusOK) }
	read()
	passed.Add(int64(time.Second))
	counted("ReadSale", capacity.ReadSale, read)

	winner := stack.Buyer("buyer-1 9")
	counted("ReadOrder", capacity.ReadOrder, func() { winner.Get("/api/orders/" + order).Expect(http.StatusOK) })
	stack.Admin().Post("/api/admin/accounts/buyer-1%209/credits", stacktest.Fields{"amount": 10_000}).Expect(http.StatusCreated)
	counted("Pay", capacity.Pay, func() {
		winner.Post("/api/orders/"+order+"/payments", stacktest.Fields{"method": "balance"}).Expect(http.StatusCreated)
	})
	counted("Confirm", capacity.Confirm, invoke("ApplyFunction", receive(t, stack, "GateQueue", "holds", 1)))

	line := stack.CreateSale(stacktest.Fields{"admission": "queue", "startsAt": began.Add(time.Minute), "passesFrom": began})
	join := func(buyer string) func() {
		return func() {
			stack.Buyer(buyer).Post("/api/sales/"+line+"/passes", stacktest.Fields{}).Expect(http.StatusCreated)
		}
	}
	join("first")()
	counted("Join", capacity.Join, join("second"))
}

// receive returns an event with so many of the queue's messages that have a field.
func receive(t *testing.T, stack *stacktest.Stack, queue, field string, count int) []byte {
	t.Helper()
	var event events.SQSEvent
	for len(event.Records) < count {
		received, err := sqs.NewFromConfig(stack.AWS).ReceiveMessage(t.Context(), &sqs.ReceiveMessageInput{
			QueueUrl: new(stack.Queues[queue].URL), MaxNumberOfMessages: 10, VisibilityTimeout: 3600,
		})
		require.NoError(t, err)
		require.NotEmpty(t, received.Messages, queue)
		for _, message := range received.Messages {
			if strings.Contains(*message.Body, `"`+field+`"`) {
				event.Records = append(event.Records, events.SQSMessage{MessageId: *message.MessageId, Body: *message.Body})
			}
		}
	}
	payload, err := json.Marshal(event)
	require.NoError(t, err)
	return payload
}
