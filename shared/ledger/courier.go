package ledger

import (
	"context"
	"iter"
	"slices"
	"time"

	"seckill/shared/platform/dynamo"
	"seckill/shared/platform/queue"
	"seckill/shared/seckill"
)

const (
	// Couriers is how many calls one webhook can have in flight, and so how much of notify it can occupy.
	Couriers = 4

	duePageItems = 100
)

// Courier sends a share of one webhook's deliveries. One instance at a time acts as it.
type Courier struct {
	Webhook string `json:"webhook"`
	Number  int    `json:"number"`
	// BusyUntil is the end of an instance's turn, or of a rest.
	BusyUntil time.Time `json:"busyUntil"`
	// WakeAt is when a hint that has been sent will arrive.
	WakeAt time.Time `json:"wakeAt"`
	// Hangs counts the calls in a row that ran out of time, or that the receiver was too busy for.
	Hangs   int   `json:"hangs"`
	Version int64 `json:"version"`
}

func (c Courier) key() dynamo.Key {
	return dynamo.SingleKey(dynamo.InLane("courier#"+c.Webhook, c.Number))
}

func (c Courier) due() dynamo.Query {
	query := dynamo.Query{Index: dynamo.ByDue, PageSize: duePageItems}
	for lane := c.Number; lane < dynamo.Lanes; lane += Couriers {
		query.Partitions = append(query.Partitions, dynamo.InLane(deliveriesTo(c.Webhook), lane))
	}
	return query
}

// UpdateCourier stores what update makes of a courier's current version, if it reports a change.
// update is called again if another instance was quicker.
func (l *Ledger) UpdateCourier(ctx context.Context, webhook string, number int, now time.Time, update func(*Courier) (bool, error)) error {
	return l.table.Retry(ctx, func() error {
		courier := Courier{Webhook: webhook, Number: number}
		item, err := l.table.Get(ctx, courier.key())
		if item != nil {
			courier, err = dynamo.Decode[Courier](item)
		}
		if err != nil {
			return err
		}
		courier.Version++
		if changed, err := update(&courier); err != nil || !changed {
			return err
		}
		item = dynamo.Document(courier.key(), courier)
		item["version"] = dynamo.Number(courier.Version)
		item["discardAt"] = dynamo.Number(now.Add(eventLifetime).Unix())
		// The version: of two instances that find the courier free, one gets the turn.
		return l.table.PutOne(ctx, item, dynamo.AtVersion(courier.Version-1))
	})
}

// NextDelivery returns when the courier's first delivery is due, or zero if it has none.
func (l *Ledger) NextDelivery(ctx context.Context, courier Courier) (time.Time, error) {
	query := courier.due()
	query.PageSize = 1
	for item, err := range l.table.Items(ctx, query) {
		if err != nil {
			return time.Time{}, err
		}
		delivery, err := decodeDelivery(item)
		return delivery.NextAttemptAt, err
	}
	return time.Time{}, nil
}

// DueParcels yields the current versions of the courier's deliveries that are due, oldest first.
func (l *Ledger) DueParcels(ctx context.Context, courier Courier, now time.Time) iter.Seq2[Parcel, error] {
	query := courier.due()
	query.Before = dynamo.TimeKey(now, "~")
	return func(yield func(Parcel, error) bool) {
		for item, err := range l.table.Items(ctx, query) {
			var parcel Parcel
			if err == nil {
				// The index may still list what has just been sent.
				parcel, err = l.Parcel(ctx, courier.Webhook, item.Key().Sort)
			}
			if (err != nil || parcel.Delivery.Due(now)) && !yield(parcel, err) {
				return
			}
		}
	}
}

func (l *Ledger) wakeCouriers(ctx context.Context, deliveries []seckill.Delivery) {
	var hints []queue.WebhookWork
	for _, delivery := range deliveries {
		hint := queue.WebhookWork{Webhook: delivery.WebhookID, Courier: laneOfEvent(delivery.ID) % Couriers, Fresh: true}
		if !slices.Contains(hints, hint) {
			hints = append(hints, hint)
		}
	}
	l.hint(ctx, hints...)
}
