package webhooks

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"seckill/shared/platform/telemetry"
	"seckill/shared/seckill"
)

const (
	// No call starts after workTime, so the last one ends well inside the lease.
	workTime = leaseTime - callTimeout - 5*time.Second
	// A worker backs off after a call that hangs, twice as long each time, up to about a minute.
	firstBackoff        = time.Second
	maxBackoffDoublings = 6
)

// outcome is why sendDue stopped. The zero value means that nothing more can be sent now.
type outcome struct {
	// moreDue means that workTime ran out first.
	moreDue bool
	// backoff is how long to leave alone a receiver that hangs, or that has asked us to wait.
	backoff time.Duration
}

// sendDue sends the worker's due deliveries one by one, and keeps its count of hangs.
func (d *Dispatcher) sendDue(ctx context.Context, worker *Worker) (outcome, error) {
	started := d.now()
	for record, err := range d.store.dueDeliveries(ctx, *worker, started) {
		if err != nil {
			return outcome{}, err
		}
		// The webhook is read for each call, so that deleting a webhook or turning it off takes effect at once.
		to, err := d.store.Webhook(ctx, worker.Webhook)
		if err != nil || to.Disabled() {
			return outcome{}, err
		}
		result, err := d.deliver(ctx, worker, to, record)
		switch {
		case err != nil || result.Gone:
			return outcome{}, err
		case result.Hung:
			return outcome{backoff: firstBackoff << min(worker.Hangs-1, maxBackoffDoublings)}, nil
		case result.Overloaded:
			return outcome{backoff: result.RetryAfter}, nil
		case d.now().Sub(started) > workTime:
			return outcome{moreDue: true}, nil
		}
	}
	return outcome{}, nil
}

// deliver makes one attempt at a delivery, and saves its result.
func (d *Dispatcher) deliver(ctx context.Context, worker *Worker, to KeyedWebhook, record DeliveryRecord) (Result, error) {
	record.Delivery = record.Delivery.Resumed(to.Webhook)
	if worker.Hangs > 0 && d.now().After(record.Delivery.GiveUpAt) {
		// Give up without a last call: a worker that keeps backing off makes too few calls to clear its backlog.
		record.Delivery = record.Delivery.GiveUp()
		return Result{}, d.logAndSave(ctx, record)
	}
	// The buyer's details are read for each call, so that erasing a buyer takes effect at once.
	event, err := d.withDetails(ctx, record.Event)
	if err != nil {
		return Result{}, err
	}
	result := d.sender.Send(ctx, to, event)
	if result.Hung || result.Overloaded {
		worker.Hangs++
	} else {
		worker.Hangs = 0
	}
	now := d.now()
	if result.Gone {
		record.Delivery = record.Delivery.Gone(result.Text, now)
		return result, errors.Join(d.disable(ctx, to.Webhook), d.store.SaveDelivery(ctx, record))
	}
	record.Delivery = record.Delivery.Attempted(result.Accepted, result.Text, d.random, now).NotBefore(now.Add(result.RetryAfter))
	return result, d.logAndSave(ctx, record)
}

func (d *Dispatcher) disable(ctx context.Context, called Webhook) error {
	disabled, err := d.store.DisableWebhook(ctx, called, d.now())
	if err != nil {
		return fmt.Errorf("turn off webhook %s: %w", called.ID, err)
	}
	if disabled {
		// The count raises the alarm: the merchant must hear that events have stopped.
		d.log.Warn(ctx, "turned off a webhook whose receiver answered 410", slog.String("webhookId", called.ID), telemetry.Count("WebhooksFailed", 1))
	}
	return nil
}

// withDetails adds the buyer's details to an order's event, which is stored without them.
func (d *Dispatcher) withDetails(ctx context.Context, event seckill.Event) (seckill.Event, error) {
	if !event.Type.OfOrder() {
		return event, nil
	}
	var order seckill.Order
	if err := json.Unmarshal(event.Data, &order); err != nil {
		return event, err
	}
	orders, err := d.ledger.WithDetails(ctx, order)
	if err != nil {
		return event, err
	}
	event.Data, err = json.Marshal(orders[0])
	return event, err
}

func (d *Dispatcher) logAndSave(ctx context.Context, record DeliveryRecord) error {
	delivery := record.Delivery
	about := []slog.Attr{slog.String("webhookId", delivery.WebhookID), slog.String("eventId", delivery.ID), slog.String("result", delivery.LastResult)}
	switch delivery.Status {
	case DeliveryDelivered:
		d.log.Info(ctx, "delivered", append(about, telemetry.Age("WebhookDelay", d.now().Sub(delivery.CreatedAt)))...)
	case DeliveryPending:
		d.log.Info(ctx, "a delivery will be tried again", append(about, telemetry.Count("WebhookRetries", 1))...)
	case DeliveryFailed:
		d.log.Warn(ctx, "gave up on a delivery", append(about, telemetry.Count("WebhooksFailed", 1))...)
	}
	return d.store.SaveDelivery(ctx, record)
}
