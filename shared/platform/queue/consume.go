package queue

import (
	"context"
	"log/slog"
	"strconv"
	"time"

	"github.com/aws/aws-lambda-go/events"

	"seckill/shared/platform"
	"seckill/shared/platform/telemetry"
)

// Handler is a function behind a queue. It reports the messages that must be delivered again.
type Handler = func(context.Context, events.SQSEvent) (events.SQSEventResponse, error)

// Consumer handles a queue's messages in groups that succeed or fail together.
type Consumer[M Message] struct {
	// Name starts the names of the queue's metrics.
	Name string
	// Group returns the same key for messages that are handled in one call.
	Group func(M) string
	// Handle must be safe to repeat.
	Handle func(context.Context, []M) error
}

type group[M Message] struct {
	ids      []string
	messages []M
}

// Handler returns the consumer as a Lambda function. A message that cannot be read fails alone,
// and so goes to the dead-letter queue without holding up its batch.
func (c Consumer[M]) Handler(host *platform.Host) Handler {
	log := host.Log()
	return func(ctx context.Context, event events.SQSEvent) (events.SQSEventResponse, error) {
		ctx, cancel := platform.WithReplyTime(ctx)
		defer cancel()
		age := oldestAge(event, host.Now())
		response := events.SQSEventResponse{BatchItemFailures: []events.SQSBatchItemFailure{}}
		fail := func(err error, ids ...string) {
			log.Warn(ctx, "messages failed", slog.Any("messageIds", ids), telemetry.Error(err), telemetry.Count(c.Name+"MessagesFailed", len(ids)))
			for _, id := range ids {
				response.BatchItemFailures = append(response.BatchItemFailures, events.SQSBatchItemFailure{ItemIdentifier: id})
			}
		}
		for _, group := range c.groups(event, fail) {
			if err := c.Handle(ctx, group.messages); err != nil {
				fail(err, group.ids...)
			}
		}
		log.Info(ctx, "batch", slog.Int("messages", len(event.Records)), telemetry.Age(c.Name+"QueueAge", age))
		return response, nil
	}
}

func (c Consumer[M]) groups(event events.SQSEvent, fail func(error, ...string)) []*group[M] {
	var groups []*group[M]
	byKey := map[string]*group[M]{}
	for _, record := range event.Records {
		message, err := Decode[M](record.Body)
		if err != nil {
			fail(err, record.MessageId)
			continue
		}
		key := c.Group(message)
		if byKey[key] == nil {
			byKey[key] = &group[M]{}
			groups = append(groups, byKey[key])
		}
		byKey[key].ids = append(byKey[key].ids, record.MessageId)
		byKey[key].messages = append(byKey[key].messages, message)
	}
	return groups
}

// oldestAge returns how long ago the first of the messages was sent.
func oldestAge(event events.SQSEvent, now time.Time) time.Duration {
	var age time.Duration
	for _, record := range event.Records {
		sent, err := strconv.ParseInt(record.Attributes["SentTimestamp"], 10, 64)
		if err == nil {
			age = max(age, now.Sub(time.UnixMilli(sent)))
		}
	}
	return age
}
