package deadletters

import (
	"context"
	"errors"
	"math"
	"strconv"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/aws/aws-sdk-go-v2/service/sqs/types"
	"github.com/aws/smithy-go/middleware"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	assets "seckill"
	"seckill/localstack/stacktest"
	"seckill/shared/platform/queue"
)

func TestFindFollowsTheTemplate(t *testing.T) {
	const mail = `
Resources:
  MailQueue: {Properties: {RedrivePolicy: {deadLetterTargetArn: !GetAtt Graveyard.Arn}}}
  Graveyard: {Type: AWS::SQS::Queue}
  LeftOut: {Properties: {RedrivePolicy: {deadLetterTargetArn: !GetAtt AlsoLeftOut.Arn}}}
`
	locate := func(_ context.Context, id string) (string, error) {
		return map[string]string{"MailQueue": "mail", "Graveyard": "dead"}[id], nil
	}
	queues, err := Find(t.Context(), []byte(mail), locate)
	require.NoError(t, err)
	require.Equal(t, []Queue{{Name: "MailQueue", URL: "mail", DeadLettersURL: "dead"}}, queues)
	for _, typed := range []string{"MailQueue", "mail", " Mails ", "mail-queue"} {
		named, err := Named(queues, typed)
		require.NoError(t, err)
		assert.Equal(t, queues[0], named)
	}

	shared := mail + "  Other: {Properties: {RedrivePolicy: {deadLetterTargetArn: !GetAtt Graveyard.Arn}}}"
	_, err = Find(t.Context(), []byte(shared), locate)
	require.ErrorContains(t, err, "a dead-letter queue of its own")
}

func TestSummaries(t *testing.T) {
	for _, test := range []struct {
		queue, body, summary string
		readable             bool
	}{
		{"TimerQueue", queue.Encode(queue.Sweep{}), "work has fallen due", true},
		{"TimerQueue", `{"schemaVersion":9}`, "schema version 9", false},
		{"GateQueue", queue.Encode(queue.GateWork{SaleID: "nonsense"}), "not a sale's id", false},
		{"OrderQueue", "\x1b[2J\n", `"\x1b[2J\n"`, false},
		{"MailQueue", `{"schemaVersion":1,"message":{"to":"ada"}}`, "ada", true},
		{"WebhookQueue", queue.Encode(queue.WebhookWork{Webhook: "crm"}), `webhook "crm"`, true},
		{"WebhookQueue", queue.Encode(queue.WebhookWork{}), "either an outbox or a webhook", false},
		{"MailQueue", "hello", "cannot be read", false},
	} {
		letter := read(test.queue, types.Message{Body: &test.body})
		assert.Contains(t, letter.Summary, test.summary)
		assert.NotContains(t, letter.Summary, "\x1b")
		assert.Equal(t, test.readable, letter.Readable, test.body)
	}
}

type fixture struct {
	t      *testing.T
	client *sqs.Client
	queue  Queue
}

func withLetters(t *testing.T, count int) fixture {
	t.Helper()
	stacktest.Parallel(t)
	stores := stacktest.Stores(t)
	f := fixture{t: t, client: sqs.NewFromConfig(stores.AWS)}
	queues, err := Find(t.Context(), assets.Template, OnEmulator(f.client, stores.Options.Name))
	require.NoError(t, err)
	f.queue, err = Named(queues, "OrderQueue")
	require.NoError(t, err)
	require.Equal(t, stores.Queues["OrderDeadLetters"].URL, f.queue.DeadLettersURL)
	for i := range count {
		f.add(strconv.Itoa(i))
	}
	return f
}

func (f fixture) add(body string) {
	_, err := f.client.SendMessage(f.t.Context(), &sqs.SendMessageInput{QueueUrl: &f.queue.DeadLettersURL, MessageBody: &body})
	require.NoError(f.t, err)
}

// bodies returns what is visible in any queue, and leaves it there.
func (f fixture) bodies(url string) []string {
	report, err := Visit(f.t.Context(), f.client, Queue{DeadLettersURL: url}, math.MaxInt, func(string) Fate { return Kept })
	require.NoError(f.t, err)
	var bodies []string
	for _, letter := range report.Letters {
		bodies = append(bodies, letter.Body)
	}
	return bodies
}

func TestShowingLeavesEveryLetterVisible(t *testing.T) {
	f := withLetters(t, 25)
	report, err := Visit(t.Context(), f.client, f.queue, 10, func(string) Fate { return Kept })
	require.NoError(t, err)
	assert.Equal(t, 25, report.Count)
	assert.Len(t, report.Letters, 10)
	assert.Len(t, f.bodies(f.queue.DeadLettersURL), 25)
}

func TestAVisitEndsOnAQueueThatRefills(t *testing.T) {
	for _, fate := range []Fate{Kept, Resent} {
		t.Run(string(fate), func(t *testing.T) {
			f := withLetters(t, 10)
			report, err := Visit(t.Context(), f.client, f.queue, math.MaxInt, func(string) Fate {
				f.add("another")
				return fate
			})
			require.NoError(t, err)
			assert.Len(t, report.Letters, 10+countSlack)
		})
	}
}

func TestInterruptionLeavesEveryLetterVisible(t *testing.T) {
	f := withLetters(t, 5)
	ctx, interrupt := context.WithCancel(t.Context())
	_, err := Visit(ctx, f.client, f.queue, math.MaxInt, func(string) Fate {
		interrupt()
		return Resent
	})
	require.ErrorIs(t, err, context.Canceled)
	assert.Len(t, f.bodies(f.queue.DeadLettersURL), 5)
}

func TestAFailedCallLosesNothing(t *testing.T) {
	for operation, resent := range map[string][]string{"SendMessage": nil, "DeleteMessage": {"0"}} {
		t.Run(operation, func(t *testing.T) {
			f := withLetters(t, 1)
			broken := sqs.New(f.client.Options(), func(options *sqs.Options) {
				options.APIOptions = append(options.APIOptions, func(stack *middleware.Stack) error {
					if stack.ID() == operation {
						return errors.New("broken")
					}
					return nil
				})
			})
			report, err := Visit(t.Context(), broken, f.queue, math.MaxInt, func(string) Fate { return Resent })
			require.ErrorContains(t, err, "broken")
			assert.Equal(t, Kept, report.Letters[0].Fate)
			assert.Equal(t, []string{"0"}, f.bodies(f.queue.DeadLettersURL))
			assert.Equal(t, resent, f.bodies(f.queue.URL))
		})
	}
}
