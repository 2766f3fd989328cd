package seckill

import (
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"time"
)

const (
	// MaxWebhooks keeps all webhooks in one item, which every change of an order reads.
	MaxWebhooks = 10
	// DeliveryWindow is how long a delivery is tried.
	DeliveryWindow = 24 * time.Hour
	// MaxRetryAfter is the longest that a receiver can ask us to wait.
	MaxRetryAfter = time.Hour

	secretWords = 4
)

// retryWaits is the wait after each failed attempt. The last one repeats.
var retryWaits = []time.Duration{
	2 * time.Second, 5 * time.Second, 15 * time.Second, time.Minute, 5 * time.Minute,
	15 * time.Minute, 30 * time.Minute, time.Hour, 2 * time.Hour, 4 * time.Hour,
}

// Refusals about webhooks.
var (
	ErrNoWebhook       = Errorf(CodeNotFound, "there is no such webhook")
	ErrNoDelivery      = Errorf(CodeNotFound, "the webhook has no delivery of that event")
	ErrTooManyWebhooks = Errorf(CodeLimitReached, "there are %d webhooks already, which is the most; delete one first", MaxWebhooks)
)

// Webhook is an address that is told of every event.
type Webhook struct {
	ID         string    `json:"id"`
	URL        string    `json:"url"`
	CreatedAt  time.Time `json:"createdAt"`
	DisabledAt time.Time `json:"disabledAt,omitzero" required:"false" doc:"Only while it is turned off, because its receiver answered 410 Gone. Its events wait as pending deliveries."`
	EnabledAt  time.Time `json:"enabledAt,omitzero" required:"false" doc:"When it was last turned on again."`
}

// Disabled reports whether the webhook is turned off.
func (w Webhook) Disabled() bool { return !w.DisabledAt.IsZero() }

// Disable turns the webhook off after a 410. called is the webhook as it was when that call began:
// the answer to an old call does not undo an admin's turning it on.
func (w Webhook) Disable(called Webhook, now time.Time) Webhook {
	if !w.Disabled() && w.EnabledAt.Equal(called.EnabledAt) {
		w.DisabledAt = Instant(now)
	}
	return w
}

// Enable turns the webhook on, if it is off.
func (w Webhook) Enable(now time.Time) Webhook {
	if w.Disabled() {
		w.DisabledAt, w.EnabledAt = time.Time{}, Instant(now)
	}
	return w
}

// KeyedWebhook is a webhook with the secret that signs its calls.
type KeyedWebhook struct {
	Webhook
	Secret string `json:"secret" doc:"For a Standard Webhooks library. No other call shows it."`
}

// NewWebhook returns a webhook whose id comes from seed, with a new secret.
func NewWebhook(url, seed string, random *rand.Rand, now time.Time) KeyedWebhook {
	var key []byte
	for range secretWords {
		key = binary.BigEndian.AppendUint64(key, random.Uint64())
	}
	return KeyedWebhook{
		Webhook: Webhook{ID: Digest("webhook", seed), URL: url, CreatedAt: Instant(now)},
		Secret:  "whsec_" + base64.StdEncoding.EncodeToString(key),
	}
}

// Webhooks is all the webhooks.
type Webhooks []KeyedWebhook

// Find returns the webhook with this id, or ErrNoWebhook.
func (w Webhooks) Find(id string) (KeyedWebhook, error) {
	if at := slices.IndexFunc(w, func(webhook KeyedWebhook) bool { return webhook.ID == id }); at >= 0 {
		return w[at], nil
	}
	return KeyedWebhook{}, ErrNoWebhook
}

// Page lists the webhooks by id, without their secrets. Its cursor is the last id of the page before.
func (w Webhooks) Page(request PageRequest) (Page[Webhook], error) {
	page := Page[Webhook]{Items: []Webhook{}}
	if request.Cursor != "" && (len(request.Cursor) != digestChars || !inAlphabet(request.Cursor)) {
		return page, ErrBadCursor
	}
	for _, webhook := range w {
		if webhook.ID > request.Cursor {
			page.Items = append(page.Items, webhook.Webhook)
		}
	}
	slices.SortFunc(page.Items, func(a, b Webhook) int { return cmp.Compare(a.ID, b.ID) })
	if len(page.Items) > request.Limit {
		page.Items, page.NextCursor = page.Items[:request.Limit], page.Items[request.Limit-1].ID
	}
	return page, nil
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
	ID            string         `json:"id" doc:"The event's id."`
	WebhookID     string         `json:"webhookId"`
	Type          EventType      `json:"type"`
	Status        DeliveryStatus `json:"status" enum:"pending,delivered,failed"`
	Attempts      int            `json:"attempts" doc:"Since it was created or last replayed."`
	LastResult    string         `json:"lastResult,omitempty" doc:"The receiver's status, as in HTTP 500, or why there was none."`
	LastAttemptAt time.Time      `json:"lastAttemptAt,omitzero" required:"false"`
	NextAttemptAt time.Time      `json:"nextAttemptAt,omitzero" required:"false" doc:"Only while it is pending."`
	GiveUpAt      time.Time      `json:"giveUpAt"`
	CreatedAt     time.Time      `json:"createdAt" doc:"When the event happened."`
	Version       int64          `json:"version"`
}

// NewDelivery returns a delivery that is due now.
func NewDelivery(webhook string, event Event, now time.Time) Delivery {
	return Delivery{ID: event.ID, WebhookID: webhook, Type: event.Type, CreatedAt: event.CreatedAt}.Replay(now)
}

// Due reports whether the delivery should be attempted.
func (d Delivery) Due(now time.Time) bool {
	return d.Status == DeliveryPending && !now.Before(d.NextAttemptAt)
}

// Replay makes the delivery due now, with a whole window of retries before it.
func (d Delivery) Replay(now time.Time) Delivery {
	d.Status, d.Attempts = DeliveryPending, 0
	d.NextAttemptAt, d.GiveUpAt = Instant(now), Instant(now).Add(DeliveryWindow)
	d.Version++
	return d
}

// Attempted records an attempt. The last one is made when the window ends.
func (d Delivery) Attempted(accepted bool, result string, random *rand.Rand, now time.Time) Delivery {
	wait := retryWaits[min(d.Attempts, len(retryWaits)-1)]
	d.Attempts++
	d.LastResult, d.LastAttemptAt = result, Instant(now)
	switch {
	case accepted:
		return d.end(DeliveryDelivered)
	case !now.Before(d.GiveUpAt):
		return d.GiveUp()
	}
	// Up to a quarter more, so that what failed together does not come back together.
	wait += time.Duration(random.Int64N(int64(wait / 4)))
	d.NextAttemptAt = Instant(now.Add(min(wait, d.GiveUpAt.Sub(now))))
	d.Version++
	return d
}

// NotBefore puts off a pending delivery's next attempt, if that is due sooner.
func (d Delivery) NotBefore(at time.Time) Delivery {
	if d.Status == DeliveryPending && d.NextAttemptAt.Before(at) {
		d.NextAttemptAt = Instant(at)
	}
	return d
}

// Gone records an attempt that was answered with 410. The delivery stays due, so that it is sent
// as soon as its webhook is turned on again.
func (d Delivery) Gone(result string, now time.Time) Delivery {
	d.Attempts++
	d.LastResult, d.LastAttemptAt = result, Instant(now)
	d.Version++
	return d
}

// Resumed gives a delivery that has waited for its webhook to be turned on a whole window from then.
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
	d.Status, d.NextAttemptAt = status, time.Time{}
	d.Version++
	return d
}
