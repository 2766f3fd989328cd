package webhooks

import (
	"context"
	"math/rand/v2"
	"time"

	"seckill/shared/ledger"
	"seckill/shared/platform"
	"seckill/shared/platform/telemetry"
)

// Dispatcher takes events from the ledger's outbox to the receivers.
type Dispatcher struct {
	ledger *ledger.Ledger
	store  *Store
	sender *Sender
	now    func() time.Time
	random *rand.Rand
	log    telemetry.Log
}

// NewDispatcher returns a dispatcher for the events of this ledger.
func NewDispatcher(host *platform.Host, l *ledger.Ledger) *Dispatcher {
	return &Dispatcher{ledger: l, store: NewStore(host), sender: NewSender(host), now: host.Now, random: host.Rand, log: host.Log()}
}

// FanOut turns an outbox item into a delivery for each event and webhook, and wakes their workers.
// It is safe to repeat.
func (d *Dispatcher) FanOut(ctx context.Context, outboxID string) error {
	now := d.now()
	outbox, found, err := d.ledger.Outbox(ctx, outboxID)
	if err != nil || !found {
		return err
	}
	var deliveries []Delivery
	for _, webhook := range outbox.Webhooks {
		for _, event := range outbox.Events {
			delivery := NewDelivery(webhook, event, now)
			if err := d.store.SaveDelivery(ctx, DeliveryRecord{Delivery: delivery, Event: event}); err != nil {
				return err
			}
			deliveries = append(deliveries, delivery)
		}
	}
	d.store.wakeWorkers(ctx, deliveries)
	return d.ledger.ClearOutbox(ctx, outboxID, now)
}
