package doctor

import (
	"context"
	"errors"
	"fmt"
	"time"

	"seckill/shared/platform/apiclient"
)

// Reconcile does the work of a timer or a stream that has failed, only later. So seeing that work
// done proves nothing, unless no run of reconcile was near.
const (
	reconcilePeriod = time.Minute
	// Covers a run that starts late, and the queue between a run and the work that it hands over.
	reconcileMargin = 3 * time.Second
	// Scheduler may be most of a minute late, so even a try that follows a run can lose to the next.
	maxTrials = 4
)

var errOnlyWithReconcile = errors.New("it happened only when reconcile ran")

// span is a stretch of the server's time.
type span struct{ from, to time.Time }

func (s span) overlaps(other span) bool { return !s.from.After(other.to) && !other.from.After(s.to) }

// apartFromReconcile repeats a trial until reconcile cannot have had a part in it, and returns that
// trial's span. A trial causes some work, waits for it, and says between which times it was done.
func (s *session) apartFromReconcile(ctx context.Context, trial func() (span, error)) (span, error) {
	for range maxTrials {
		done, err := trial()
		if err != nil {
			return done, err
		}
		runs, err := retry(ctx, func() ([]apiclient.ReconcileRun, error) { return s.admin.RecentReconcileRuns(ctx) })
		if err != nil {
			return done, fmt.Errorf("listing reconcile's runs: %w", err)
		}
		clearAt := lastOverlapEnd(done, runs)
		if clearAt.IsZero() {
			return done, nil
		}
		// Starting just after a run leaves the most time before the next.
		if err := sleep(ctx, min(clearAt.Sub(done.to), reconcilePeriod)); err != nil {
			return done, err
		}
	}
	return span{}, errOnlyWithReconcile
}

// lastOverlapEnd returns when the last run that may have overlapped a span was over, or zero if none did.
func lastOverlapEnd(work span, runs []apiclient.ReconcileRun) time.Time {
	var end time.Time
	for _, run := range runs {
		// A run is listed only once it has finished, so the one that follows each listed run counts too.
		for _, shift := range []time.Duration{0, reconcilePeriod} {
			near := span{from: run.StartedAt.Add(shift - reconcileMargin), to: run.FinishedAt.Add(shift + reconcileMargin)}
			if near.overlaps(work) && near.to.After(end) {
				end = near.to
			}
		}
	}
	return end
}
