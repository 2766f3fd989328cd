package fakestripe

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/stripe/stripe-go/v85/webhook"
)

const eventLifetime = 30 * 24 * time.Hour

// Notice is the body of a webhook call.
type Notice []byte

// Signature is the Stripe-Signature header of a delivery at that time.
func (n Notice) Signature(at time.Time) string {
	return webhook.GenerateTestSignedPayload(&webhook.UnsignedPayload{Payload: n, Secret: WebhookSecret, Timestamp: at}).Header
}

type event struct {
	id, kind string
	live     bool
	created  time.Time
	about    object
}

// TakeNotices returns the notices since the last call, for the caller to deliver, repeat, reorder or lose.
// Their events stay in the list of events.
func (s *Stripe) TakeNotices() (notices []Notice) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, event := range s.events[len(s.events)-s.undelivered:] {
		notices = append(notices, encode(event.object()))
	}
	s.undelivered = 0
	return notices
}

func (s *Stripe) record(kind string, live bool, about object) {
	s.events = append(s.events, event{id: s.newID("evt_", len(s.events)), kind: kind, live: live, created: s.now(), about: about})
	s.undelivered++
}

func (s *Stripe) listEvents(request *http.Request) reply {
	form := request.Form
	from, _ := strconv.ParseInt(form.Get("created[gte]"), 10, 64)
	until, _ := strconv.ParseInt(form.Get("created[lte]"), 10, 64)
	limit, _ := strconv.Atoi(cmp.Or(form.Get("limit"), "10"))
	kinds, events := listIn(form, "types"), s.events
	if after := form.Get("starting_after"); after != "" {
		i := slices.IndexFunc(events, func(e event) bool { return e.id == after && e.live == isLive(request) })
		if i < 0 {
			return missing(after)
		}
		events = events[:i]
	}
	var found []object
	for _, event := range slices.Backward(events) {
		inPeriod := event.created.Unix() >= from && event.created.Unix() <= until && s.now().Sub(event.created) < eventLifetime
		if !inPeriod || event.live != isLive(request) || !slices.Contains(kinds, event.kind) {
			continue
		}
		if len(found) == limit {
			return list(found, true)
		}
		found = append(found, event.object())
	}
	return list(found, false)
}

func (e event) object() object {
	// Events come in the account's API version, which is seldom the library's.
	return object{
		"id": e.id, "object": "event", "api_version": "2024-06-20", "type": e.kind,
		"livemode": e.live, "created": e.created.Unix(), "data": object{"object": e.about},
	}
}
