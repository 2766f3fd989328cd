package main

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// timeline sets a fault off by the number of wins, so it strikes mid-rush on a machine of any speed.
type timeline struct {
	fault fault
	rig   *rig
	// units is how many can be sold.
	units int
	// ending runs the end of the fault beside the rush.
	ending *errgroup.Group

	// ended is taken before a server is started again, so its start counts as time to resume.
	ended atomic.Pointer[time.Time]
	// resumed is the first win of a buyer who first asked after the end. A retry's win could be an old hold.
	resumed time.Time
	// earlyWins counts the wins before that one.
	earlyWins int
}

func (t *timeline) onWin(ctx context.Context, won int, asked time.Time) error {
	switch won {
	case t.units / 5:
		return t.fault.prepare.run(ctx, t.rig)
	case 2 * t.units / 5:
		if err := t.fault.strike.run(ctx, t.rig); err != nil {
			return err
		}
		t.ending.Go(func() error {
			time.Sleep(t.fault.lasts)
			t.ended.Store(new(time.Now()))
			return t.fault.end.run(ctx, t.rig)
		})
	}
	ended := t.ended.Load()
	if ended != nil && asked.After(*ended) && t.resumed.IsZero() {
		t.resumed, t.earlyWins = time.Now(), won-1
	}
	return nil
}

// verify fails unless the fault took effect, with sales both before and after it.
func (t *timeline) verify(ctx context.Context, buyersErrors int) error {
	switch {
	case t.ended.Load() == nil:
		return errors.New("too few buyers won for the fault to strike")
	case t.fault.strike == nil:
		return nil
	case t.resumed.IsZero():
		return errors.New("no new buyer won after the fault")
	case t.fault.proof == nil && buyersErrors == 0:
		return errors.New("no buyer noticed the fault")
	}
	return t.fault.proof.run(ctx, t.rig)
}
