package queue

import (
	"context"
	"errors"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sqs"

	"seckill/shared/platform"
)

// MaxDelay is the longest that SQS holds a message back.
const MaxDelay = 15 * time.Minute

// WebhookWork is a hint for notify. If it is lost, reconcile finds the work in the ledger's due index.
type WebhookWork struct {
	// Outbox names an outbox item to turn into deliveries.
	Outbox string `json:"outbox,omitempty"`
	// Webhook and Worker name the share of one webhook's deliveries to send.
	Webhook string `json:"webhook,omitempty"`
	Worker  int    `json:"courier,omitempty"`
	// Fresh means that deliveries were written a moment ago, and the index may not show them yet.
	Fresh bool `json:"fresh,omitempty"`
}

// Check implements Message.
func (w WebhookWork) Check() error {
	if (w.Outbox == "") == (w.Webhook == "") {
		return errors.New("it must name either an outbox or a webhook")
	}
	return nil
}

// Webhooks returns the queue that notify reads.
func Webhooks(host *platform.Host) Queue[WebhookWork] {
	return open[WebhookWork](host, "SECKILL_WEBHOOK_QUEUE")
}

// SendAfter sends a message that arrives no sooner than delay, which is at most MaxDelay.
func (q Queue[M]) SendAfter(ctx context.Context, message M, delay time.Duration) error {
	seconds := int32((max(delay, 0) + time.Second - 1) / time.Second)
	_, err := q.client.SendMessage(ctx, &sqs.SendMessageInput{QueueUrl: &q.url, MessageBody: aws.String(Encode(message)), DelaySeconds: seconds})
	return err
}
