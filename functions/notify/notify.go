// Package notify reads the webhook queue: it turns committed events into deliveries, and sends those.
package notify

import (
	"context"
	"fmt"

	"seckill/shared/ledger"
	"seckill/shared/notify/webhooks"
	"seckill/shared/platform"
	"seckill/shared/platform/queue"
)

// New returns the function. Its batches have one message, so that no work waits behind a slow receiver.
func New(host *platform.Host) (queue.Handler, error) {
	dispatcher := webhooks.NewDispatcher(host, ledger.New(host, webhooks.NewStore(host)))
	consumer := queue.Consumer[queue.WebhookWork]{
		Name:  "Webhook",
		Group: func(work queue.WebhookWork) string { return fmt.Sprint(work) },
		Handle: func(ctx context.Context, duplicates []queue.WebhookWork) error {
			work := duplicates[0]
			switch work.Kind {
			case queue.WebhookFanOut:
				return dispatcher.FanOut(ctx, work.Outbox)
			case queue.WebhookSend:
				return dispatcher.RunWorker(ctx, work)
			}
			return fmt.Errorf("no handler for a message of kind %q", work.Kind)
		},
	}
	return consumer.Handler(host), host.Env.Err()
}
