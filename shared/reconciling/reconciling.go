// Package reconciling puts a reconcile run together, so that the schedule and an admin start the same one.
package reconciling

import (
	"context"
	"time"

	"seckill/shared/announcing"
	"seckill/shared/blocking"
	"seckill/shared/catalog"
	"seckill/shared/gate"
	"seckill/shared/indexing"
	"seckill/shared/ledger"
	"seckill/shared/platform"
	"seckill/shared/queue"
	"seckill/shared/repair"
)

// New returns the reconciler that the schedule runs.
func New(env *platform.Env, clients platform.Clients, l *ledger.Ledger, g *gate.Gate) *repair.Reconciler {
	return withChores(env, clients, l, g, queue.EventsIfDue)
}

// NewOnDemand returns the reconciler that an admin runs, which has Stripe's events read at once.
func NewOnDemand(env *platform.Env, clients platform.Clients, l *ledger.Ledger, g *gate.Gate) *repair.Reconciler {
	return withChores(env, clients, l, g, queue.EventsNow)
}

func withChores(env *platform.Env, clients platform.Clients, l *ledger.Ledger, g *gate.Gate, events queue.EventSweep) *repair.Reconciler {
	reconciler := repair.NewReconciler(env, clients, repair.New(env, clients, l, g))
	reconciler.AddTask("search index", indexing.New(env, clients, catalog.New(env, clients)).Repair)
	announcing.Join(env, clients, reconciler, l, g)
	blocks := blocking.New(env, clients, g.Conn(), l)
	reconciler.AddTask("blocks", blocks.Repair)
	reconciler.AddTask("suspects", blocks.BlockSuspects)
	reconciler.AddTask("paid capacity", WatchCapacity(env, clients, l))
	if env.HasStripe() {
		// Reconcile runs in the VPC and cannot reach Stripe, so expire does the reading.
		timers := queue.Timers(env, clients)
		reconciler.AddTask("Stripe's events", func(ctx context.Context, _ time.Time) (int, error) {
			return 0, timers.Send(ctx, queue.Sweep{Events: events})
		})
	}
	return reconciler
}
