// Package reconcile runs every minute, and carries on where the run before ran out of time.
package reconcile

import (
	"context"
	"time"

	"seckill/shared/gate"
	"seckill/shared/ledger"
	"seckill/shared/notify/webhooks"
	"seckill/shared/platform"
	"seckill/shared/repair/reconcile"
)

// Well inside the function's timeout.
const workTime = 40 * time.Second

// New returns the function.
func New(host *platform.Host) (func(context.Context) error, error) {
	l := ledger.New(host, webhooks.NewStore(host))
	reconciler := reconcile.New(host, l, gate.New(host))
	return func(ctx context.Context) error {
		cursor, err := l.ReconcileCursor(ctx)
		if err != nil {
			return err
		}
		report, err := reconciler.Run(ctx, cursor, host.Now().Add(workTime))
		if err != nil || report.NextCursor == cursor {
			return err
		}
		return l.SaveReconcileCursor(ctx, report.NextCursor)
	}, host.Env.Err()
}
