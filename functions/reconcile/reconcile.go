// Package reconcile is the function that starts a reconcile run every minute. A run that is out of
// time is carried on by the next.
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
	reconciler := reconcile.New(host, ledger.New(host, webhooks.NewStore(host)), gate.New(host))
	return func(ctx context.Context) error {
		return reconciler.Resume(ctx, host.Now().Add(workTime))
	}, host.Env.Err()
}
