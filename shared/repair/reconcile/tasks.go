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
	"seckill/shared/sales"
	"seckill/shared/search/indexing"
)

// Task is a feature's part of each run, done after the sales. It must be safe to run twice at once.
type Task func(ctx context.Context, deadline time.Time) (repairs int, err error)

// namedTask is a task with the name under which a report lists its failure.
type namedTask struct {
	name string
	run  Task
}

func newTasks(host *platform.Host, l *ledger.Ledger, g *gate.Gate, events queue.EventSweep) []namedTask {
	blockService := blocks.New(host, l)
	tasks := []namedTask{
		{"search index", indexing.New(host, catalog.New(host)).Repair},
		{"webhooks", webhooks.NewDispatcher(host, l).RequeueDue},
		{"sale events", sales.NewAnnouncer(host, l, g).Announce},
		{"blocks", blockService.Repair},
		{"suspects", blockService.BlockSuspects},
		{"paid capacity", WatchCapacity(host, l)},
	}
	if host.Env.HasStripe() {
		// Reconcile runs in the VPC and cannot reach Stripe, so expire does the reading.
		timers := queue.Timers(host)
		tasks = append(tasks, namedTask{"Stripe's events", func(ctx context.Context, _ time.Time) (int, error) {
			return 0, timers.Send(ctx, queue.Sweep{Kind: queue.SweepEvents, Events: events})
		}})
	}
	return tasks
}
