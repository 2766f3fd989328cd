package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"time"

	"golang.org/x/sync/errgroup"

	"seckill/cmd/seckill/rehearsal"
	"seckill/shared/platform/apiclient"
	"seckill/tools/servers"
)

const (
	// resumeLimit is how soon an empty Redis must be selling again.
	resumeLimit = 3 * time.Second
	// While a sale is unsettled, so many losers come again after each pause.
	returningLosers = 50
	settlePause     = 500 * time.Millisecond
)

// row is one rush with one fault, and what came of it.
type row struct {
	fault fault
	tally
	// stillQueued is how many rejections the fault can explain.
	stillQueued  int
	buyersErrors int
	// stuck counts the messages that were still in the order queue at the end.
	stuck int
	// Both count from the end of the fault: to the next sale, and to the last order's commit.
	resumed, settled time.Duration
	// unproven says why the fault cannot be shown to have struck mid-rush.
	unproven error
	// err says why the row has no figures.
	err error
	// log is the end of the server's output.
	log string
}

// run calls makeWay once the row has nothing left to do but wait.
func (r *row) run(ctx context.Context, seckill servers.Seckill, plan rehearsal.Plan, makeWay func()) error {
	rig := &rig{}
	defer rig.stop()
	if err := rig.start(ctx, seckill, r.fault.proxied); err != nil {
		return err
	}
	defer func() { r.log = rig.dev.Log() }()
	target, err := seckill.Target(rig.dev.URL)
	if err != nil {
		return err
	}
	admin, err := target.SignIn(target.AdminKey, "faulttable")
	if err != nil {
		return err
	}
	sale, err := rehearsal.OpenSale(ctx, admin, plan.Stock, apiclient.RateLimits{PerBuyer: 10}, plan.Patience)
	if err != nil {
		return err
	}
	plan.Buyers = cmp.Or(r.fault.buyers, plan.Buyers)
	crowd := &crowd{Target: target, plan: plan, saleID: sale.ID, waiting: lineUp(plan.Buyers, max(1, r.fault.clicks))}

	log.Printf("%s: rushing", r.fault.name)
	group, rushCtx := errgroup.WithContext(ctx)
	timeline := &timeline{fault: r.fault, rig: rig, units: min(plan.Stock, plan.Buyers), ending: group}
	crowd.onWin = func(won int, asked time.Time) error { return timeline.onWin(rushCtx, won, asked) }
	group.Go(func() error {
		_, err := crowd.send(rushCtx, len(crowd.waiting))
		return err
	})
	if err := group.Wait(); err != nil {
		return err
	}
	r.unproven = timeline.verify(ctx, crowd.errors)

	orders, err := r.settle(ctx, rig, crowd, admin, makeWay)
	if err != nil {
		return err
	}
	log.Printf("%s: done", r.fault.name)
	r.buyersErrors = crowd.errors
	if r.unproven == nil {
		ended := *timeline.ended.Load()
		r.stillQueued = countStillQueued(crowd.wins[:timeline.earlyWins], orders, timeline.resumed)
		r.resumed, r.settled = timeline.resumed.Sub(ended), rehearsal.LastLanding(orders).Sub(ended)
	}
	return nil
}

// settle counts until the tally is clean, or patience has run out, and returns the orders. The order
// queue must be empty first, since a message that comes back could still oversell. It calls no repair route.
func (r *row) settle(ctx context.Context, rig *rig, crowd *crowd, admin apiclient.Client, makeWay func()) ([]apiclient.Order, error) {
	for deadline := time.Now().Add(crowd.plan.Patience); ; {
		won, err := crowd.send(ctx, returningLosers)
		if err != nil {
			return nil, err
		}
		waiting, hidden, err := rig.backlog(ctx)
		if err != nil {
			return nil, err
		}
		r.stuck = waiting + hidden
		late := time.Now().After(deadline)
		if late || won+r.stuck == 0 {
			orders, err := rehearsal.AwaitOrders(ctx, admin, crowd.saleID, crowd.plan.Patience, func([]apiclient.Order) int { return 0 })
			r.tally = count(crowd.plan, crowd.wins, orders)
			if err != nil || late || r.clean() {
				return orders, err
			}
		}
		if won+waiting == 0 {
			makeWay()
		}
		if won == 0 {
			time.Sleep(settlePause)
		}
	}
}

// failure says what is wrong with the row, if anything is.
func (r *row) failure() error {
	err := r.err
	switch {
	case err != nil:
	case !r.clean():
		err = fmt.Errorf("%d oversold, %d unsold, %d winners lost, %d buyers over the limit", r.oversold, r.unsold, r.lost, r.overLimit)
	case r.unproven != nil:
		err = r.unproven
	case r.rejected > r.stillQueued:
		err = fmt.Errorf("%d winners were rejected, though only %d orders were still queued when selling resumed", r.rejected, r.stillQueued)
	case r.stuck > 0:
		err = fmt.Errorf("%d messages never left the order queue", r.stuck)
	case r.fault.emptiesRedis && r.resumed > resumeLimit:
		err = fmt.Errorf("selling resumed after %s; the limit is %s", r.resumed.Round(time.Millisecond), resumeLimit)
	default:
		return nil
	}
	return fmt.Errorf("%s: %w\nThe server's log ends:\n%s", r.fault.name, err, r.log)
}
