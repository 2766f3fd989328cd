package webhooks

import (
	"context"
	"errors"
	"fmt"
	"time"

	"seckill/shared/ledger"
	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

// retention is how long deliveries and idle workers are kept.
const retention = 30 * 24 * time.Hour

// DeliveryRecord is a delivery as it is stored, with the event that it carries.
type DeliveryRecord struct {
	Delivery Delivery      `json:"delivery"`
	Event    seckill.Event `json:"event"`
}

// deliveriesTo names a webhook's lanes, both in the table and in the due index.
func deliveriesTo(webhook string) string { return "deliveries#" + webhook }

func deliveryKey(webhook, event string) dynamo.Key {
	return dynamo.Key{Partition: dynamo.InLane(deliveriesTo(webhook), ledger.LaneOfEvent(event)), Sort: event}
}

// Delivery returns the current version of a delivery, or ErrNoDelivery.
func (s *Store) Delivery(ctx context.Context, webhook, event string) (DeliveryRecord, error) {
	item, err := s.table.Get(ctx, deliveryKey(webhook, event))
	if err != nil {
		return DeliveryRecord{}, fmt.Errorf("load delivery %s to webhook %s: %w", event, webhook, err)
	}
	if item == nil {
		return DeliveryRecord{}, ErrNoDelivery
	}
	return dynamo.Decode[DeliveryRecord](item)
}

// SaveDelivery writes the next version of a delivery. If someone else has written it first, theirs is kept.
func (s *Store) SaveDelivery(ctx context.Context, record DeliveryRecord) error {
	return s.table.Retry(ctx, func() error {
		if err := s.putDelivery(ctx, record); !errors.Is(err, dynamo.ErrStale) {
			return err
		}
		return nil
	})
}

func (s *Store) putDelivery(ctx context.Context, record DeliveryRecord) error {
	delivery := record.Delivery
	key := deliveryKey(delivery.WebhookID, delivery.ID)
	item := dynamo.Document(key, record)
	item["version"] = dynamo.Number(delivery.Version)
	item["createdKey"] = dynamo.Text(dynamo.TimeKey(delivery.CreatedAt, delivery.ID))
	item["discardAt"] = dynamo.Number(delivery.GiveUpAt.Add(retention - DeliveryWindow).Unix())
	if delivery.Status == DeliveryPending {
		item["dueLane"] = dynamo.Text(key.Partition)
		item["dueKey"] = dynamo.Text(dynamo.TimeKey(delivery.NextAttemptAt, delivery.ID))
	}
	// The condition keeps a repeated fan-out from reviving a delivery, and an attempt's result from undoing a replay.
	if err := s.table.PutOne(ctx, item, dynamo.AtVersion(delivery.Version-1)); err != nil {
		return fmt.Errorf("save delivery %s to webhook %s: %w", delivery.ID, delivery.WebhookID, err)
	}
	return nil
}

// Deliveries lists a webhook's deliveries, newest first. A status, unless "", filters them.
func (s *Store) Deliveries(ctx context.Context, webhook string, status DeliveryStatus, request seckill.PageRequest) (seckill.Page[Delivery], error) {
	// Despite its name, this index orders any partition of the table by age.
	query := dynamo.Query{Index: dynamo.BySale, Partitions: dynamo.AllLanes(deliveriesTo(webhook)), Descending: true}
	return dynamo.Page(ctx, s.table, query, request, decodeDelivery, func(delivery Delivery) bool {
		return status == "" || delivery.Status == status
	})
}

func decodeDelivery(item dynamo.Item) (Delivery, error) {
	record, err := dynamo.Decode[DeliveryRecord](item)
	return record.Delivery, err
}

// Replay makes a webhook's deliveries of these events due now, whatever their status.
func (s *Store) Replay(ctx context.Context, webhook string, events []string, now time.Time) ([]Delivery, error) {
	deliveries := make([]Delivery, len(events))
	for i, event := range events {
		err := s.table.Retry(ctx, func() error {
			record, err := s.Delivery(ctx, webhook, event)
			if err != nil {
				return err
			}
			record.Delivery = record.Delivery.Replay(now)
			deliveries[i] = record.Delivery
			return s.putDelivery(ctx, record)
		})
		if err != nil {
			return nil, err
		}
	}
	s.wakeWorkers(ctx, deliveries)
	return deliveries, nil
}
