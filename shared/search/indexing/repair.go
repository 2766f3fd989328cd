package indexing

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"seckill/shared/platform/telemetry"
	"seckill/shared/search"
)

// Repair is a task of reconcile. It writes what the stream has missed until the deadline, and the next call carries on.
// On a healthy index it reads the changes since the last call, and one page of the rest.
func (x *Indexer) Repair(ctx context.Context, deadline time.Time) (repairs int, err error) {
	if x.engine == nil {
		return 0, nil
	}
	index, err := x.engine.Live(ctx)
	if err != nil {
		return 0, err
	}
	var copied copyCounts
	if index.Generation == 0 {
		var built buildResult
		built, err = x.build(ctx, firstIndex, deadline)
		copied = built.copyCounts
	} else {
		err = errors.Join(x.repairLive(ctx, index, deadline, &copied), x.engine.RemoveOutdated(ctx))
	}
	if copied.missed > 0 {
		x.log.Warn(ctx, "repaired the search index", slog.Int("products", copied.missed), telemetry.Count("IndexRepairs", copied.missed))
	}
	return copied.missed, err
}

func (x *Indexer) repairLive(ctx context.Context, index search.Index, deadline time.Time, copied *copyCounts) error {
	saved := index.Progress
	_, err := x.catchUp(ctx, &index, index.Progress.Checked, x.engine.Put, deadline, copied)
	if err == nil {
		err = x.sweep(ctx, &index, deadline, copied)
	}
	if index.Progress == saved {
		return err
	}
	return errors.Join(err, x.engine.Save(ctx, index))
}

// sweep finds what was lost after it had been checked. It goes on only while it finds faults.
func (x *Indexer) sweep(ctx context.Context, index *search.Index, deadline time.Time, copied *copyCounts) error {
	for !x.now().After(deadline) {
		before := copied.missed
		page, err := x.copyPage(ctx, index.Progress.Swept, x.engine.Put, copied)
		if err != nil {
			return err
		}
		index.Progress.Swept = page.Next
		if page.Next == "" || copied.missed == before {
			break
		}
	}
	return nil
}
