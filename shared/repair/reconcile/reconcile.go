// Package reconcile puts a reconcile run together, so that the schedule and an admin start the same one.
package reconcile

import (
	"context"
	"time"

	"seckill/shared/antibot/blocks"
	"seckill/shared/catalog"
	"seckill/shared/gate"
	"seckill/shared/ledger"
	"seckill/shared/notify/webhooks"
	"seckill/shared/platform"
	"seckill/shared/platform/queue"
	"seckill/shared/repair"
	"seckill/shared/sales"
	"seckill/shared/search/indexing"
)

// New returns the reconciler that the schedule runs.
func New(host *platform.Host, l *ledger.Ledger, g *gate.Gate) *repair.Reconciler {
	return withChores(host, l, g, queue.EventsIfDue)
}

// NewOnDemand returns the reconciler that an admin runs, which has Stripe's events read at once.
func NewOnDemand(host *platform.Host, l *ledger.Ledger, g *gate.Gate) *repair.Reconciler {
	return withChores(host, l, g, queue.EventsNow)
}

func withChores(host *platform.Host, l *ledger.Ledger, g *gate.Gate, events queue.EventSweep) *repair.Reconciler {
	reconciler := repair.NewReconciler(host, repair.New(host, l, g))
	reconciler.AddTask("search index", indexing.New(host, catalog.New(host)).Repair)
	reconciler.AddTask("webhooks", webhooks.NewDispatcher(host, l).RequeueDue)
	reconciler.AddTask("sale events", sales.NewAnnouncer(host, l, g).Announce)
	blocks := blocks.New(host, l)
	reconciler.AddTask("blocks", blocks.Repair)
	reconciler.AddTask("suspects", blocks.BlockSuspects)
	reconciler.AddTask("paid capacity", WatchCapacity(host, l))
	if host.Env.HasStripe() {
		// Reconcile runs in the VPC and cannot reach Stripe, so expire does the reading.
		timers := queue.Timers(host)
		reconciler.AddTask("Stripe's events", func(ctx context.Context, _ time.Time) (int, error) {
			return 0, timers.Send(ctx, queue.Sweep{Events: events})
		})
	}
	return reconciler
}
