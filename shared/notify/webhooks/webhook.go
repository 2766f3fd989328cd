// Package webhooks tells a merchant's systems of events, by signed HTTP calls to public addresses.
//
// The ledger commits each event in an outbox item. Dispatcher.FanOut turns that into one delivery for
// each webhook, and Dispatcher.RunWorker sends the deliveries that are due. Messages on the webhook
// queue start both steps. They are only hints: if one is lost, Dispatcher.RequeueDue sends it again.
package webhooks

import (
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"time"

	"seckill/shared/seckill"
)

const (
	// MaxWebhooks is small because all webhooks are in one item, which every change of an order reads.
	MaxWebhooks = 10

	// A secret is four random 64-bit words.
	secretWords = 4
)

// Refusals about webhooks.
var (
	ErrNoWebhook       = seckill.Errorf(seckill.CodeNotFound, "there is no such webhook")
	ErrNoDelivery      = seckill.Errorf(seckill.CodeNotFound, "the webhook has no delivery of that event")
	ErrTooManyWebhooks = seckill.Errorf(seckill.CodeLimitReached, "there are %d webhooks already, which is the most; delete one first", MaxWebhooks)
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
		w.DisabledAt = seckill.Instant(now)
	}
	return w
}

// Enable turns the webhook on, if it is off.
func (w Webhook) Enable(now time.Time) Webhook {
	if w.Disabled() {
		w.DisabledAt = time.Time{}
		w.EnabledAt = seckill.Instant(now)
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
		Webhook: Webhook{ID: seckill.Digest("webhook", seed), URL: url, CreatedAt: seckill.Instant(now)},
		Secret:  "whsec_" + base64.StdEncoding.EncodeToString(key),
	}
}

// List is all the webhooks.
type List []KeyedWebhook

func (l List) index(id string) int {
	return slices.IndexFunc(l, func(webhook KeyedWebhook) bool { return webhook.ID == id })
}

// Find returns the webhook with this id, or ErrNoWebhook.
func (l List) Find(id string) (KeyedWebhook, error) {
	index := l.index(id)
	if index < 0 {
		return KeyedWebhook{}, ErrNoWebhook
	}
	return l[index], nil
}

// Page lists the webhooks by id, without their secrets. Its cursor is the last id of the page before.
func (l List) Page(request seckill.PageRequest) (seckill.Page[Webhook], error) {
	page := seckill.Page[Webhook]{Items: []Webhook{}}
	if request.Cursor != "" && !seckill.IsDigest(request.Cursor) {
		return page, seckill.ErrBadCursor
	}
	for _, webhook := range l {
		if webhook.ID > request.Cursor {
			page.Items = append(page.Items, webhook.Webhook)
		}
	}
	slices.SortFunc(page.Items, func(a, b Webhook) int { return cmp.Compare(a.ID, b.ID) })
	if len(page.Items) > request.Limit {
		page.Items = page.Items[:request.Limit]
		page.NextCursor = page.Items[request.Limit-1].ID
	}
	return page, nil
}
