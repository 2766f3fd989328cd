package payments

import (
	"context"
	"fmt"
	"time"

	"seckill/shared/platform/dynamo"
)

var sweepKey = dynamo.SingleKey("stripeSweep")

// sweepProgress is how far Stripe's events have been read.
type sweepProgress struct {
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

// loadSweep returns the zero value before the first pass.
func (s *Service) loadSweep(ctx context.Context) (sweepProgress, error) {
	item, err := s.table.Get(ctx, sweepKey)
	if err != nil {
		return sweepProgress{}, fmt.Errorf("read the sweep of Stripe's events: %w", err)
	}
	if item == nil {
		return sweepProgress{}, nil
	}
	return dynamo.Decode[sweepProgress](item)
}

// saveSweep needs no condition: overwriting later progress only has some events booked again.
func (s *Service) saveSweep(ctx context.Context, sweep sweepProgress) error {
	return s.table.Retry(ctx, func() error { return s.table.PutOne(ctx, dynamo.Document(sweepKey, sweep), dynamo.Expression{}) })
}
