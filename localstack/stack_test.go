package localstack_test

import (
	"bytes"
	"maps"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	dynamotypes "github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
	"github.com/aws/aws-sdk-go-v2/service/scheduler"
	schedulertypes "github.com/aws/aws-sdk-go-v2/service/scheduler/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack"
	"seckill/localstack/stacktest"
	"seckill/shared/platform"
)

func schedule(t *testing.T, stack *stacktest.Stack, name string, at time.Time) {
	t.Helper()
	_, err := scheduler.NewFromConfig(stack.AWS).CreateSchedule(t.Context(), &scheduler.CreateScheduleInput{
		GroupName:          aws.String(stack.ScheduleGroups["Timers"]),
		Name:               &name,
		ScheduleExpression: aws.String(at.UTC().Format("at(2006-01-02T15:04:05)")),
		FlexibleTimeWindow: &schedulertypes.FlexibleTimeWindow{Mode: schedulertypes.FlexibleTimeWindowModeOff},
		Target:             &schedulertypes.Target{Arn: aws.String(stack.Queues["Work"].ARN), RoleArn: aws.String("role"), Input: &name},
	})
	require.NoError(t, err)
}

func TestAScheduleReachesItsFunction(t *testing.T) {
	stacktest.Parallel(t)
	recording, bodies := recordingWorker()
	due := time.Now().Add(2 * time.Second).Truncate(time.Second)
	schedule(t, start(t, recording), "soon", due)
	assert.Equal(t, "soon", next(t, bodies))
	assert.False(t, time.Now().Before(due))
}

func TestARestartCarriesOn(t *testing.T) {
	stacktest.Parallel(t)
	first := start(t)
	table := aws.String(first.Tables["Table"].Name)
	item := map[string]dynamotypes.AttributeValue{"pk": &dynamotypes.AttributeValueMemberS{Value: "kept"}}
	_, err := dynamodb.NewFromConfig(first.AWS).PutItem(t.Context(), &dynamodb.PutItemInput{TableName: table, Item: item})
	require.NoError(t, err)
	first.Close()
	send(t, first, "queued")
	schedule(t, first, "scheduled", time.Now())

	recording, bodies := recordingWorker()
	second := start(t, recording, func(o *localstack.Options) { o.Name = first.Options.Name })
	assert.ElementsMatch(t, []string{"queued", "scheduled"}, []string{next(t, bodies), next(t, bodies)})
	got, err := dynamodb.NewFromConfig(second.AWS).GetItem(t.Context(), &dynamodb.GetItemInput{TableName: table, Key: item})
	require.NoError(t, err)
	assert.Equal(t, item, got.Item)
}

func TestTablesHaveTheirTTL(t *testing.T) {
	stacktest.Parallel(t)
	stack := start(t)
	client, table := dynamodb.NewFromConfig(stack.AWS), aws.String(stack.Tables["Table"].Name)
	ttl, err := client.DescribeTimeToLive(t.Context(), &dynamodb.DescribeTimeToLiveInput{TableName: table})
	require.NoError(t, err)
	assert.Equal(t, "discardAt", aws.ToString(ttl.TimeToLiveDescription.AttributeName))
}

func TestEmbeddedRedisExpiresKeys(t *testing.T) {
	stacktest.Parallel(t)
	redis := stacktest.Stores(t, func(o *localstack.Options) { o.RedisURL = "" }).Miniredis
	for key, ttl := range map[string]time.Duration{"brief": 200 * time.Millisecond, "lasting": time.Hour} {
		require.NoError(t, redis.Set(key, "x"))
		redis.SetTTL(key, ttl)
	}
	require.Eventually(t, func() bool { return !redis.Exists("brief") }, patience, glance)
	assert.True(t, redis.Exists("lasting"))
}

func TestStartNamesWhatIsWrong(t *testing.T) {
	stacktest.Parallel(t)
	working := start(t).Options
	needsVariable := localstack.API(func(host *platform.Host) (webHandler, error) {
		host.Env.Required("MISSING")
		return nil, host.Env.Err()
	})
	replace := func(old, with string) stacktest.Option {
		return func(o *localstack.Options) { o.Template = bytes.Replace(fixture, []byte(old), []byte(with), 1) }
	}
	for want, change := range map[string]stacktest.Option{
		"Web has no code":                    func(o *localstack.Options) { delete(o.Code, "Web") },
		"Web cannot start: MISSING: not set": func(o *localstack.Options) { o.Code["Web"] = needsVariable },
		"Web has a kind of event":            func(o *localstack.Options) { o.Code["Web"] = o.Code["Worker"] },
		"Redis address must be a URL":        func(o *localstack.Options) { o.RedisURL = "127.0.0.1:6379" },
		"AWS endpoint must be a URL":         func(o *localstack.Options) { o.AWSEndpoint = "localhost:4566" },
		"support the type AWS::SNS::Topic":   replace("AWS::Scheduler::ScheduleGroup", "AWS::SNS::Topic"),
		`unknown field "FifoQueue"`:          replace("VisibilityTimeout: 120", "FifoQueue: true"),
		"not the ARN of a queue":             replace("!GetAtt Work.Arn", "!Ref Work"),
	} {
		options := working
		options.Code = maps.Clone(working.Code)
		change(&options)
		_, err := localstack.Start(t.Context(), options)
		assert.ErrorContains(t, err, want)
	}
}
