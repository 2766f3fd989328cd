// Package announcing is reconcile's part in webhooks: it notices that sales have sold out or ended,
// and hands notify the work whose hints were lost.
package announcing

import (
	"context"
	"time"

	"seckill/shared/gate"
	"seckill/shared/ledger"
	"seckill/shared/platform"
	"seckill/shared/queue"
	"seckill/shared/repair"
)

// An outbox item that is younger than this may have its hint still on the way, so it is no repair.
const lostAfter = time.Minute

type announcer struct {
	ledger *ledger.Ledger
	gate   *gate.Gate
	queue  queue.Queue[queue.WebhookWork]
	now    func() time.Time
}

// Join adds the chores to a reconciler.
func Join(env *platform.Env, clients platform.Clients, reconciler *repair.Reconciler, l *ledger.Ledger, g *gate.Gate) {
	a := &announcer{ledger: l, gate: g, queue: queue.Webhooks(env, clients), now: clients.Now}
	reconciler.AddTask("webhooks", a.handOver)
	reconciler.AddTask("sale events", a.announceSales)
}

func (a *announcer) handOver(ctx context.Context, deadline time.Time) (repairs int, err error) {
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

func (a *announcer) handOverOutboxes(ctx context.Context, deadline time.Time) (repairs int, err error) {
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
