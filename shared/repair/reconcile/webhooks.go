package reconcile

import (
	"context"
	"time"

	"seckill/shared/ledger"
	"seckill/shared/platform/queue"
)

// An outbox item that is younger than this may have its hint still on the way, so it is no repair.
const lostAfter = time.Minute

type webhookHints struct {
	ledger *ledger.Ledger
	queue  queue.Queue[queue.WebhookWork]
	now    func() time.Time
}

func (a *webhookHints) handOver(ctx context.Context, deadline time.Time) (repairs int, err error) {
	webhooks, err := a.ledger.Webhooks(ctx)
	if err != nil || len(webhooks) == 0 {
		return 0, err
	}
	var work []queue.WebhookWork
	for _, webhook := range webhooks {
		if webhook.Disabled() {
			continue
		}
		for number := range ledger.Couriers {
			next, err := a.ledger.NextDelivery(ctx, ledger.Courier{Webhook: webhook.ID, Number: number})
			if err != nil {
				return 0, err
			}
			if !next.IsZero() && !next.After(a.now()) {
				work = append(work, queue.WebhookWork{Webhook: webhook.ID, Courier: number})
			}
		}
	}
	if err := a.queue.SendAll(ctx, work); err != nil {
		return 0, err
	}
	return a.handOverOutboxes(ctx, deadline)
}

func (a *webhookHints) handOverOutboxes(ctx context.Context, deadline time.Time) (repairs int, err error) {
	const batchSize = 10
	var work []queue.WebhookWork
	for outbox, err := range a.ledger.DueOutboxes(ctx, a.now()) {
		if err != nil {
			return repairs, err
		}
		if a.now().Sub(outbox.CreatedAt) > lostAfter {
			repairs++
		}
		if work = append(work, queue.WebhookWork{Outbox: outbox.ID}); len(work) == batchSize {
			if err := a.queue.SendAll(ctx, work); err != nil || a.now().After(deadline) {
				return repairs, err
			}
			work = nil
		}
	}
	return repairs, a.queue.SendAll(ctx, work)
}
