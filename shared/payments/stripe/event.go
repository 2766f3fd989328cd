package stripe

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	sdk "github.com/stripe/stripe-go/v85"
	"github.com/stripe/stripe-go/v85/webhook"

	"seckill/shared/seckill"
)

// EventKind is what an event is about.
type EventKind int

// The kinds of event.
const (
	Irrelevant EventKind = iota
	SessionExpired
	// MoneyTaken is about a session or a PaymentIntent.
	MoneyTaken
	RefundChanged
	DisputeChanged
)

// kindOfType has the events that we read. docs/guides/payments.md lists them for the merchant's webhook.
var kindOfType = map[string]EventKind{
	"checkout.session.expired":        SessionExpired,
	"checkout.session.completed":      MoneyTaken,
	"payment_intent.succeeded":        MoneyTaken,
	"refund.created":                  RefundChanged,
	"refund.updated":                  RefundChanged,
	"refund.failed":                   RefundChanged,
	"charge.dispute.created":          DisputeChanged,
	"charge.dispute.updated":          DisputeChanged,
	"charge.dispute.closed":           DisputeChanged,
	"charge.dispute.funds_withdrawn":  DisputeChanged,
	"charge.dispute.funds_reinstated": DisputeChanged,
}

// Event says that something has happened to a payment. What, we ask Stripe: events repeat, come in
// any order, and are in the API version of the account and not of the library.
type Event struct {
	ID   string
	Kind EventKind
	// Subject is empty if the event does not say, or is about the account's other business.
	Subject
	// SessionID is set if the event is about a session, and IntentID once there is a payment.
	SessionID, IntentID string
	// RefundID is our id for the refund that the event is about, and RefundStatus what it says of it.
	RefundID     string
	RefundStatus seckill.RefundStatus
}

// ReadNotice verifies a webhook call's signature on its raw bytes, and returns its event.
func ReadNotice(body []byte, signature, secret string) (Event, error) {
	if err := webhook.ValidatePayload(body, signature, secret); err != nil || secret == "" {
		return Event{}, seckill.Errorf(seckill.CodeUnauthorized, "Stripe-Signature is missing, too old, or not made with the webhook secret")
	}
	var notice struct {
		ID, Type string
		Data     struct{ Object json.RawMessage }
	}
	var event Event
	err := json.Unmarshal(body, &notice)
	if err == nil {
		event, err = readEvent(notice.ID, notice.Type, notice.Data.Object)
	}
	if err != nil {
		return Event{}, seckill.Errorf(seckill.CodeInvalid, "the body is not a Stripe event")
	}
	return event, nil
}

// Events returns a page of the events that were created in a period, newest first, and whether more follow.
// after is the id of the last event of the page before, or "". Stripe keeps events for 30 days.
func (c *Client) Events(ctx context.Context, from, until time.Time, after string) (events []Event, more bool, err error) {
	params := &sdk.EventListParams{
		ListParams:   sdk.ListParams{Limit: sdk.Int64(maxListed)},
		CreatedRange: &sdk.RangeQueryParams{GreaterThanOrEqual: from.Unix(), LesserThanOrEqual: until.Unix()},
		Types:        sdk.StringSlice(slices.Sorted(maps.Keys(kindOfType))),
	}
	if after != "" {
		params.StartingAfter = &after
	}
	list, err := call(ctx, c, refunding, "list events", func() (*sdk.V1List[*sdk.Event], error) {
		list := c.api.V1Events.List(ctx, params)
		return list, list.Err()
	})
	if err != nil {
		return nil, false, err
	}
	for _, listed := range list.Data() {
		event, err := readEvent(listed.ID, string(listed.Type), listed.Data.Raw)
		if err != nil {
			return nil, false, fmt.Errorf("read Stripe's event %s: %w", listed.ID, err)
		}
		events = append(events, event)
	}
	return events, list.Meta().HasMore, nil
}

// readEvent reads only fields that are the same in every version of the API.
func readEvent(id, eventType string, text json.RawMessage) (Event, error) {
	event := Event{ID: id, Kind: kindOfType[eventType]}
	if event.Kind == Irrelevant {
		return event, nil
	}
	var object struct {
		ID, Object    string
		Status        sdk.RefundStatus
		PaymentIntent string `json:"payment_intent"`
		Metadata      map[string]string
	}
	if err := json.Unmarshal(text, &object); err != nil {
		return event, err
	}
	event.Subject, event.IntentID = subjectOf(object.Metadata), object.PaymentIntent
	switch object.Object {
	case "checkout.session":
		event.SessionID = object.ID
	case "payment_intent":
		event.IntentID = object.ID
	case "refund":
		event.RefundID, event.RefundStatus = cmp.Or(object.Metadata[refundMetadata], externalRefundID(object.ID)), refundStatusOf(object.Status)
	}
	return event, nil
}
