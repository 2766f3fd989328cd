package reconcile

import (
	"context"
	"fmt"
	"time"

	"seckill/shared/ledger"
	"seckill/shared/platform"
	"seckill/shared/platform/telemetry"
	"seckill/shared/seckill"
)

// nearRush is how long before and after a sale's rush paid capacity counts as in use.
const nearRush = 24 * time.Hour

// WatchCapacity returns the task behind the alarm CapacityLeftOn. While the stack pays for
// capacity by the hour, it reports whether any sale needs it.
func WatchCapacity(host *platform.Host, l *ledger.Ledger) Task {
	paying := host.Env.Optional("SECKILL_PAYING_FOR_CAPACITY") != ""
	log := host.Log()
	return func(ctx context.Context, _ time.Time) (int, error) {
		if !paying {
			return 0, nil
		}
		now := host.Now()
		unused := 1
		for sales, err := range l.AllActiveSales(ctx, func(sale seckill.Sale) bool { return needsCapacity(sale, now) }) {
			if err != nil {
				return 0, fmt.Errorf("look for a sale that is near: %w", err)
			}
			if len(sales) > 0 {
				unused = 0
				break
			}
		}
		log.Info(ctx, "paying for capacity", telemetry.Count("CapacityUnused", unused))
		return 0, nil
	}
}

// needsCapacity looks only at the moments when a crowd comes, so that a sale that stays open for
// weeks does not keep the alarm quiet for weeks.
func needsCapacity(sale seckill.Sale, now time.Time) bool {
	if sale.Test || sale.Deleted || !now.Before(sale.EndsAt) {
		return false
	}
	near := func(instant time.Time) bool { return instant.Sub(now).Abs() <= nearRush }
	return near(sale.StartsAt) || sale.HasLine() && (near(sale.PassesFrom) || near(sale.EntriesCloseAt))
}
