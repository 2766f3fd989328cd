package ledger

import (
	"context"
	"fmt"
	"time"

	"seckill/shared/platform/dynamo"
)

var eventSweepKey = dynamo.SingleKey("stripeSweep")

// EventSweep is how far the payment provider's events have been read.
type EventSweep struct {
	// KeyDigest stands for the key that read them.
	KeyDigest string `json:"keyDigest"`
	// From is the time before which every event has been booked.
	From time.Time `json:"from"`
	// Until is the end of the pass that is under way, or zero. After is the last event that it has booked.
	Until time.Time `json:"until,omitzero"`
	After string    `json:"after,omitempty"`
	// BusyUntil is how long passes are made every minute.
	BusyUntil time.Time `json:"busyUntil,omitzero"`
}

// EventSweep returns the sweep's progress, which is the zero value before its first pass.
func (l *Ledger) EventSweep(ctx context.Context) (EventSweep, error) {
	item, err := l.table.Get(ctx, eventSweepKey)
	if err != nil {
		return EventSweep{}, fmt.Errorf("read the sweep of Stripe's events: %w", err)
	}
	if item == nil {
		return EventSweep{}, nil
	}
	return dynamo.Decode[EventSweep](item)
}

// SaveEventSweep needs no condition: overwriting later progress only has some events booked again.
func (l *Ledger) SaveEventSweep(ctx context.Context, sweep EventSweep) error {
	return l.table.Retry(ctx, func() error { return l.table.PutOne(ctx, dynamo.Document(eventSweepKey, sweep), dynamo.Expression{}) })
}
