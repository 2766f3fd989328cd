package doctor

import (
	"context"
	"errors"
	"fmt"
	"time"
)

var timerCheck = check{name: "timer", run: checkTimer}

func checkTimer(ctx context.Context, s *session) Result {
	const schedulerFix = "Look for a failed CreateSchedule in the place function's log, and at Scheduler's TargetErrorCount metric. " +
		"On an emulator that only stores schedules, run `seckill fire-schedules`."
	closed, err := s.apartFromReconcile(ctx, func() (span, error) { return letOrderExpire(ctx, s) })
	switch {
	case errors.Is(err, errOnlyWithReconcile):
		return failed(fmt.Sprintf("Each of %d unpaid orders expired only when reconcile ran, so Scheduler's timers do not seem to fire.", maxTrials), schedulerFix)
	case errors.Is(err, errOutOfPatience):
		return failed(fmt.Sprintf("An unpaid order had not expired after %s, so its unit would not go on sale again.", s.patience),
			"See that the triggers of the place and expire functions are enabled, and read their logs. "+schedulerFix)
	case err != nil:
		return couldNotTry(err)
	}
	return passed(fmt.Sprintf("A timer closed an unpaid order %s after its deadline.", closed.to.Sub(closed.from).Round(time.Second)))
}

// letOrderExpire returns the span from an unpaid order's deadline to its closing.
func letOrderExpire(ctx context.Context, s *session) (span, error) {
	if _, err := s.testSale(ctx); err != nil {
		return span{}, err
	}
	boughtAt, err := s.serverTime(ctx)
	if err != nil {
		return span{}, err
	}
	order, err := s.buy(ctx)
	if err != nil {
		return span{}, err
	}
	closed, err := s.awaitStatusAfter(ctx, order, statusQueued, statusUnpaid)
	if err != nil {
		return span{}, err
	}
	if closed.Status != statusExpired {
		return span{}, fmt.Errorf("the order %s ended as %s", order.id, closed.Status)
	}
	return span{from: boughtAt.Add(paymentWindow), to: closed.UpdatedAt}, nil
}
