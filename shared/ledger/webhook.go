package ledger

import (
	"context"
	"slices"
	"time"

	"seckill/shared/platform/dynamo"
	"seckill/shared/platform/idempotency"
	"seckill/shared/platform/queue"
	"seckill/shared/seckill"
)

var webhooksKey = dynamo.SingleKey("webhooks")

// Webhooks returns the current webhooks.
func (l *Ledger) Webhooks(ctx context.Context) (seckill.Webhooks, error) {
	webhooks, _, err := l.readWebhooks(ctx)
	return webhooks, err
}

// Webhook returns one webhook, or seckill.ErrNoWebhook.
func (l *Ledger) Webhook(ctx context.Context, id string) (seckill.KeyedWebhook, error) {
	webhooks, err := l.Webhooks(ctx)
	if err != nil {
		return seckill.KeyedWebhook{}, err
	}
	return webhooks.Find(id)
}

// CreateWebhook adds a webhook, once for each intent.
func (l *Ledger) CreateWebhook(ctx context.Context, idempotencyKey seckill.IdempotencyKey, webhook seckill.KeyedWebhook) (seckill.KeyedWebhook, error) {
	return idempotency.Do(ctx, l.table, idempotencyKey, func() (seckill.KeyedWebhook, []dynamo.Write, error) {
		webhooks, version, err := l.readWebhooks(ctx)
		if len(webhooks) >= seckill.MaxWebhooks {
			err = seckill.ErrTooManyWebhooks
		}
		return webhook, []dynamo.Write{l.putWebhooks(append(webhooks, webhook), version)}, err
	})
}

// DeleteWebhook removes a webhook, or returns seckill.ErrNoWebhook. Nothing reads its deliveries
// after that, and their time to live removes them.
func (l *Ledger) DeleteWebhook(ctx context.Context, id string) error {
	return l.table.Retry(ctx, func() error {
		webhooks, version, err := l.readWebhooks(ctx)
		if err != nil {
			return err
		}
		if _, err := webhooks.Find(id); err != nil {
			return err
		}
		rest := slices.DeleteFunc(webhooks, func(webhook seckill.KeyedWebhook) bool { return webhook.ID == id })
		return l.table.Commit(ctx, l.putWebhooks(rest, version))
	})
}

// DisableWebhook turns off a webhook whose receiver has answered 410, and reports whether this call did.
func (l *Ledger) DisableWebhook(ctx context.Context, called seckill.Webhook, now time.Time) (bool, error) {
	_, changed, err := l.changeWebhook(ctx, called.ID, func(current seckill.Webhook) seckill.Webhook { return current.Disable(called, now) })
	return changed, err
}

// EnableWebhook turns a webhook on, and has the deliveries sent that waited for that.
func (l *Ledger) EnableWebhook(ctx context.Context, id string, now time.Time) (seckill.Webhook, error) {
	webhook, _, err := l.changeWebhook(ctx, id, func(current seckill.Webhook) seckill.Webhook { return current.Enable(now) })
	if err != nil {
		return webhook, err
	}
	hints := make([]queue.WebhookWork, Couriers)
	for number := range hints {
		hints[number] = queue.WebhookWork{Webhook: id, Courier: number, Fresh: true}
	}
	l.hint(ctx, hints...)
	return webhook, nil
}

func (l *Ledger) changeWebhook(ctx context.Context, id string, change func(seckill.Webhook) seckill.Webhook) (webhook seckill.Webhook, changed bool, err error) {
	err = l.table.Retry(ctx, func() error {
		webhooks, version, err := l.readWebhooks(ctx)
		if err != nil {
			return err
		}
		at := slices.IndexFunc(webhooks, func(stored seckill.KeyedWebhook) bool { return stored.ID == id })
		if at < 0 {
			return seckill.ErrNoWebhook
		}
		webhook = change(webhooks[at].Webhook)
		changed = webhook != webhooks[at].Webhook
		if !changed {
			return nil
		}
		webhooks[at].Webhook = webhook
		return l.table.Commit(ctx, l.putWebhooks(webhooks, version))
	})
	return webhook, changed, err
}

func (l *Ledger) readWebhooks(ctx context.Context) (webhooks seckill.Webhooks, version int64, err error) {
	item, err := l.table.Get(ctx, webhooksKey)
	if item != nil {
		webhooks, err = dynamo.Decode[seckill.Webhooks](item)
	}
	return webhooks, item.Number("version"), err
}

func (l *Ledger) putWebhooks(webhooks seckill.Webhooks, readVersion int64) dynamo.Write {
	item := dynamo.Document(webhooksKey, webhooks)
	item["version"] = dynamo.Number(readVersion + 1)
	// The version: of two admins who change the list at once, neither undoes the other.
	return l.table.Put(item, dynamo.AtVersion(readVersion))
}
