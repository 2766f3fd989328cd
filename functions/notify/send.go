package notify

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"seckill/shared/ledger"
	"seckill/shared/notify/webhooks"
	"seckill/shared/platform/telemetry"
	"seckill/shared/seckill"
)

// No call starts after workTime, so the last one ends well inside the function's timeout.
const workTime = turnTime - webhooks.CallTime - 5*time.Second

// outcome is why a turn ended. The zero value means that nothing more can be sent now.
type outcome struct {
	// moreDue means that the turn's time ran out first.
	moreDue bool
	// rest is how long to leave alone a receiver that hangs, or that has asked us to wait.
	rest time.Duration
}

// sendDue sends the courier's due deliveries one by one, and keeps its count of hangs.
func (f *function) sendDue(ctx context.Context, courier *ledger.Courier) (outcome, error) {
	started := f.now()
	for parcel, err := range f.ledger.DueParcels(ctx, *courier, started) {
		if err != nil {
			return outcome{}, err
		}
		// It is read for each call, so that deleting a webhook or turning it off takes effect at once.
		to, err := f.ledger.Webhook(ctx, courier.Webhook)
		if err != nil || to.Disabled() {
			return outcome{}, err
		}
		called, err := f.send(ctx, courier, to, parcel)
		switch {
		case err != nil || called.Gone:
			return outcome{}, err
		case called.Hung:
			return outcome{rest: firstRest << min(courier.Hangs-1, maxRestDoublings)}, nil
		case called.Overloaded:
			return outcome{rest: called.RetryAfter}, nil
		case f.now().Sub(started) > workTime:
			return outcome{moreDue: true}, nil
		}
	}
	return outcome{}, nil
}

func (f *function) send(ctx context.Context, courier *ledger.Courier, to seckill.KeyedWebhook, parcel ledger.Parcel) (webhooks.Result, error) {
	parcel.Delivery = parcel.Delivery.Resumed(to.Webhook)
	if courier.Hangs > 0 && f.now().After(parcel.Delivery.GiveUpAt) {
		// A courier that keeps resting makes few calls, so its backlog could never end otherwise.
		parcel.Delivery = parcel.Delivery.GiveUp()
		return webhooks.Result{}, f.record(ctx, parcel)
	}
	// They are read for each call, so that erasing a buyer takes effect at once.
	event, err := f.withDetails(ctx, parcel.Event)
	if err != nil {
		return webhooks.Result{}, err
	}
	result := f.caller.Send(ctx, to, event)
	if result.Hung || result.Overloaded {
		courier.Hangs++
	} else {
		courier.Hangs = 0
	}
	now := f.now()
	if result.Gone {
		parcel.Delivery = parcel.Delivery.Gone(result.Text, now)
		return result, errors.Join(f.disable(ctx, to.Webhook), f.ledger.SaveParcel(ctx, parcel))
	}
	parcel.Delivery = parcel.Delivery.Attempted(result.Accepted, result.Text, f.random, now).NotBefore(now.Add(result.RetryAfter))
	return result, f.record(ctx, parcel)
}

func (f *function) disable(ctx context.Context, called seckill.Webhook) error {
	disabled, err := f.ledger.DisableWebhook(ctx, called, f.now())
	if err != nil {
		return fmt.Errorf("turning off webhook %s: %w", called.ID, err)
	}
	if disabled {
		// The count raises the alarm: the merchant must hear that events have stopped.
		f.log.Warn(ctx, "turned off a webhook whose receiver answered 410", slog.String("webhookId", called.ID), telemetry.Count("WebhooksFailed", 1))
	}
	return nil
}

func (f *function) withDetails(ctx context.Context, event seckill.Event) (seckill.Event, error) {
	if !event.Type.OfOrder() {
		return event, nil
	}
	var order seckill.Order
	if err := json.Unmarshal(event.Data, &order); err != nil {
		return event, err
	}
	orders, err := f.ledger.WithDetails(ctx, order)
	if err != nil {
		return event, err
	}
	event.Data, err = json.Marshal(orders[0])
	return event, err
}

func (f *function) record(ctx context.Context, parcel ledger.Parcel) error {
	delivery := parcel.Delivery
	about := []slog.Attr{slog.String("webhookId", delivery.WebhookID), slog.String("eventId", delivery.ID), slog.String("result", delivery.LastResult)}
	switch delivery.Status {
	case seckill.DeliveryDelivered:
		f.log.Info(ctx, "delivered", append(about, telemetry.Age("WebhookDelay", f.now().Sub(delivery.CreatedAt)))...)
	case seckill.DeliveryPending:
		f.log.Info(ctx, "a delivery will be tried again", append(about, telemetry.Count("WebhookRetries", 1))...)
	case seckill.DeliveryFailed:
		f.log.Warn(ctx, "gave up on a delivery", append(about, telemetry.Count("WebhooksFailed", 1))...)
	}
	return f.ledger.SaveParcel(ctx, parcel)
}
