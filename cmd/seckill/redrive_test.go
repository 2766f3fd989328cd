package main

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/aws/aws-sdk-go-v2/service/sqs/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/cmd/seckill/deadletters"
	"seckill/localstack/stacktest"
	"seckill/shared/platform/queue"
	"seckill/shared/seckill"
)

type redriveStack struct {
	*stacktest.Stack
	t   *testing.T
	sqs *sqs.Client
}

func startRedriveStack(t *testing.T, options ...stacktest.Option) redriveStack {
	t.Helper()
	stacktest.Parallel(t)
	stack := stacktest.Start(t, options...)
	return redriveStack{Stack: stack, t: t, sqs: sqs.NewFromConfig(stack.AWS)}
}

func (s redriveStack) redrive(command redriveCommand) (string, error) {
	command.AWSEndpoint, command.Name = s.Options.AWSEndpoint, s.Options.Name
	var out strings.Builder
	err := command.run(s.t.Context(), &out)
	return out.String(), err
}

func (s redriveStack) send(queueName, body string) (id string) {
	sent, err := s.sqs.SendMessage(s.t.Context(), &sqs.SendMessageInput{QueueUrl: new(s.Queues[queueName].URL), MessageBody: &body})
	require.NoError(s.t, err)
	return *sent.MessageId
}

func (s redriveStack) awaitLength(queueName string, length int) {
	s.t.Helper()
	require.EventuallyWithT(s.t, func(c *assert.CollectT) {
		described, err := s.sqs.GetQueueAttributes(s.t.Context(), &sqs.GetQueueAttributesInput{
			QueueUrl: new(s.Queues[queueName].URL), AttributeNames: []types.QueueAttributeName{types.QueueAttributeNameAll},
		})
		require.NoError(c, err)
		visible, visibleErr := strconv.Atoi(described.Attributes["ApproximateNumberOfMessages"])
		hidden, hiddenErr := strconv.Atoi(described.Attributes["ApproximateNumberOfMessagesNotVisible"])
		require.NoError(c, errors.Join(visibleErr, hiddenErr))
		assert.Equal(c, length, visible+hidden)
	}, time.Minute, 50*time.Millisecond)
}

// awaitOrder returns the order as its buyer sees it.
func (s redriveStack) awaitOrder(attempt seckill.Attempt, status seckill.Status) (order seckill.Order) {
	s.t.Helper()
	require.EventuallyWithT(s.t, func(c *assert.CollectT) {
		s.Buyer(attempt.Buyer).Get("/api/orders/" + string(attempt.OrderID)).Decode(&order)
		assert.Equal(c, status, order.Status)
	}, time.Minute, 50*time.Millisecond)
	return order
}

func attemptOf(sale, buyer, key string) seckill.Attempt {
	return seckill.Attempt{
		OrderID: seckill.NewOrderID(seckill.SaleID(sale), buyer, key), Buyer: buyer, Purchase: seckill.Purchase{Quantity: 1}, SaleVersion: 1,
	}
}

func (s redriveStack) buy(sale, buyer string) seckill.Attempt {
	attempt := attemptOf(sale, buyer, "first")
	require.EqualValues(s.t, attempt.OrderID, s.Buyer(buyer).WithKey("first").Buy(sale, nil).Expect(http.StatusAccepted).Text("id"))
	return attempt
}

func TestRedriveShowsSendsAndDiscards(t *testing.T) {
	s := startRedriveStack(t, stacktest.RedeliverAfter(time.Second))
	attempt := attemptOf(s.CreateSale(nil), "ada", "first")
	s.send("OrderQueue", "{poison")
	good := s.send("OrderDeadLetters", queue.Encode(attempt))
	s.send("TimerDeadLetters", queue.Encode(queue.Sweep{Kind: queue.SweepDue}))
	s.awaitLength("OrderDeadLetters", 2)

	printed, err := s.redrive(redriveCommand{JSON: true, Queue: new("orders")})
	require.NoError(t, err)
	var report redriveReport
	require.NoError(t, json.Unmarshal([]byte(printed), &report))
	require.Len(t, report.Queues, 1)
	require.Len(t, report.Queues[0].Letters, 2)
	byReadable := map[bool]deadletters.Letter{}
	for _, letter := range report.Queues[0].Letters {
		byReadable[letter.Readable] = letter
		assert.WithinDuration(t, time.Now(), letter.SentAt, time.Hour)
	}
	assert.Equal(t, "{poison", byReadable[false].Body)
	assert.Contains(t, byReadable[true].Summary, attempt.OrderID)

	printed, err = s.redrive(redriveCommand{Send: true, IDs: []string{" " + strings.ToUpper(good) + ","}})
	require.NoError(t, err)
	assert.Regexp(t, "OrderQueue: 2 dead, 1 not listed\n  "+good+"  resent ", printed)
	s.awaitOrder(attempt, seckill.StatusPendingPayment)

	printed, err = s.redrive(redriveCommand{Discard: true, IDs: []string{byReadable[false].ID, good}})
	require.ErrorContains(t, err, "found no dead letter "+good)
	assert.Regexp(t, `discarded .* cannot be read: .*\{poison`, printed)
	s.awaitLength("OrderDeadLetters", 0)
	s.awaitLength("TimerDeadLetters", 1)
}

func TestARedrivenOrderBreaksNoGuarantee(t *testing.T) {
	s := startRedriveStack(t)
	roomy, scarce := s.CreateSale(nil), s.CreateSale(stacktest.Fields{"stock": 1})
	brief := s.CreateSale(stacktest.Fields{"paymentWindowSeconds": 1})
	expired, placed, cancelled, last := s.buy(brief, "eve"), s.buy(roomy, "ada"), s.buy(roomy, "cy"), s.buy(scarce, "lee")
	s.awaitOrder(cancelled, seckill.StatusPendingPayment)
	s.Buyer("cy").Post("/api/orders/"+string(cancelled.OrderID)+"/cancel", nil).Expect(http.StatusOK)
	// Rejected for the limit, which no longer stands in its way when it is redriven.
	blocker, rejected := s.buy(roomy, "rex"), attemptOf(roomy, "rex", "second")
	s.awaitOrder(blocker, seckill.StatusPendingPayment)
	s.send("OrderQueue", queue.Encode(rejected))
	s.awaitOrder(rejected, seckill.StatusRejected)
	s.Buyer("rex").Post("/api/orders/"+string(blocker.OrderID)+"/cancel", nil).Expect(http.StatusOK)

	known := []seckill.Attempt{placed, last, cancelled, rejected, expired}
	var before []seckill.Order
	for i, status := range []seckill.Status{
		seckill.StatusPendingPayment, seckill.StatusPendingPayment, seckill.StatusCancelled, seckill.StatusRejected, seckill.StatusExpired,
	} {
		before = append(before, s.awaitOrder(known[i], status))
	}
	tooLate, overLimit := attemptOf(scarce, "tom", "first"), attemptOf(roomy, "ada", "second")
	for _, attempt := range append([]seckill.Attempt{tooLate, overLimit}, known...) {
		s.send("OrderDeadLetters", queue.Encode(attempt))
	}

	printed, err := s.redrive(redriveCommand{Send: true})
	require.NoError(t, err)
	require.Equal(t, len(known)+2, strings.Count(printed, " resent "))
	for _, name := range []string{"OrderQueue", "GateQueue", "OrderDeadLetters"} {
		s.awaitLength(name, 0)
	}
	for i, attempt := range known {
		assert.Equal(t, before[i], s.awaitOrder(attempt, before[i].Status))
	}
	assert.Equal(t, seckill.CodeSoldOut, s.awaitOrder(tooLate, seckill.StatusRejected).Reason)
	assert.Equal(t, seckill.CodeLimitReached, s.awaitOrder(overLimit, seckill.StatusRejected).Reason)
	type units struct{ Held, Available, GateAvailable int }
	for sale, want := range map[string]units{roomy: {1, 9, 9}, scarce: {1, 0, 0}, brief: {0, 10, 10}} {
		var got units
		s.Admin().Get("/api/admin/sales/" + sale + "/audit").Expect(http.StatusOK).Decode(&got)
		assert.Equal(t, want, got)
	}
}

func TestRedriveNamesWhatIsWrong(t *testing.T) {
	s := startRedriveStack(t)
	s.send("OrderDeadLetters", "stays")
	for _, test := range []struct {
		command redriveCommand
		want    string
	}{
		{redriveCommand{Discard: true}, "give a message's id"},
		{redriveCommand{Send: true, IDs: []string{""}}, "give a message's id"},
		{redriveCommand{Send: true, Queue: new("")}, `no queue ""`},
		{redriveCommand{Send: true, Queue: new("mail")}, "OrderQueue"},
	} {
		_, err := s.redrive(test.command)
		require.ErrorContains(t, err, test.want)
	}
	s.awaitLength("OrderDeadLetters", 1)
	stranger := redriveCommand{AWSEndpoint: s.Options.AWSEndpoint, Name: "stranger"}
	require.ErrorContains(t, stranger.run(t.Context(), io.Discard), "no stack named stranger")
}

func TestRedriveReachesTheEmbeddedStoresOfDev(t *testing.T) {
	freshSecrets(t)
	printed, _ := startDev(t, devCommand{Empty: true})
	line := regexp.MustCompile(`redrive --aws-endpoint (\S+) --name (\S+)`).FindStringSubmatch(printed)
	require.NotNil(t, line, printed)
	var out strings.Builder
	require.NoError(t, (&redriveCommand{AWSEndpoint: line[1], Name: line[2]}).run(t.Context(), &out))
	assert.Contains(t, out.String(), "OrderQueue: 0 dead\n")
}
