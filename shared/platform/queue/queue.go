// Package queue sends and reads the system's SQS messages. A message arrives at least once, in any
// order, and a send that failed may still have been stored.
package queue

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/aws/aws-sdk-go-v2/service/sqs/types"

	"seckill/shared/platform"
)

const (
	schema          = 1
	maxBatchEntries = 10
	maxBatchTries   = 3
)

type envelope[M Message] struct {
	Schema  int `json:"schemaVersion"`
	Message M   `json:"message"`
}

// SQS refuses these two characters, and JSON leaves them as they are.
var sqsEscapes = strings.NewReplacer("\uFFFE", `\ufffe`, "\uFFFF", `\uffff`)

// Encode returns a message's body.
func Encode[M Message](message M) string {
	body, _ := json.Marshal(envelope[M]{Schema: schema, Message: message}) //nolint:errchkjson // Messages are strings and numbers.
	return sqsEscapes.Replace(string(body))
}

// Decode reads and checks a message's body.
func Decode[M Message](body string) (M, error) {
	var got envelope[M]
	if err := json.Unmarshal([]byte(body), &got); err != nil {
		return got.Message, err
	}
	if got.Schema != schema {
		return got.Message, fmt.Errorf("the message has schema version %d; this release reads %d", got.Schema, schema)
	}
	return got.Message, got.Message.Check()
}

// Queue sends one kind of message.
type Queue[M Message] struct {
	client *sqs.Client
	url    string
}

func open[M Message](host *platform.Host, variable string) Queue[M] {
	client := platform.Shared(host, func() *sqs.Client { return sqs.NewFromConfig(host.AWS) })
	return Queue[M]{client: client, url: host.Env.Required(variable)}
}

// Send returns once SQS has the message.
func (q Queue[M]) Send(ctx context.Context, message M) error {
	_, err := q.client.SendMessage(ctx, &sqs.SendMessageInput{QueueUrl: &q.url, MessageBody: aws.String(Encode(message))})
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

// batchError is temporary unless SQS lays the fault on one of the messages.
func batchError(failed []types.BatchResultErrorEntry) error {
	err := fmt.Errorf("SQS refused %d messages: %s", len(failed), aws.ToString(failed[0].Code))
	if slices.ContainsFunc(failed, func(entry types.BatchResultErrorEntry) bool { return entry.SenderFault }) {
		return err
	}
	return platform.Temporary(err)
}
