package payments

import (
	"context"
	"errors"
	"time"

	"seckill/shared/payments/stripe"
	"seckill/shared/seckill"
)

const (
	// Stripe keeps events this long.
	eventLifetime = 30 * 24 * time.Hour
	// Each pass starts this long before the last one ended, since clocks differ and Stripe's list can lag.
	sweepOverlap = 2 * time.Minute
	// Stripe allows a quiet account 10,000 reads a month, which a pass each minute would exceed.
	// So that pace is kept only for a while after something has happened.
	quietInterval = 15 * time.Minute
	busyPeriod    = time.Hour
)

// SweepEvents reads Stripe's own list of events and books those whose notices never came. Unless
// forced, it does nothing if no pass is due. more means that it stopped early and should be called again.
func (s *Service) SweepEvents(ctx context.Context, forced bool, deadline time.Time) (more bool, err error) {
	if !s.stripe.SetUp() {
		return false, nil
	}
	sweep, err := s.loadSweep(ctx)
	if err != nil {
		return false, err
	}
	now := s.now()
	if sweep.KeyDigest != s.stripe.KeyDigest() {
		// The first pass with this key, which may be another account's.
		sweep = sweepProgress{KeyDigest: s.stripe.KeyDigest(), From: now.Add(-eventLifetime), BusyUntil: sweep.BusyUntil}
	}
	if sweep.Until.IsZero() {
		due := forced || now.Before(sweep.BusyUntil) || now.Sub(sweep.From) >= quietInterval+sweepOverlap
		if !due {
			return false, nil
		}
		sweep.Until = now
	}

	finished, err := s.sweepUntil(ctx, &sweep, deadline)
	if finished {
		sweep.From, sweep.Until, sweep.After = sweep.Until.Add(-sweepOverlap), time.Time{}, ""
	}
	// Waiting for our pace is no failure: the next call carries on from here.
	if seckill.CodeOf(err) == seckill.CodeRateLimited {
		err = nil
	}
	return !finished && err == nil, errors.Join(err, s.saveSweep(ctx, sweep))
}

// sweepUntil handles a pass's events, newest first, and notes in sweep how far it has come.
func (s *Service) sweepUntil(ctx context.Context, sweep *sweepProgress, deadline time.Time) (finished bool, err error) {
	for {
		events, more, err := s.stripe.Events(ctx, sweep.From, sweep.Until, sweep.After)
		if stripe.IsMissing(err) {
			// The event at which the pass stopped has aged out of the list. The next call starts the pass again.
			sweep.After = ""
		}
		if err != nil {
			return false, s.alarm(ctx, stripe.Subject{}, err)
		}
		for _, event := range events {
			if err := s.HandleEvent(ctx, event); err != nil {
				return false, err
			}
			sweep.After, sweep.BusyUntil = event.ID, s.now().Add(busyPeriod)
			if s.now().After(deadline) {
				return false, nil
			}
		}
		if !more {
			return true, nil
		}
	}
}

// expectEvents has the sweep run every minute for a while.
func (s *Service) expectEvents(ctx context.Context) error {
	sweep, err := s.loadSweep(ctx)
	if err != nil || sweep.BusyUntil.After(s.now().Add(busyPeriod/2)) {
		return err
	}
	sweep.BusyUntil = s.now().Add(busyPeriod)
	return s.saveSweep(ctx, sweep)
}
