package ledger

import (
	"context"
	"errors"
	"time"

	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

// Parcel is a delivery with the event that it carries.
type Parcel struct {
	Delivery seckill.Delivery `json:"delivery"`
	Event    seckill.Event    `json:"event"`
}

// deliveriesTo names a webhook's lanes, both in the table and in the due index.
func deliveriesTo(webhook string) string { return "deliveries#" + webhook }

func deliveryKey(webhook, event string) dynamo.Key {
	return dynamo.Key{Partition: dynamo.InLane(deliveriesTo(webhook), laneOfEvent(event)), Sort: event}
}

// Parcel returns the current version of a delivery, or seckill.ErrNoDelivery.
func (l *Ledger) Parcel(ctx context.Context, webhook, event string) (Parcel, error) {
	item, err := l.table.Get(ctx, deliveryKey(webhook, event))
	if err != nil {
		return Parcel{}, err
	}
	if item == nil {
		return Parcel{}, seckill.ErrNoDelivery
	}
	return dynamo.Decode[Parcel](item)
}

// SaveParcel writes the next version of a delivery, unless someone else has: theirs stands.
func (l *Ledger) SaveParcel(ctx context.Context, parcel Parcel) error {
	return l.table.Retry(ctx, func() error {
		if err := l.putParcel(ctx, parcel); !errors.Is(err, dynamo.ErrStale) {
			return err
		}
		return nil
	})
}

func (l *Ledger) putParcel(ctx context.Context, parcel Parcel) error {
	delivery := parcel.Delivery
	key := deliveryKey(delivery.WebhookID, delivery.ID)
	item := dynamo.Document(key, parcel)
	item["version"] = dynamo.Number(delivery.Version)
	item["createdKey"] = dynamo.Text(dynamo.TimeKey(delivery.CreatedAt, delivery.ID))
	item["discardAt"] = dynamo.Number(delivery.GiveUpAt.Add(eventLifetime - seckill.DeliveryWindow).Unix())
	if delivery.Status == seckill.DeliveryPending {
		item["dueLane"] = dynamo.Text(key.Partition)
		item["dueKey"] = dynamo.Text(dynamo.TimeKey(delivery.NextAttemptAt, delivery.ID))
	}
	// The version: a repeated fan-out revives no delivery, and an attempt's result undoes no replay.
	return l.table.PutOne(ctx, item, dynamo.AtVersion(delivery.Version-1))
}

// Deliveries lists a webhook's deliveries, newest first. A status, unless "", filters them.
func (l *Ledger) Deliveries(ctx context.Context, webhook string, status seckill.DeliveryStatus, request seckill.PageRequest) (seckill.Page[seckill.Delivery], error) {
	// This index orders any partition of the table by age.
	query := dynamo.Query{Index: dynamo.BySale, Partitions: dynamo.AllLanes(deliveriesTo(webhook)), Descending: true}
	return dynamo.Page(ctx, l.table, query, request, decodeDelivery, func(delivery seckill.Delivery) bool {
		return status == "" || delivery.Status == status
	})
}

func decodeDelivery(item dynamo.Item) (seckill.Delivery, error) {
	parcel, err := dynamo.Decode[Parcel](item)
	return parcel.Delivery, err
}

// Replay makes a webhook's deliveries of these events due now, whatever became of them.
func (l *Ledger) Replay(ctx context.Context, webhook string, events []string, now time.Time) ([]seckill.Delivery, error) {
	deliveries := make([]seckill.Delivery, len(events))
	for i, event := range events {
		err := l.table.Retry(ctx, func() error {
			parcel, err := l.Parcel(ctx, webhook, event)
			if err != nil {
				return err
			}
			parcel.Delivery = parcel.Delivery.Replay(now)
			deliveries[i] = parcel.Delivery
			return l.putParcel(ctx, parcel)
		})
		if err != nil {
			return nil, err
		}
	}
	l.wakeCouriers(ctx, deliveries)
	return deliveries, nil
}
