package localstack_test

import (
	"context"
	_ "embed"
	"net/http"
	"testing"
	"time"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/stretchr/testify/require"

	"seckill/localstack"
	"seckill/localstack/stacktest"
	"seckill/shared/platform"
)

const (
	patience = time.Minute
	glance   = 10 * time.Millisecond
)

//go:embed testdata/template.yaml
var fixture []byte

type (
	request       = events.APIGatewayProxyRequest
	response      = events.APIGatewayProxyResponse
	webHandler    = func(context.Context, *request) (response, error)
	streamHandler = func(context.Context, events.DynamoDBEvent) (events.DynamoDBEventResponse, error)
	workerHandler = func(context.Context, events.SQSEvent) (events.SQSEventResponse, error)
)

var ok = response{StatusCode: http.StatusOK}

// start runs the fixture, with functions that do nothing unless an option replaces them.
func start(t *testing.T, options ...stacktest.Option) *stacktest.Stack {
	t.Helper()
	return stacktest.Start(t, append([]stacktest.Option{
		func(o *localstack.Options) { o.Template, o.Code = fixture, map[string]localstack.Code{} },
		web(func(context.Context, *request) (response, error) { return ok, nil }),
		worker(func(events.SQSEvent) []string { return nil }),
		indexer(func(context.Context, events.DynamoDBEvent) (answer events.DynamoDBEventResponse, _ error) {
			return answer, nil
		}),
	}, options...)...)
}

func web(handle webHandler) stacktest.Option {
	return webInstances(func(*platform.Host) webHandler { return handle })
}

func webInstances(build func(*platform.Host) webHandler) stacktest.Option {
	return func(o *localstack.Options) {
		o.Code["Web"] = localstack.API(func(host *platform.Host) (webHandler, error) {
			return build(host), nil
		})
	}
}

// worker's handle returns the ids of the messages that failed.
func worker(handle func(events.SQSEvent) []string) stacktest.Option {
	return func(o *localstack.Options) {
		o.Code["Worker"] = localstack.Queue(func(*platform.Host) (workerHandler, error) {
			return func(_ context.Context, event events.SQSEvent) (answer events.SQSEventResponse, _ error) {
				for _, id := range handle(event) {
					answer.BatchItemFailures = append(answer.BatchItemFailures, events.SQSBatchItemFailure{ItemIdentifier: id})
				}
				return answer, nil
			}, nil
		})
	}
}

func indexer(handle streamHandler) stacktest.Option {
	return func(o *localstack.Options) {
		o.Code["Indexer"] = localstack.Stream(func(*platform.Host) (streamHandler, error) { return handle, nil })
	}
}

// recordingWorker sends each message's body to the channel.
func recordingWorker() (stacktest.Option, <-chan string) {
	bodies := make(chan string, 1000)
	return worker(func(event events.SQSEvent) []string {
		for _, record := range event.Records {
			bodies <- record.Body
		}
		return nil
	}), bodies
}

func send(t *testing.T, stack *stacktest.Stack, bodies ...string) {
	t.Helper()
	url := stack.Queues["Work"].URL
	for _, body := range bodies {
		_, err := sqs.NewFromConfig(stack.AWS).SendMessage(t.Context(), &sqs.SendMessageInput{QueueUrl: &url, MessageBody: &body})
		require.NoError(t, err)
	}
}

func next[T any](t *testing.T, from <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-from:
	case <-time.After(patience):
		require.FailNow(t, "nothing came")
	}
	return value
}
