package ledger

import (
	"context"
	"hash/crc32"
	"iter"
	"log/slog"
	"slices"
	"time"

	"seckill/shared/platform/dynamo"
	"seckill/shared/platform/queue"
	"seckill/shared/platform/telemetry"
	"seckill/shared/seckill"
)

const (
	dueOutboxes = "outbox"
	// eventLifetime is how long outbox items and deliveries are kept.
	eventLifetime = 30 * 24 * time.Hour
	// A queue that hangs must not hold up the orders behind this one for long.
	hintTime = time.Second
)

// Outbox is the events of one transaction, and the webhooks that there were at the time.
type Outbox struct {
	ID        string          `json:"id"`
	CreatedAt time.Time       `json:"createdAt"`
	Webhooks  []string        `json:"webhooks"`
	Events    []seckill.Event `json:"events"`
}

func outboxKey(id string) dynamo.Key { return dynamo.SingleKey("outbox#" + id) }

func laneOfEvent(id string) int { return int(crc32.ChecksumIEEE([]byte(id)) % dynamo.Lanes) }

// commitWithEvents commits writes and the events that they cause, or neither. It adds at most one
// action. The writes' own conditions must keep an event from being committed twice.
func (l *Ledger) commitWithEvents(ctx context.Context, writes []dynamo.Write, events ...seckill.Event) error {
	if len(events) == 0 {
		return l.table.Commit(ctx, writes...)
	}
	webhooks, err := l.Webhooks(ctx)
	if err != nil {
		return err
	}
	if len(webhooks) == 0 {
		return l.table.Commit(ctx, writes...)
	}
	outbox := Outbox{ID: events[0].ID, CreatedAt: events[0].CreatedAt, Events: events}
	for _, webhook := range webhooks {
		outbox.Webhooks = append(outbox.Webhooks, webhook.ID)
	}
	if err := l.table.Commit(ctx, append(slices.Clip(writes), l.putOutbox(outbox))...); err != nil {
		return err
	}
	l.hint(ctx, queue.WebhookWork{Outbox: outbox.ID})
	return nil
}

func (l *Ledger) putOutbox(outbox Outbox) dynamo.Write {
	item := dynamo.Document(outboxKey(outbox.ID), outbox)
	item["dueLane"] = dynamo.Text(dynamo.InLane(dueOutboxes, laneOfEvent(outbox.ID)))
	item["dueKey"] = dynamo.Text(dynamo.TimeKey(outbox.CreatedAt, outbox.ID))
	item["discardAt"] = dynamo.Number(outbox.CreatedAt.Add(eventLifetime).Unix())
	return l.table.Put(item, dynamo.Expression{})
}

// hint never fails its caller: the work is in the due index, where reconcile finds it.
func (l *Ledger) hint(ctx context.Context, work ...queue.WebhookWork) {
	ctx, cancel := context.WithTimeout(ctx, hintTime)
	defer cancel()
	if err := l.notify.SendAll(ctx, work); err != nil {
		l.log.Warn(ctx, "webhooks are left to reconcile", slog.Any("work", work), telemetry.Error(err))
	}
}

// FanOut turns an outbox item into a delivery for each event and webhook, and wakes their couriers.
// It is safe to repeat.
func (l *Ledger) FanOut(ctx context.Context, id string, now time.Time) error {
	item, err := l.table.Get(ctx, outboxKey(id))
	if err != nil || item.Text("doc") == "" {
		return err
	}
	outbox, err := dynamo.Decode[Outbox](item)
	if err != nil {
		return err
	}
	var deliveries []seckill.Delivery
	for _, webhook := range outbox.Webhooks {
		for _, event := range outbox.Events {
			parcel := Parcel{Delivery: seckill.NewDelivery(webhook, event, now), Event: event}
			if err := l.SaveParcel(ctx, parcel); err != nil {
				return err
			}
			deliveries = append(deliveries, parcel.Delivery)
		}
	}
	l.wakeCouriers(ctx, deliveries)
	// Emptied, and left to its time to live, so that no function needs the right to delete from the ledger.
	spent := dynamo.NewItem(outboxKey(id))
	spent["discardAt"] = dynamo.Number(now.Unix())
	return l.table.Retry(ctx, func() error { return l.table.PutOne(ctx, spent, dynamo.Expression{}) })
}

// DueOutboxes yields the outbox items that are not fanned out yet, oldest first. They may be stale.
func (l *Ledger) DueOutboxes(ctx context.Context, now time.Time) iter.Seq2[Outbox, error] {
	query := dynamo.Query{Index: dynamo.ByDue, Partitions: dynamo.AllLanes(dueOutboxes), Before: dynamo.TimeKey(now, "~"), PageSize: duePageItems}
	return func(yield func(Outbox, error) bool) {
		for item, err := range l.table.Items(ctx, query) {
			var outbox Outbox
			if err == nil {
				outbox, err = dynamo.Decode[Outbox](item)
			}
			if !yield(outbox, err) {
				return
			}
		}
	}
}
