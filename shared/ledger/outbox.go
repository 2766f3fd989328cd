package ledger

import (
	"context"
	"fmt"
	"hash/crc32"
	"iter"
	"slices"
	"time"

	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

const (
	dueOutboxes     = "outbox"
	outboxLifetime  = 30 * 24 * time.Hour
	outboxPageItems = 100
)

// Subscribers is who hears of the ledger's events. The webhooks package implements it.
type Subscribers interface {
	// SubscriberIDs returns the webhooks that an event committed now must reach.
	SubscriberIDs(ctx context.Context) ([]string, error)
	// OutboxCommitted says that there is a new outbox item. It cannot fail, because the commit
	// stands either way, and DueOutboxes finds an item that nobody was told of.
	OutboxCommitted(ctx context.Context, id string)
}

// Outbox is the events of one transaction, and the webhooks that there were at the time.
// It commits with that transaction, so there is no change without its event, and no event without its change.
type Outbox struct {
	ID        string          `json:"id"`
	CreatedAt time.Time       `json:"createdAt"`
	Webhooks  []string        `json:"webhooks"`
	Events    []seckill.Event `json:"events"`
}

func outboxKey(id string) dynamo.Key { return dynamo.SingleKey("outbox#" + id) }

// LaneOfEvent returns which of the dynamo.Lanes holds the items about an event. Stored keys depend on it.
func LaneOfEvent(id string) int { return int(crc32.ChecksumIEEE([]byte(id)) % dynamo.Lanes) }

// commitWithEvents commits writes and the events that they cause, or neither. It adds at most one
// action. The writes' own conditions must keep an event from being committed twice.
func (l *Ledger) commitWithEvents(ctx context.Context, writes []dynamo.Write, events ...seckill.Event) error {
	if len(events) == 0 {
		return l.table.Commit(ctx, writes...)
	}
	subscribers, err := l.subscribers.SubscriberIDs(ctx)
	if err != nil {
		return err
	}
	if len(subscribers) == 0 {
		return l.table.Commit(ctx, writes...)
	}
	outbox := Outbox{ID: events[0].ID, CreatedAt: events[0].CreatedAt, Webhooks: subscribers, Events: events}
	if err := l.table.Commit(ctx, append(slices.Clip(writes), l.putOutbox(outbox))...); err != nil {
		return err
	}
	l.subscribers.OutboxCommitted(ctx, outbox.ID)
	return nil
}

func (l *Ledger) putOutbox(outbox Outbox) dynamo.Write {
	item := dynamo.Document(outboxKey(outbox.ID), outbox)
	item["dueLane"] = dynamo.Text(dynamo.InLane(dueOutboxes, LaneOfEvent(outbox.ID)))
	item["dueKey"] = dynamo.Text(dynamo.TimeKey(outbox.CreatedAt, outbox.ID))
	item["discardAt"] = dynamo.Number(outbox.CreatedAt.Add(outboxLifetime).Unix())
	return l.table.Put(item, dynamo.Expression{})
}

// Outbox returns an outbox item. found is false if there is none, or if it has been cleared.
func (l *Ledger) Outbox(ctx context.Context, id string) (outbox Outbox, found bool, err error) {
	item, err := l.table.Get(ctx, outboxKey(id))
	if err != nil {
		return outbox, false, fmt.Errorf("load outbox %s: %w", id, err)
	}
	if item.Text("doc") == "" {
		return outbox, false, nil
	}
	outbox, err = dynamo.Decode[Outbox](item)
	return outbox, err == nil, err
}

// ClearOutbox empties an outbox item whose events have been handed on. DynamoDB's time to live then
// removes it, so that no function needs the right to delete from the ledger.
func (l *Ledger) ClearOutbox(ctx context.Context, id string, now time.Time) error {
	empty := dynamo.NewItem(outboxKey(id))
	empty["discardAt"] = dynamo.Number(now.Unix())
	err := l.table.Retry(ctx, func() error { return l.table.PutOne(ctx, empty, dynamo.Expression{}) })
	if err != nil {
		return fmt.Errorf("clear outbox %s: %w", id, err)
	}
	return nil
}

// DueOutboxes yields the outbox items that are not cleared yet, oldest first. It reads an index, which may lag.
func (l *Ledger) DueOutboxes(ctx context.Context, now time.Time) iter.Seq2[Outbox, error] {
	query := dynamo.Query{Index: dynamo.ByDue, Partitions: dynamo.AllLanes(dueOutboxes), Before: dynamo.TimeKey(now, "~"), PageSize: outboxPageItems}
	return dynamo.Decoded(ctx, l.table, query, dynamo.Decode[Outbox])
}
