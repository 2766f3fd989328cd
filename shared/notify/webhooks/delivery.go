package webhooks

import (
	"math/rand/v2"
	"time"

	"seckill/shared/seckill"
)

// DeliveryWindow is how long a delivery is retried before it fails.
const DeliveryWindow = 24 * time.Hour

// retryWaits is the wait after each failed attempt. The last one repeats.
var retryWaits = []time.Duration{
	2 * time.Second, 5 * time.Second, 15 * time.Second, time.Minute, 5 * time.Minute,
	15 * time.Minute, 30 * time.Minute, time.Hour, 2 * time.Hour, 4 * time.Hour,
}

// DeliveryStatus is where a delivery stands.
type DeliveryStatus string

// The statuses of a delivery.
const (
	DeliveryPending   DeliveryStatus = "pending"
	DeliveryDelivered DeliveryStatus = "delivered"
	DeliveryFailed    DeliveryStatus = "failed"
)

// DeliveryStatuses lists them all.
var DeliveryStatuses = []DeliveryStatus{DeliveryPending, DeliveryDelivered, DeliveryFailed}

// Delivery is one event on its way to one webhook.
type Delivery struct {
	ID            string            `json:"id" doc:"The event's id."`
	WebhookID     string            `json:"webhookId"`
	Type          seckill.EventType `json:"type"`
	Status        DeliveryStatus    `json:"status" enum:"pending,delivered,failed"`
	Attempts      int               `json:"attempts" doc:"Since it was created or last replayed."`
	LastResult    string            `json:"lastResult,omitempty" doc:"The receiver's status, as in HTTP 500, or why there was none."`
	LastAttemptAt time.Time         `json:"lastAttemptAt,omitzero" required:"false"`
	NextAttemptAt time.Time         `json:"nextAttemptAt,omitzero" required:"false" doc:"Only while it is pending."`
	GiveUpAt      time.Time         `json:"giveUpAt"`
	CreatedAt     time.Time         `json:"createdAt" doc:"When the event happened."`
	Version       int64             `json:"version"`
}

// NewDelivery returns a delivery that is due now.
func NewDelivery(webhook string, event seckill.Event, now time.Time) Delivery {
	return Delivery{ID: event.ID, WebhookID: webhook, Type: event.Type, CreatedAt: event.CreatedAt}.Replay(now)
}

// Due reports whether the delivery should be attempted.
func (d Delivery) Due(now time.Time) bool {
	return d.Status == DeliveryPending && !now.Before(d.NextAttemptAt)
}

// Replay makes the delivery due now, and starts its DeliveryWindow again.
func (d Delivery) Replay(now time.Time) Delivery {
	d.Status = DeliveryPending
	d.Attempts = 0
	d.NextAttemptAt = seckill.Instant(now)
	d.GiveUpAt = d.NextAttemptAt.Add(DeliveryWindow)
	d.Version++
	return d
}

// Attempted records an attempt. The last one is made when the window ends.
func (d Delivery) Attempted(accepted bool, result string, random *rand.Rand, now time.Time) Delivery {
	wait := retryWaits[min(d.Attempts, len(retryWaits)-1)]
	d.Attempts++
	d.LastResult = result
	d.LastAttemptAt = seckill.Instant(now)
	switch {
	case accepted:
		return d.end(DeliveryDelivered)
	case !now.Before(d.GiveUpAt):
		return d.GiveUp()
	}
	// Add up to 25% of jitter, so that deliveries that failed together are not retried together.
	wait += time.Duration(random.Int64N(int64(wait / 4)))
	d.NextAttemptAt = seckill.Instant(now.Add(min(wait, d.GiveUpAt.Sub(now))))
	d.Version++
	return d
}

// NotBefore puts off a pending delivery's next attempt, if that is due sooner.
func (d Delivery) NotBefore(at time.Time) Delivery {
	if d.Status == DeliveryPending && d.NextAttemptAt.Before(at) {
		d.NextAttemptAt = seckill.Instant(at)
	}
	return d
}

// Gone records an attempt that was answered with 410. The delivery stays due, so that it is sent
// as soon as its webhook is turned on again.
func (d Delivery) Gone(result string, now time.Time) Delivery {
	d.Attempts++
	d.LastResult = result
	d.LastAttemptAt = seckill.Instant(now)
	d.Version++
	return d
}

// Resumed starts the DeliveryWindow again if the webhook has been turned on since the delivery was made.
func (d Delivery) Resumed(to Webhook) Delivery {
	end := to.EnabledAt.Add(DeliveryWindow)
	if end.After(d.GiveUpAt) {
		d.GiveUpAt = end
	}
	return d
}

// GiveUp returns the delivery as failed.
func (d Delivery) GiveUp() Delivery { return d.end(DeliveryFailed) }

func (d Delivery) end(status DeliveryStatus) Delivery {
	d.Status = status
	d.NextAttemptAt = time.Time{}
	d.Version++
	return d
}
