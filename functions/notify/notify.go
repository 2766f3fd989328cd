// Package notify turns committed events into deliveries, and sends those to the webhooks.
package notify

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"seckill/shared/ledger"
	"seckill/shared/notify/webhooks"
	"seckill/shared/platform"
	"seckill/shared/platform/queue"
	"seckill/shared/platform/telemetry"
)

type function struct {
	ledger *ledger.Ledger
	caller *webhooks.Sender
	queue  queue.Queue[queue.WebhookWork]
	now    func() time.Time
	random *rand.Rand
	log    telemetry.Log
}

// New returns the function. Its batches have one message, so that no work waits behind a slow receiver.
func New(host *platform.Host) (queue.Handler, error) {
	f := &function{
		ledger: ledger.New(host), caller: webhooks.NewSender(host), queue: queue.Webhooks(host),
		now: host.Now, random: host.Rand, log: host.Log(),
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
	return consumer.Handler(host), host.Env.Err()
}
