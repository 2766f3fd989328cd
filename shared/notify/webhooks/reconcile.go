package webhooks

import (
	"context"
	"fmt"
	"time"

	"seckill/shared/platform/queue"
)

const (
	// The hint for a younger outbox item may still be on its way, so that item is not counted as a repair.
	hintLostAfter = time.Minute
	// requeueBatch is how many hints are sent between two looks at the deadline.
	requeueBatch = 10
)

// RequeueDue is reconcile's task. It sends a hint for all work that is due, in case the first was lost.
func (d *Dispatcher) RequeueDue(ctx context.Context, deadline time.Time) (repairs int, err error) {
	all, err := d.store.Webhooks(ctx)
	if err != nil || len(all) == 0 {
		return 0, err
	}
	if err := d.requeueWorkers(ctx, all); err != nil {
		return 0, err
	}
	return d.requeueOutboxes(ctx, deadline)
}

func (d *Dispatcher) requeueWorkers(ctx context.Context, all List) error {
	var hints []queue.WebhookWork
	for _, webhook := range all {
		if webhook.Disabled() {
			continue
		}
		for number := range Workers {
			next, err := d.store.nextAttemptAt(ctx, Worker{Webhook: webhook.ID, Number: number})
			if err != nil {
				return err
			}
			if !next.IsZero() && !next.After(d.now()) {
				hints = append(hints, queue.WebhookWork{Kind: queue.WebhookSend, Webhook: webhook.ID, Worker: number})
			}
		}
	}
	return d.store.queue.SendAll(ctx, hints)
}

func (d *Dispatcher) requeueOutboxes(ctx context.Context, deadline time.Time) (repairs int, err error) {
	var hints []queue.WebhookWork
	for outbox, err := range d.ledger.DueOutboxes(ctx, d.now()) {
		if err != nil {
			return repairs, fmt.Errorf("list due outboxes: %w", err)
		}
		if d.now().Sub(outbox.CreatedAt) > hintLostAfter {
			repairs++
		}
		hints = append(hints, queue.WebhookWork{Kind: queue.WebhookFanOut, Outbox: outbox.ID})
		if len(hints) < requeueBatch {
			continue
		}
		if err := d.store.queue.SendAll(ctx, hints); err != nil || d.now().After(deadline) {
			return repairs, err
		}
		hints = nil
	}
	return repairs, d.store.queue.SendAll(ctx, hints)
}
