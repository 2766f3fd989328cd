package faults

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/aws/aws-sdk-go-v2/service/sqs/types"

	"seckill/localstack"
	"seckill/localstack/template"
)

const (
	// Lambda reads a queue with five batches at once, and adds 300 a minute while messages wait.
	firstPollers, pollerInterval = 5, time.Minute / 300
	// rampDown is how long a queue has to be quiet for the ramp to start again.
	rampDown = 10 * time.Second
	// firstThrottleWait doubles while Lambda throttles a batch.
	firstThrottleWait = time.Second
)

// queue delivers the messages that the emulator has accepted, as the template's event source would.
type queue struct {
	world       *World
	id          string
	function    string
	source      template.QueueSource
	visibility  time.Duration
	maxReceives int

	sent    int
	visible []message
	pollers int
	// busySince is when the ramp began, and quietSince when the last poller left.
	busySince, quietSince time.Time
}

type message struct {
	id, body string
	sentAt   time.Time
	receives int
}

func newQueues(w *World) map[string]*queue {
	client, queues := sqs.NewFromConfig(w.AWS), map[string]*queue{}
	for id, declared := range w.Queues {
		attributes := must(client.GetQueueAttributes(background, &sqs.GetQueueAttributesInput{
			QueueUrl: &declared.URL, AttributeNames: []types.QueueAttributeName{types.QueueAttributeNameAll},
		})).Attributes
		var redrive struct{ MaxReceiveCount json.Number }
		must(0, json.Unmarshal([]byte(cmp.Or(attributes["RedrivePolicy"], "{}")), &redrive))
		queues[declared.URL] = &queue{
			world: w, id: id, visibility: must(time.ParseDuration(attributes["VisibilityTimeout"] + "s")),
			maxReceives: must(strconv.Atoi(cmp.Or(redrive.MaxReceiveCount.String(), "0"))),
		}
		w.t.Cleanup(func() { must(client.DeleteQueue(background, &sqs.DeleteQueueInput{QueueUrl: &declared.URL})) })
	}
	for id, function := range w.Functions {
		for _, source := range function.Queues {
			queue := queues[w.QueueURL(source.QueueARN)]
			queue.function, queue.source = id, source
		}
	}
	return queues
}

func (q *queue) acceptBatch(who string, in *sqs.SendMessageBatchInput, out *sqs.SendMessageBatchOutput) {
	for _, entry := range in.Entries {
		if !q.world.strikes(q.world.Profile.FailedEntry, who, "failed entry") {
			q.accept(*entry.MessageBody, entry.DelaySeconds)
			continue
		}
		out.Successful = slices.DeleteFunc(out.Successful, func(done types.SendMessageBatchResultEntry) bool { return *done.Id == *entry.Id })
		out.Failed = append(out.Failed, types.BatchResultErrorEntry{Id: entry.Id, Code: aws.String("InternalError")})
	}
}

func (q *queue) accept(body string, delaySeconds int32) {
	w := q.world
	for _, watch := range w.OnSend {
		watch(q.id, body)
	}
	q.sent++
	m := message{id: q.id + "-" + strconv.Itoa(q.sent), body: body, sentAt: time.Now()}
	w.Tracef(q.id, "%s %s", m.id, body)
	delay := time.Duration(delaySeconds) * time.Second
	q.show(m, delay+w.delay(w.Profile.LateMessage, q.id, "late message"))
	if again := w.delay(w.Profile.DuplicateMessage, q.id, "duplicate message"); again > 0 {
		q.show(m, delay+again)
	}
}

// show makes a message visible after a while, and has a poller come for it if one is free.
func (q *queue) show(m message, after time.Duration) {
	w := q.world
	if q.function == "" {
		return
	}
	w.busy++
	w.Go(q.id, func(a *Actor) {
		a.Sleep(after)
		q.visible = append(q.visible, m)
		if q.pollers == 0 && time.Since(q.quietSince) > rampDown {
			q.busySince = time.Now()
		}
		q.poll(a)
	})
}

// poll delivers batches until none is left, unless the queue has all the pollers that it may have.
func (q *queue) poll(a *Actor) {
	w := q.world
	if q.pollers >= q.mostPollers() {
		return
	}
	q.pollers++
	for len(q.visible) > 0 {
		a.Sleep(w.Draw(w.Profile.Latency))
		if batch := q.receive(); len(batch) > 0 {
			q.deliver(a, batch)
			a.Sleep(w.Draw(w.Profile.Latency)) // To delete them.
			w.busy -= len(batch)
		}
		// The ramp goes on under a backlog, even if no new message comes.
		if w.Profile.PollerRamp && len(q.visible) > 0 && q.pollers < q.mostPollers() {
			w.Go(q.id, q.poll)
		}
	}
	q.pollers--
	q.quietSince = time.Now()
}

func (q *queue) mostPollers() int {
	if !q.world.Profile.PollerRamp {
		return q.source.MaxConcurrency
	}
	ramped := firstPollers + int(time.Since(q.busySince)/pollerInterval)
	return min(q.source.MaxConcurrency, max(ramped, q.source.Provisioned))
}

// invoke tries a throttled batch again until its messages are about to be visible, as Lambda does.
func (q *queue) invoke(a *Actor, event events.SQSEvent, visibleAt time.Time) (response events.SQSEventResponse, err error) {
	for wait := firstThrottleWait; ; wait *= 2 {
		err = a.invoke(q.function, func(ctx context.Context, handler localstack.Handler) (err error) {
			response, err = handler.Queue(ctx, event)
			return err
		})
		if !errors.Is(err, errThrottled) || wait >= time.Until(visibleAt) {
			return response, err
		}
		a.Sleep(wait)
	}
}

// receive takes a batch in no particular order.
func (q *queue) receive() (batch []message) {
	for len(batch) < q.source.BatchSize && len(q.visible) > 0 {
		at := q.world.Rand.IntN(len(q.visible))
		m := q.visible[at]
		m.receives++
		batch, q.visible = append(batch, m), slices.Delete(q.visible, at, at+1)
	}
	return batch
}

func (q *queue) deliver(a *Actor, batch []message) {
	var event events.SQSEvent
	for _, m := range batch {
		event.Records = append(event.Records, events.SQSMessage{
			MessageId: m.id, ReceiptHandle: m.id, Body: m.body, EventSource: "aws:sqs", EventSourceARN: q.source.QueueARN,
			Attributes: map[string]string{
				"SentTimestamp": strconv.FormatInt(m.sentAt.UnixMilli(), 10), "ApproximateReceiveCount": strconv.Itoa(m.receives),
			},
		})
	}
	receivedAt := time.Now()
	response, err := q.invoke(a, event, receivedAt.Add(q.visibility))
	for _, m := range batch {
		failed := q.source.ReportsFailures && slices.Contains(response.BatchItemFailures, events.SQSBatchItemFailure{ItemIdentifier: m.id})
		switch {
		case err == nil && !failed:
		case m.receives == q.maxReceives:
			q.world.Tracef(q.id, "%s is a dead letter", m.id)
			q.world.DeadLetters = append(q.world.DeadLetters, m.body)
		default:
			q.show(m, time.Until(receivedAt.Add(q.visibility)))
		}
	}
}
