// Package notify turns committed events into deliveries, and sends those to the webhooks.
package notify

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"seckill/shared/ledger"
	"seckill/shared/platform"
	"seckill/shared/queue"
	"seckill/shared/telemetry"
	"seckill/shared/webhook"
)

type function struct {
	ledger *ledger.Ledger
	caller *webhook.Sender
	queue  queue.Queue[queue.WebhookWork]
	now    func() time.Time
	random *rand.Rand
	log    telemetry.Log
}

// New returns the function. Its batches have one message, so that no work waits behind a slow receiver.
func New(env *platform.Env, clients platform.Clients) (queue.Handler, error) {
	f := &function{
		ledger: ledger.New(env, clients), caller: webhook.NewSender(env, clients), queue: queue.Webhooks(env, clients),
		now: clients.Now, random: clients.Rand, log: telemetry.New(env, clients),
	}
	consumer := queue.Consumer[queue.WebhookWork]{
		Name:  "Webhook",
		Group: func(work queue.WebhookWork) string { return fmt.Sprint(work) },
		Handle: func(ctx context.Context, same []queue.WebhookWork) error {
			if same[0].Outbox != "" {
				return f.ledger.FanOut(ctx, same[0].Outbox, f.now())
			}
			return f.wake(ctx, same[0])
		},
	}
	return consumer.Handler(env, clients), env.Err()
}
