package seckill

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strconv"
	"strings"
	"time"
)

// EventType is what happened. The part before the dot names the kind of its data.
type EventType string

// The types of event.
const (
	EventOrderCreated   EventType = "order.created"
	EventOrderRejected  EventType = "order.rejected"
	EventOrderPaid      EventType = "order.paid"
	EventOrderCancelled EventType = "order.cancelled"
	EventOrderExpired   EventType = "order.expired"
	EventOrderRefunded  EventType = "order.refunded"
	EventOrderFulfilled EventType = "order.fulfilled"
	EventOrderDisputed  EventType = "order.disputed"
	// EventOrderUpdated is for any change that has no event of its own.
	EventOrderUpdated EventType = "order.updated"
	EventSaleSoldOut  EventType = "sale.sold_out"
	EventSaleEnded    EventType = "sale.ended"
)

var eventOfStatus = map[Status]EventType{
	StatusRejected: EventOrderRejected, StatusPaid: EventOrderPaid, StatusCancelled: EventOrderCancelled,
	StatusExpired: EventOrderExpired, StatusRefunded: EventOrderRefunded,
}

// OfOrder reports whether the event's data is an order.
func (t EventType) OfOrder() bool { return strings.HasPrefix(string(t), "order.") }

// Event is the body of a webhook call.
type Event struct {
	ID        string          `json:"id"`
	Type      EventType       `json:"type"`
	CreatedAt time.Time       `json:"createdAt"`
	Data      json.RawMessage `json:"data"`
}

// EventID is the same whenever the same thing is said of the same subject.
func EventID(kind EventType, subject string) string { return Digest("event", string(kind), subject) }

// NewEvent returns an event. It panics if data has no JSON form, which only a programming error can cause.
func NewEvent(kind EventType, subject string, data any, at time.Time) Event {
	text, err := json.Marshal(data)
	if err != nil {
		panic(err)
	}
	return Event{ID: EventID(kind, subject), Type: kind, CreatedAt: Instant(at), Data: text}
}

// Events returns what the change tells a merchant. They are stored, so they leave out the buyer's
// personal details, which would escape erasure there.
func (c OrderChange) Events() []Event {
	before, order := c.Before, c.After
	order.Details = Details{}
	var events []Event
	add := func(kind EventType) {
		events = append(events, NewEvent(kind, string(order.ID)+"@"+strconv.FormatInt(order.Version, 10), order, order.UpdatedAt))
	}
	if before.Version == 0 && order.Status != StatusRejected {
		add(EventOrderCreated)
	}
	if kind, told := eventOfStatus[order.Status]; told && order.Status != before.Status {
		add(kind)
	}
	if order.Fulfilment != nil && !reflect.DeepEqual(order.Fulfilment, before.Fulfilment) {
		add(EventOrderFulfilled)
	}
	if len(order.Disputes) > len(before.Disputes) {
		add(EventOrderDisputed)
	}
	if events == nil && c.visible() {
		add(EventOrderUpdated)
	}
	return events
}

// visible reports whether the step changed anything that a merchant can read. Scheduling the next
// question to the provider does not, though it makes a new version.
func (c OrderChange) visible() bool {
	shown := func(order Order) []byte {
		order.Version, order.UpdatedAt = 0, time.Time{}
		text, _ := json.Marshal(order) //nolint:errchkjson // Its times have been checked.
		return text
	}
	return !bytes.Equal(shown(c.Before), shown(c.After))
}

// Event returns an event about the sale, whose data is the sale as an admin reads it.
// A sale has one of each type.
func (s Sale) Event(kind EventType, supply Supply, stripeIsSetUp bool, now time.Time) Event {
	s.PaymentMethods = s.Methods(stripeIsSetUp)
	return NewEvent(kind, string(s.ID), struct {
		Offer
		Standing
		Controls
	}{s.Offer, s.Standing(supply, now), s.Controls}, now)
}

// Announced reports whether webhooks hear of the sale.
func (s Sale) Announced() bool { return !s.Test && !s.Deleted }
