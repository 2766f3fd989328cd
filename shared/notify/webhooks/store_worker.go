package webhooks

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"time"

	"seckill/shared/ledger"
	"seckill/shared/platform/dynamo"
	"seckill/shared/platform/queue"
)

const duePageItems = 100

// key says "courier" because stored keys never change.
func (w Worker) key() dynamo.Key {
	return dynamo.SingleKey(dynamo.InLane("courier#"+w.Webhook, w.Number))
}

// pendingQuery finds the worker's pending deliveries, the one that is due first at the front.
func (w Worker) pendingQuery() dynamo.Query {
	query := dynamo.Query{Index: dynamo.ByDue, PageSize: duePageItems}
	for lane := w.Number; lane < dynamo.Lanes; lane += Workers {
		query.Partitions = append(query.Partitions, dynamo.InLane(deliveriesTo(w.Webhook), lane))
	}
	return query
}

// UpdateWorker reads a worker, lets update change it, and saves it if update returns true.
// update is called again if another instance has saved the worker meanwhile.
func (s *Store) UpdateWorker(ctx context.Context, webhook string, number int, now time.Time, update func(*Worker) (bool, error)) (Worker, error) {
	var worker Worker
	err := s.table.Retry(ctx, func() error {
		worker = Worker{Webhook: webhook, Number: number}
		item, err := s.table.Get(ctx, worker.key())
		if item != nil {
			worker, err = dynamo.Decode[Worker](item)
		}
		if err != nil {
			return err
		}
		save, err := update(&worker)
		if err != nil || !save {
			return err
		}
		worker.Version++
		item = dynamo.Document(worker.key(), worker)
		item["version"] = dynamo.Number(worker.Version)
		item["discardAt"] = dynamo.Number(now.Add(retention).Unix())
		// The condition gives the lease to only one of two instances that find the worker free.
		return s.table.PutOne(ctx, item, dynamo.AtVersion(worker.Version-1))
	})
	if err != nil {
		return Worker{}, fmt.Errorf("update worker %d of webhook %s: %w", number, webhook, err)
	}
	return worker, nil
}

// nextAttemptAt returns when the worker's first delivery is due, or zero if it has none.
func (s *Store) nextAttemptAt(ctx context.Context, worker Worker) (time.Time, error) {
	query := worker.pendingQuery()
	query.PageSize = 1
	for item, err := range s.table.Items(ctx, query) {
		if err != nil {
			return time.Time{}, fmt.Errorf("find the next delivery to webhook %s: %w", worker.Webhook, err)
		}
		delivery, err := decodeDelivery(item)
		return delivery.NextAttemptAt, err
	}
	return time.Time{}, nil
}

// dueDeliveries yields the current versions of the worker's deliveries that are due, oldest first.
func (s *Store) dueDeliveries(ctx context.Context, worker Worker, now time.Time) iter.Seq2[DeliveryRecord, error] {
	query := worker.pendingQuery()
	query.Before = dynamo.TimeKey(now, "~")
	return func(yield func(DeliveryRecord, error) bool) {
		for item, err := range s.table.Items(ctx, query) {
			if err != nil {
				yield(DeliveryRecord{}, fmt.Errorf("list due deliveries to webhook %s: %w", worker.Webhook, err))
				return
			}
			// Read it from the table, because the index may still list a delivery that has just been sent.
			record, err := s.Delivery(ctx, worker.Webhook, item.Key().Sort)
			if err == nil && !record.Delivery.Due(now) {
				continue
			}
			if !yield(record, err) {
				return
			}
		}
	}
}

// wakeWorkers sends one hint to each worker that has one of these deliveries, which were just written.
func (s *Store) wakeWorkers(ctx context.Context, deliveries []Delivery) {
	var hints []queue.WebhookWork
	for _, delivery := range deliveries {
		hint := queue.WebhookWork{Kind: queue.WebhookSend, Webhook: delivery.WebhookID, Worker: ledger.LaneOfEvent(delivery.ID) % Workers, Fresh: true}
		if !slices.Contains(hints, hint) {
			hints = append(hints, hint)
		}
	}
	s.hint(ctx, hints...)
}
