package scenario

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/scheduler"
	"github.com/aws/aws-sdk-go-v2/service/scheduler/types"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack"
	"seckill/localstack/stacktest"
	"seckill/shared/ledger/ledgertest"
	"seckill/shared/platform/queue"
	"seckill/shared/platform/timer"
	"seckill/shared/seckill"
)

// stores is start for a test of adapters: nothing runs.
func stores(t *testing.T) *localstack.Deployment {
	t.Helper()
	stacktest.Parallel(t)
	return stacktest.Stores(t)
}

// receiveBodies takes up to ten messages, which stay hidden for the rest of the test.
func receiveBodies(t *testing.T, d *localstack.Deployment, name string) (bodies []string) {
	t.Helper()
	received, err := sqs.NewFromConfig(d.AWS).ReceiveMessage(t.Context(), &sqs.ReceiveMessageInput{
		QueueUrl: aws.String(d.Queues[name].URL), MaxNumberOfMessages: 10, VisibilityTimeout: 600,
	})
	require.NoError(t, err)
	for _, message := range received.Messages {
		bodies = append(bodies, *message.Body)
	}
	return bodies
}

func TestAQueueSendsMoreMessagesThanFitInABatch(t *testing.T) {
	d := stores(t)
	var sent, got []seckill.Attempt
	for i := range 23 {
		sent = append(sent, ledgertest.Attempt(seckill.NewSaleID("", "seed"), buyerName(i), "k", 1))
	}
	require.NoError(t, queue.Orders(d.Host("BuyFunction")).SendAll(t.Context(), sent))
	stacktest.Eventually(t, "all have arrived", func() bool {
		for _, body := range receiveBodies(t, d, "OrderQueue") {
			attempt, err := queue.Decode[seckill.Attempt](body)
			require.NoError(t, err)
			got = append(got, attempt)
		}
		return len(got) >= len(sent)
	})
	assert.ElementsMatch(t, sent, got)
}

func TestDeadlinesInOneSlotShareAScheduleThatIsNeverEarlyOrPast(t *testing.T) {
	d := stores(t)
	now := time.Date(2030, 1, 1, 8, 0, 0, 0, time.FixedZone("", 8*3600))
	host := d.Host("PlaceFunction")
	host.Now = func() time.Time { return now }
	for range 2 { // A second instance finds the schedules there.
		instance := timer.New(host)
		for _, due := range []time.Duration{-time.Hour, 30 * time.Second, 34999 * time.Millisecond, 35 * time.Second} {
			require.NoError(t, instance.SweepAt(t.Context(), now.Add(due)))
		}
	}
	client, group := scheduler.NewFromConfig(d.AWS), d.ScheduleGroups["TimerGroup"]
	var times []string
	// By name, since kumo lists an arbitrary hundred of all stacks' schedules.
	for second := now.Unix(); second <= now.Unix()+45; second += 5 {
		schedule, err := client.GetSchedule(t.Context(), &scheduler.GetScheduleInput{Name: aws.String(fmt.Sprint("sweep-", second)), GroupName: &group})
		if _, absent := errors.AsType[*types.ResourceNotFoundException](err); absent {
			continue
		}
		require.NoError(t, err)
		times = append(times, *schedule.ScheduleExpression)
		assert.Equal(t, d.Queues["TimerQueue"].ARN, *schedule.Target.Arn)
		assert.Equal(t, types.ActionAfterCompletionDelete, schedule.ActionAfterCompletion)
		_, err = queue.Decode[queue.Sweep](*schedule.Target.Input)
		require.NoError(t, err)
	}
	assert.ElementsMatch(t, []string{"at(2030-01-01T00:00:05)", "at(2030-01-01T00:00:35)", "at(2030-01-01T00:00:40)"}, times)
}
