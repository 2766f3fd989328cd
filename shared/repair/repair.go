package repair

import (
	"context"
	"errors"
	"time"

	"seckill/shared/gate"
	"seckill/shared/ledger"
	"seckill/shared/platform"
	"seckill/shared/platform/queue"
	"seckill/shared/seckill"
)

// An attempt that has not reached the ledger after this long is taken to be lost. It is longer
// than buy may run, and than a healthy queue takes.
const strandedAfter = 15 * time.Second

// Repairer is a Checker that can also repair, for which it needs to send to the orders queue.
type Repairer struct {
	*Checker
	orders queue.Queue[seckill.Attempt]
}

// NewRepairer returns a repairer.
func NewRepairer(host *platform.Host, l *ledger.Ledger, g *gate.Gate) *Repairer {
	return &Repairer{Checker: NewChecker(host, l, g), orders: queue.Orders(host)}
}

// totals is a sale's counts in the ledger and at the gate.
type totals struct {
	ledger seckill.Shard
	gate   gate.Counts
}

// Repair replays a sale, and then deals with what the gate has and the ledger has not.
// It also advances the sale's line.
func (r *Repairer) Repair(ctx context.Context, sale seckill.Sale, cursor string, deadline time.Time) (Progress, error) {
	progress := Progress{SaleRepairs: seckill.SaleRepairs{SaleID: sale.ID}}
	current, discarded, err := r.readSale(ctx, sale.ID, deadline)
	if err == nil && current.Version > 0 {
		progress, err = r.repair(ctx, current, cursor, deadline)
	}
	if discarded {
		progress.Rebuilds++
	}
	return progress, errors.Join(err, r.advanceLine(ctx, sale))
}

func (r *Repairer) repair(ctx context.Context, sale seckill.Sale, cursor string, deadline time.Time) (Progress, error) {
	progress := Progress{SaleRepairs: seckill.SaleRepairs{SaleID: sale.ID}}
	if sale.Finished(r.now()) {
		return r.replay(ctx, sale, cursor, deadline)
	}
	// The gate's list of sales can be lost while the sale's state survives.
	if err := r.gate.Register(ctx, sale.ID); err != nil {
		return progress, err
	}
	before, err := r.totals(ctx, sale)
	if err != nil {
		return progress, err
	}
	progress, err = r.replay(ctx, sale, cursor, deadline)
	if err != nil || progress.NextCursor != "" {
		return progress, err
	}
	after, err := r.totals(ctx, sale)
	if err != nil {
		return progress, err
	}
	if after.gate.Queued > 0 {
		progress.Resent, err = r.resendStranded(ctx, sale, deadline)
		r.logRepairs(ctx, seckill.SaleRepairs{SaleID: sale.ID, Resent: progress.Resent})
		return progress, err
	}
	agree := after.gate.Confirmed() == after.ledger.Taken() && after.gate.StageSum == progress.stageSum
	// If the totals moved during the replay, a difference proves nothing.
	if agree || after != before || !after.gate.Open {
		return progress, nil
	}
	discarded, err := r.discardIfAhead(ctx, sale.ID, deadline)
	if discarded {
		progress.Rebuilds++
	}
	return progress, err
}

func (r *Repairer) totals(ctx context.Context, sale seckill.Sale) (totals, error) {
	stock, err := r.ledger.Stock(ctx, sale)
	if err != nil {
		return totals{}, err
	}
	counts, err := r.gate.CountsOf(ctx, sale.ID)
	return totals{ledger: stock.Total(), gate: counts}, err
}

// resendStranded queues the attempts whose buy failed or died after taking the hold.
func (r *Repairer) resendStranded(ctx context.Context, sale seckill.Sale, deadline time.Time) (resent int, err error) {
	cursor := gate.ScanStart
	for {
		attempts, next, err := r.gate.ScanUnconfirmed(ctx, sale.ID, strandedAfter, cursor)
		if err != nil {
			return resent, err
		}
		for i := range attempts {
			attempts[i].SaleVersion = sale.Version
		}
		if err := r.orders.SendAll(ctx, attempts); err != nil {
			return resent, err
		}
		resent += len(attempts)
		cursor = next
		// The next run starts this scan from the beginning, so go on past the deadline until some are found.
		if cursor == gate.ScanStart || (resent > 0 && r.now().After(deadline)) {
			return resent, nil
		}
	}
}

// discardIfAhead is for sums that differ although nothing moved and every order was replayed.
// If the gate has holds that the ledger never had, no replay undoes them.
func (r *Repairer) discardIfAhead(ctx context.Context, sale seckill.SaleID, deadline time.Time) (discarded bool, err error) {
	// Sums are no proof: a rollback may have undone the replay, or a restock added shards.
	// No cursor resumes this scan, so it has no deadline.
	ahead, _, err := r.gateIsAhead(ctx, sale, 0, time.Time{})
	if err != nil || !ahead {
		return false, err
	}
	return true, r.discardAndReplay(ctx, sale, deadline)
}

// gateIsAhead looks for a hold that is further on than its order, or has none. It reads the hold first:
// the ledger always changes first, so no race can make the hold seem the later of the two.
// next is 0 unless the scan stopped at the deadline. A zero deadline is none.
func (c *Checker) gateIsAhead(ctx context.Context, sale seckill.SaleID, cursor uint64, deadline time.Time) (ahead bool, next uint64, err error) {
	for {
		var holds []seckill.Hold
		holds, cursor, err = c.gate.ScanConfirmed(ctx, sale, cursor)
		if err != nil {
			return false, 0, err
		}
		orders := make([]seckill.Order, len(holds))
		for i, hold := range holds {
			orders[i].ID = hold.OrderID
		}
		orders, err = c.ledger.Reread(ctx, orders)
		if errors.Is(err, seckill.ErrNoOrder) {
			return true, 0, nil
		}
		if err != nil {
			return false, 0, err
		}
		for i, hold := range holds {
			if hold.Stage > orders[i].Stage() {
				return true, 0, nil
			}
		}
		if cursor == 0 || (!deadline.IsZero() && c.now().After(deadline)) {
			return false, cursor, nil
		}
	}
}
