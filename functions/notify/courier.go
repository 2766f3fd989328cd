package notify

import (
	"context"
	"errors"
	"time"

	"seckill/shared/ledger"
	"seckill/shared/platform/queue"
	"seckill/shared/seckill"
)

const (
	// turnTime is the function's timeout, so a turn lapses only when its instance is gone.
	turnTime = 30 * time.Second
	// indexLag is how long to wait for the due index to show what was just written.
	indexLag = time.Second
	// A courier rests after a call that hangs, twice as long each time, up to about a minute.
	firstRest        = time.Second
	maxRestDoublings = 6
)

// wake sends what one courier has due, and arranges its next waking. A hint that finds the courier
// busy is dropped, since every turn and rest ends with another look. So however many events wait
// for a receiver, it occupies no more instances than it has couriers.
func (f *function) wake(ctx context.Context, hint queue.WebhookWork) error {
	to, err := f.ledger.Webhook(ctx, hint.Webhook)
	if err != nil || to.Disabled() {
		return unlessDeleted(err)
	}
	var turn *ledger.Courier
	err = f.update(ctx, hint, func(courier *ledger.Courier, now time.Time) (time.Time, error) {
		turn = nil
		if now.Before(courier.BusyUntil) {
			return time.Time{}, nil
		}
		next, err := f.ledger.NextDelivery(ctx, *courier)
		switch {
		case err == nil && !next.IsZero() && !next.After(now):
			courier.BusyUntil, turn = now.Add(turnTime), courier
			return time.Time{}, nil
		case hint.Fresh:
			return now.Add(indexLag), err
		default:
			return next, err
		}
	})
	if err != nil || turn == nil {
		return err
	}
	outcome, err := f.sendDue(ctx, turn)
	return errors.Join(unlessDeleted(err), f.endTurn(ctx, hint, *turn, outcome))
}

func (f *function) endTurn(ctx context.Context, hint queue.WebhookWork, turn ledger.Courier, outcome outcome) error {
	return f.update(ctx, hint, func(courier *ledger.Courier, now time.Time) (time.Time, error) {
		if courier.Version != turn.Version+1 {
			return time.Time{}, nil // The turn lapsed, and another instance has taken over.
		}
		courier.BusyUntil, courier.Hangs = time.Time{}, turn.Hangs
		switch {
		case outcome.rest > 0:
			// A hint that comes during the rest is dropped, so none that is on its way counts.
			courier.BusyUntil, courier.WakeAt = now.Add(outcome.rest), time.Time{}
			return courier.BusyUntil, nil
		case outcome.moreDue:
			return now, nil
		default:
			return now.Add(indexLag), nil
		}
	})
}

// update stores what change does to the courier, and wakes it at the time that change returns, if any.
// It sends no hint when an earlier one is on its way: each would start a chain of its own,
// and the chains would multiply with the events.
func (f *function) update(ctx context.Context, hint queue.WebhookWork, change func(*ledger.Courier, time.Time) (time.Time, error)) error {
	var wakeAt time.Time
	err := f.ledger.UpdateCourier(ctx, hint.Webhook, hint.Courier, f.now(), func(courier *ledger.Courier) (changed bool, err error) {
		before, now := *courier, f.now()
		wakeAt, err = change(courier, now)
		covered := courier.WakeAt.After(now) && !courier.WakeAt.After(wakeAt)
		// Reconcile, which runs every minute, wakes it for what is further off than a hint can wait.
		if wakeAt.IsZero() || covered || wakeAt.Sub(now) > queue.MaxDelay {
			wakeAt = time.Time{}
		} else {
			courier.WakeAt = wakeAt
		}
		return *courier != before || !wakeAt.IsZero(), err
	})
	if err != nil || wakeAt.IsZero() {
		return err
	}
	return f.queue.SendAfter(ctx, queue.WebhookWork{Webhook: hint.Webhook, Courier: hint.Courier}, wakeAt.Sub(f.now()))
}

func unlessDeleted(err error) error {
	if errors.Is(err, seckill.ErrNoWebhook) {
		return nil
	}
	return err
}
