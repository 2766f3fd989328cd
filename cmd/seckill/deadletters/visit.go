package deadletters

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/aws/aws-sdk-go-v2/service/sqs/types"
	"golang.org/x/sync/errgroup"
)

const (
	// Reading a message from SQS hides it. If the process is killed, it shows again after this time.
	hideSeconds = 30
	// A short poll asks only some of SQS's servers, and can miss messages.
	waitSeconds = 1
	batchSize   = 10
	// SQS's count is approximate, so a visit reads up to this many more. It then stops, even if letters keep coming.
	countSlack      = 100
	releasesAtOnce  = 16
	releaseDeadline = 10 * time.Second
)

// Report is what a visit found in one dead-letter queue, and did.
type Report struct {
	Queue string `json:"queue"`
	// Count includes letters that the visit did not reach, such as those that another reader hides.
	Count int `json:"count"`
	// Letters are oldest first.
	Letters []Letter `json:"letters"`
}

type visit struct {
	client *sqs.Client
	queue  Queue
	decide func(id string) Fate

	letters []Letter
	seen    map[string]bool
	// hidden has the latest receipt of each letter that is still in the queue.
	hidden map[string]*string
}

// Visit reads up to about most of a queue's dead letters, and gives each the fate that decide names.
// Those that are kept are visible again when it returns. With an error, the report says how far it came.
func Visit(ctx context.Context, client *sqs.Client, queue Queue, most int, decide func(id string) Fate) (Report, error) {
	v := &visit{client: client, queue: queue, decide: decide, letters: []Letter{}, seen: map[string]bool{}, hidden: map[string]*string{}}
	defer v.release(ctx)
	count, err := v.count(ctx)
	if err == nil {
		err = v.receive(ctx, min(most, count+countSlack))
	}
	if err != nil {
		err = fmt.Errorf("the dead letters of %s: %w", queue.Name, err)
	}
	slices.SortStableFunc(v.letters, func(a, b Letter) int { return a.SentAt.Compare(b.SentAt) })
	return Report{Queue: queue.Name, Count: max(count, len(v.letters)), Letters: v.letters}, err
}

func (v *visit) count(ctx context.Context) (int, error) {
	const visibleName, hiddenName = "ApproximateNumberOfMessages", "ApproximateNumberOfMessagesNotVisible"
	described, err := v.client.GetQueueAttributes(ctx, &sqs.GetQueueAttributesInput{
		QueueUrl: &v.queue.DeadLettersURL, AttributeNames: []types.QueueAttributeName{visibleName, hiddenName},
	})
	if err != nil {
		return 0, err
	}
	visible, visibleErr := strconv.Atoi(described.Attributes[visibleName])
	hidden, hiddenErr := strconv.Atoi(described.Attributes[hiddenName])
	return visible + hidden, errors.Join(visibleErr, hiddenErr)
}

// receive counts repeats toward most, so that it also ends if hidden letters come back meanwhile.
func (v *visit) receive(ctx context.Context, most int) error {
	for most > 0 {
		received, err := v.client.ReceiveMessage(ctx, &sqs.ReceiveMessageInput{
			QueueUrl: &v.queue.DeadLettersURL, MaxNumberOfMessages: batchSize, VisibilityTimeout: hideSeconds, WaitTimeSeconds: waitSeconds,
			MessageAttributeNames:       []string{"All"},
			MessageSystemAttributeNames: []types.MessageSystemAttributeName{types.MessageSystemAttributeNameSentTimestamp},
		})
		if err != nil || len(received.Messages) == 0 {
			return err
		}
		most -= len(received.Messages)
		for _, message := range received.Messages {
			v.hidden[*message.MessageId] = message.ReceiptHandle
		}
		for _, message := range received.Messages {
			if err := v.handle(ctx, message); err != nil {
				return fmt.Errorf("message %s: %w", *message.MessageId, err)
			}
		}
	}
	return nil
}

func (v *visit) handle(ctx context.Context, message types.Message) error {
	letter := read(v.queue.Name, message)
	if v.seen[letter.ID] {
		return nil
	}
	v.seen[letter.ID] = true
	fate := v.decide(letter.ID)
	err := v.carryOut(ctx, message, fate)
	if err == nil {
		letter.Fate = fate
	}
	v.letters = append(v.letters, letter)
	return err
}

// carryOut deletes only after the send has succeeded. Dying between the two makes a duplicate,
// which every consumer must bear anyway.
func (v *visit) carryOut(ctx context.Context, message types.Message, fate Fate) error {
	if fate == Kept {
		return nil
	}
	if fate == Resent {
		again := &sqs.SendMessageInput{QueueUrl: &v.queue.URL, MessageBody: message.Body, MessageAttributes: message.MessageAttributes}
		if _, err := v.client.SendMessage(ctx, again); err != nil {
			return err
		}
	}
	_, err := v.client.DeleteMessage(ctx, &sqs.DeleteMessageInput{QueueUrl: &v.queue.DeadLettersURL, ReceiptHandle: message.ReceiptHandle})
	if err == nil {
		delete(v.hidden, *message.MessageId)
	}
	return err
}

// release runs after Ctrl-C too.
func (v *visit) release(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), releaseDeadline)
	defer cancel()
	var releasing errgroup.Group
	releasing.SetLimit(releasesAtOnce)
	for _, receipt := range v.hidden {
		releasing.Go(func() error {
			_, err := v.client.ChangeMessageVisibility(ctx, &sqs.ChangeMessageVisibilityInput{
				QueueUrl: &v.queue.DeadLettersURL, ReceiptHandle: receipt, VisibilityTimeout: 0,
			})
			return err
		})
	}
	_ = releasing.Wait() // A letter that is not released comes back by itself.
}
