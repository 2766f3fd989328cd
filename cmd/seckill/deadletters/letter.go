package deadletters

import (
	"fmt"
	"strconv"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sqs/types"

	"seckill/shared/platform/queue"
	"seckill/shared/seckill"
)

// Fate is what becomes of a letter.
type Fate string

// The fates.
const (
	Kept      Fate = "kept"
	Resent    Fate = "resent"
	Discarded Fate = "discarded"
)

// Letter is one message in a dead-letter queue.
type Letter struct {
	ID string `json:"id"`
	// SentAt is when it was sent to the queue that gave up on it.
	SentAt   time.Time `json:"sentAt"`
	Readable bool      `json:"readable"`
	// Summary is safe to print: whatever comes from the body is quoted.
	Summary string `json:"summary"`
	Body    string `json:"body"`
	Fate    Fate   `json:"fate"`
}

func read(queueName string, message types.Message) Letter {
	letter := Letter{ID: aws.ToString(message.MessageId), Body: aws.ToString(message.Body), Fate: Kept}
	sent, err := strconv.ParseInt(message.Attributes["SentTimestamp"], 10, 64)
	if err == nil {
		letter.SentAt = time.UnixMilli(sent).UTC()
	}
	summary, err := summarise(queueName, letter.Body)
	if err != nil {
		summary = fmt.Sprintf("cannot be read: %.120q in %.80q", err.Error(), letter.Body)
	}
	letter.Summary = summary
	letter.Readable = err == nil
	return letter
}

// summarise decodes a body as its consumer does. Of any other queue's, it checks only the envelope.
func summarise(queueName, body string) (string, error) {
	switch queueName {
	case "OrderQueue":
		attempt, err := queue.Decode[seckill.Attempt](body)
		return fmt.Sprintf("order %s of buyer %q, quantity %d", attempt.OrderID, attempt.Buyer, attempt.Quantity), err
	case "GateQueue":
		work, err := queue.Decode[queue.GateWork](body)
		if work.Kind == queue.GateCheck {
			return fmt.Sprintf("a check of sale %s", work.SaleID), err
		}
		return fmt.Sprintf("changes to sale %s at the gate: %d, the first of order %s", work.SaleID, len(work.Holds), work.Holds[0].OrderID), err
	case "WebhookQueue":
		work, err := queue.Decode[queue.WebhookWork](body)
		if work.Kind == queue.WebhookFanOut {
			return fmt.Sprintf("deliveries to make from outbox item %q", work.Outbox), err
		}
		return fmt.Sprintf("deliveries to send to webhook %q", work.Webhook), err
	case "TimerQueue":
		_, err := queue.Decode[queue.Sweep](body)
		return "a hint that work has fallen due", err
	}
	_, err := queue.Decode[anyMessage](body)
	return fmt.Sprintf("%.160q", body), err
}

type anyMessage struct{}

func (anyMessage) Check() error { return nil }
