// Package queue sends and reads the system's SQS messages. A message arrives at least once, in any
// order, and a send that failed may still have been stored.
package queue

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/aws/aws-sdk-go-v2/service/sqs/types"

	"seckill/shared/platform"
	"seckill/shared/seckill"
)

const (
	// MaxDelay is the longest that SQS holds a message back.
	MaxDelay = 15 * time.Minute

	maxBatchEntries = 10
	maxBatchTries   = 3
)

// Queue sends the messages of one queue.
type Queue[M Message] struct {
	client *sqs.Client
	url    string
}

func open[M Message](host *platform.Host, variable string) Queue[M] {
	client := platform.Shared(host, func() *sqs.Client { return sqs.NewFromConfig(host.AWS) })
	return Queue[M]{client: client, url: host.Env.Required(variable)}
}

// Orders returns the queue of winning attempts, which place reads.
func Orders(host *platform.Host) Queue[seckill.Attempt] {
	return open[seckill.Attempt](host, "SECKILL_ORDER_QUEUE")
}

// Send returns once SQS has the message.
func (q Queue[M]) Send(ctx context.Context, message M) error {
	_, err := q.client.SendMessage(ctx, &sqs.SendMessageInput{QueueUrl: &q.url, MessageBody: aws.String(Encode(message))})
	return err
}

// SendAfter sends a message that arrives no sooner than delay, which is at most MaxDelay.
func (q Queue[M]) SendAfter(ctx context.Context, message M, delay time.Duration) error {
	seconds := int32((max(delay, 0) + time.Second - 1) / time.Second)
	_, err := q.client.SendMessage(ctx, &sqs.SendMessageInput{QueueUrl: &q.url, MessageBody: aws.String(Encode(message)), DelaySeconds: seconds})
	return err
}

// SendAll returns once SQS has all the messages.
func (q Queue[M]) SendAll(ctx context.Context, messages []M) error {
	for batch := range slices.Chunk(messages, maxBatchEntries) {
		entries := make([]types.SendMessageBatchRequestEntry, len(batch))
		for i, message := range batch {
			entries[i] = types.SendMessageBatchRequestEntry{Id: aws.String(strconv.Itoa(i)), MessageBody: aws.String(Encode(message))}
		}
		if err := q.sendBatch(ctx, entries); err != nil {
			return err
		}
	}
	return nil
}

// sendBatch resends the entries that fail inside a successful call.
func (q Queue[M]) sendBatch(ctx context.Context, entries []types.SendMessageBatchRequestEntry) error {
	for tries := 1; ; tries++ {
		out, err := q.client.SendMessageBatch(ctx, &sqs.SendMessageBatchInput{QueueUrl: &q.url, Entries: entries})
		if err != nil || len(out.Failed) == 0 {
			return err
		}
		if tries == maxBatchTries {
			return batchError(out.Failed)
		}
		entries = slices.DeleteFunc(entries, func(entry types.SendMessageBatchRequestEntry) bool {
			return !slices.ContainsFunc(out.Failed, func(failed types.BatchResultErrorEntry) bool { return aws.ToString(failed.Id) == *entry.Id })
		})
	}
}

// batchError is temporary unless SQS blames one of the messages.
func batchError(failed []types.BatchResultErrorEntry) error {
	err := fmt.Errorf("SQS refused %d messages: %s", len(failed), aws.ToString(failed[0].Code))
	if slices.ContainsFunc(failed, func(entry types.BatchResultErrorEntry) bool { return entry.SenderFault }) {
		return err
	}
	return platform.Temporary(err)
}
