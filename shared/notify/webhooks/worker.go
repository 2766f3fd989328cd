package webhooks

import (
	"context"
	"errors"
	"time"

	"seckill/shared/platform/queue"
)

const (
	// Workers is how many workers a webhook has. It bounds the calls in flight to one receiver,
	// and so the instances of notify that a slow receiver can occupy.
	Workers = 4

	// leaseTime is notify's timeout, so a lease runs out only when its instance is gone.
	leaseTime = 30 * time.Second
	// indexLag is how long to wait for the due index to show what was just written.
	indexLag = time.Second
)

// Worker is the stored state for sending a fixed share of one webhook's deliveries.
// An instance of notify takes a lease on it, so that only one sends that share at a time.
type Worker struct {
	Webhook string `json:"webhook"`
	Number  int    `json:"number"`
	// BusyUntil is the end of an instance's lease, or of a backoff.
	BusyUntil time.Time `json:"busyUntil"`
	// WakeAt is when the delayed hint that was sent last will arrive.
	WakeAt time.Time `json:"wakeAt"`
	// Hangs counts the calls in a row that ran out of time, or that the receiver was too busy for.
	Hangs   int   `json:"hangs"`
	Version int64 `json:"version"`
}

// planWake sets WakeAt and returns true if a hint must be sent to wake the worker at that time.
func (w *Worker) planWake(at, now time.Time) bool {
	if at.IsZero() {
		return false
	}
	// An earlier hint is on its way. Each hint leads to another, so a second one would never die out.
	if w.WakeAt.After(now) && !w.WakeAt.After(at) {
		return false
	}
	// SQS cannot delay a hint that long. Reconcile, which runs every minute, will wake the worker.
	if at.Sub(now) > queue.MaxDelay {
		return false
	}
	w.WakeAt = at
	return true
}

// RunWorker sends what one worker has due, and arranges for it to be woken again. A hint for a busy
// worker is dropped, which loses nothing: every lease and every backoff ends with another look.
func (d *Dispatcher) RunWorker(ctx context.Context, hint queue.WebhookWork) error {
	to, err := d.store.Webhook(ctx, hint.Webhook)
	if err != nil || to.Disabled() {
		return ignoreDeleted(err)
	}
	worker, leased, err := d.takeLease(ctx, hint)
	if err != nil || !leased {
		return err
	}
	outcome, err := d.sendDue(ctx, &worker)
	return errors.Join(ignoreDeleted(err), d.endLease(ctx, worker, outcome))
}

// takeLease leases the worker if it is free and has a delivery due. If nothing is due yet, it has
// the worker woken later.
func (d *Dispatcher) takeLease(ctx context.Context, hint queue.WebhookWork) (worker Worker, leased bool, err error) {
	var wake bool
	worker, err = d.store.UpdateWorker(ctx, hint.Webhook, hint.Worker, d.now(), func(worker *Worker) (bool, error) {
		leased, wake = false, false
		now := d.now()
		if now.Before(worker.BusyUntil) {
			return false, nil
		}
		next, err := d.store.nextAttemptAt(ctx, *worker)
		switch {
		case err != nil:
			return false, err
		case !next.IsZero() && !next.After(now):
			worker.BusyUntil = now.Add(leaseTime)
			leased = true
		case hint.Fresh:
			wake = worker.planWake(now.Add(indexLag), now)
		default:
			wake = worker.planWake(next, now)
		}
		return leased || wake, nil
	})
	if err == nil && wake {
		err = d.sendWake(ctx, worker)
	}
	return worker, leased, err
}

// endLease frees the worker, or starts its backoff, and has it woken for its next look.
func (d *Dispatcher) endLease(ctx context.Context, leased Worker, outcome outcome) error {
	var wake bool
	worker, err := d.store.UpdateWorker(ctx, leased.Webhook, leased.Number, d.now(), func(worker *Worker) (bool, error) {
		wake = false
		if worker.Version != leased.Version {
			return false, nil // The lease ran out, and another instance has taken over.
		}
		now := d.now()
		worker.BusyUntil = time.Time{}
		worker.Hangs = leased.Hangs
		switch {
		case outcome.backoff > 0:
			worker.BusyUntil = now.Add(outcome.backoff)
			// A hint that is on its way may arrive during the backoff and be dropped, so do not count on it.
			worker.WakeAt = time.Time{}
			wake = worker.planWake(worker.BusyUntil, now)
		case outcome.moreDue:
			wake = worker.planWake(now, now)
		default:
			wake = worker.planWake(now.Add(indexLag), now)
		}
		return true, nil
	})
	if err != nil || !wake {
		return err
	}
	return d.sendWake(ctx, worker)
}

func (d *Dispatcher) sendWake(ctx context.Context, worker Worker) error {
	hint := queue.WebhookWork{Kind: queue.WebhookSend, Webhook: worker.Webhook, Worker: worker.Number}
	return d.store.queue.SendAfter(ctx, hint, worker.WakeAt.Sub(d.now()))
}

// ignoreDeleted drops the error for a webhook that has been deleted, whose work simply ends.
func ignoreDeleted(err error) error {
	if errors.Is(err, ErrNoWebhook) {
		return nil
	}
	return err
}
