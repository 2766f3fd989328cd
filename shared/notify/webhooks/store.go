package webhooks

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"seckill/shared/platform"
	"seckill/shared/platform/dynamo"
	"seckill/shared/platform/idempotency"
	"seckill/shared/platform/queue"
	"seckill/shared/platform/telemetry"
	"seckill/shared/seckill"
)

// hintTimeout is short, so that a queue that hangs does not hold up the placing of orders.
const hintTimeout = time.Second

var webhooksKey = dynamo.SingleKey("webhooks")

// Store keeps webhooks, deliveries and workers in the ledger's table. After a write that makes
// work due, it sends a hint to the webhook queue. It implements ledger.Subscribers.
type Store struct {
	table *dynamo.Table
	queue queue.Queue[queue.WebhookWork]
	log   telemetry.Log
}

// NewStore returns the store that the environment names.
func NewStore(host *platform.Host) *Store {
	return &Store{table: dynamo.LedgerTable(host), queue: queue.Webhooks(host), log: host.Log()}
}

// SubscriberIDs lists every webhook. One that is turned off counts, since its events wait for it.
func (s *Store) SubscriberIDs(ctx context.Context) ([]string, error) {
	all, err := s.Webhooks(ctx)
	ids := make([]string, len(all))
	for i, webhook := range all {
		ids[i] = webhook.ID
	}
	return ids, err
}

// OutboxCommitted asks for the outbox item to be fanned out.
func (s *Store) OutboxCommitted(ctx context.Context, id string) {
	s.hint(ctx, queue.WebhookWork{Kind: queue.WebhookFanOut, Outbox: id})
}

// hint only logs a failure: the work is in the due index, where reconcile finds it.
func (s *Store) hint(ctx context.Context, work ...queue.WebhookWork) {
	ctx, cancel := context.WithTimeout(ctx, hintTimeout)
	defer cancel()
	if err := s.queue.SendAll(ctx, work); err != nil {
		s.log.Warn(ctx, "webhooks are left to reconcile", slog.Any("work", work), telemetry.Error(err))
	}
}

// Webhooks returns the current webhooks.
func (s *Store) Webhooks(ctx context.Context) (List, error) {
	all, _, err := s.readWebhooks(ctx)
	return all, err
}

// Webhook returns one webhook, or ErrNoWebhook.
func (s *Store) Webhook(ctx context.Context, id string) (KeyedWebhook, error) {
	all, err := s.Webhooks(ctx)
	if err != nil {
		return KeyedWebhook{}, err
	}
	return all.Find(id)
}

// CreateWebhook adds a webhook, once for each idempotency key.
func (s *Store) CreateWebhook(ctx context.Context, key seckill.IdempotencyKey, webhook KeyedWebhook) (KeyedWebhook, error) {
	return idempotency.Do(ctx, s.table, key, func() (KeyedWebhook, []dynamo.Write, error) {
		all, version, err := s.readWebhooks(ctx)
		if len(all) >= MaxWebhooks {
			err = ErrTooManyWebhooks
		}
		return webhook, []dynamo.Write{s.putWebhooks(append(all, webhook), version)}, err
	})
}

// DeleteWebhook removes a webhook, or returns ErrNoWebhook. Nothing reads its deliveries
// after that, and their time to live removes them.
func (s *Store) DeleteWebhook(ctx context.Context, id string) error {
	return s.table.Retry(ctx, func() error {
		all, version, err := s.readWebhooks(ctx)
		if err != nil {
			return err
		}
		index := all.index(id)
		if index < 0 {
			return ErrNoWebhook
		}
		return s.table.Commit(ctx, s.putWebhooks(slices.Delete(all, index, index+1), version))
	})
}

// DisableWebhook turns off a webhook whose receiver has answered 410, and reports whether this call did.
func (s *Store) DisableWebhook(ctx context.Context, called Webhook, now time.Time) (bool, error) {
	_, changed, err := s.updateWebhook(ctx, called.ID, func(current Webhook) Webhook { return current.Disable(called, now) })
	return changed, err
}

// EnableWebhook turns a webhook on, and wakes its workers to send the deliveries that have waited.
func (s *Store) EnableWebhook(ctx context.Context, id string, now time.Time) (Webhook, error) {
	webhook, _, err := s.updateWebhook(ctx, id, func(current Webhook) Webhook { return current.Enable(now) })
	if err != nil {
		return webhook, err
	}
	hints := make([]queue.WebhookWork, Workers)
	for number := range hints {
		hints[number] = queue.WebhookWork{Kind: queue.WebhookSend, Webhook: id, Worker: number, Fresh: true}
	}
	s.hint(ctx, hints...)
	return webhook, nil
}

func (s *Store) updateWebhook(ctx context.Context, id string, update func(Webhook) Webhook) (webhook Webhook, changed bool, err error) {
	err = s.table.Retry(ctx, func() error {
		all, version, err := s.readWebhooks(ctx)
		if err != nil {
			return err
		}
		index := all.index(id)
		if index < 0 {
			return ErrNoWebhook
		}
		webhook = update(all[index].Webhook)
		changed = webhook != all[index].Webhook
		if !changed {
			return nil
		}
		all[index].Webhook = webhook
		return s.table.Commit(ctx, s.putWebhooks(all, version))
	})
	return webhook, changed, err
}

func (s *Store) readWebhooks(ctx context.Context) (all List, version int64, err error) {
	item, err := s.table.Get(ctx, webhooksKey)
	if err != nil {
		return nil, 0, fmt.Errorf("load webhooks: %w", err)
	}
	if item != nil {
		all, err = dynamo.Decode[List](item)
	}
	return all, item.Number("version"), err
}

func (s *Store) putWebhooks(all List, readVersion int64) dynamo.Write {
	item := dynamo.Document(webhooksKey, all)
	item["version"] = dynamo.Number(readVersion + 1)
	// The condition keeps two admins who change the list at once from undoing each other's change.
	return s.table.Put(item, dynamo.AtVersion(readVersion))
}
