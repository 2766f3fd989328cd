package repair

import (
	"context"
	"errors"
	"time"

	"seckill/shared/gate"
	"seckill/shared/seckill"
)

// Longer than buy may run, and than a healthy queue takes.
const strandedAfter = 15 * time.Second

// totals is a sale's counts in the ledger and at the gate.
type totals struct {
	ledger seckill.Shard
	gate   gate.Counts
}

// Repair warms a sale, and then deals with what the gate has and the ledger has not.
// It advances the sale's line.
func (r *Reconciler) Repair(ctx context.Context, sale seckill.Sale, cursor string, deadline time.Time) (Progress, error) {
	progress := Progress{SaleRepairs: seckill.SaleRepairs{SaleID: sale.ID}}
	current, rebuilt, err := r.readSale(ctx, sale.ID, deadline)
	if err == nil && current.Version > 0 {
		progress, err = r.mend(ctx, current, cursor, deadline)
	}
	if rebuilt {
		progress.Rebuilds++
	}
	return progress, errors.Join(err, r.advanceLine(ctx, sale))
}

func (r *Reconciler) mend(ctx context.Context, sale seckill.Sale, cursor string, deadline time.Time) (Progress, error) {
	progress := Progress{SaleRepairs: seckill.SaleRepairs{SaleID: sale.ID}}
	if sale.Finished(r.now()) {
		return r.Replay(ctx, sale, cursor, deadline)
	}
	// The register can be lost without the sale's state.
	if err := r.gate.Register(ctx, sale.ID); err != nil {
		return progress, err
	}
	before, err := r.totals(ctx, sale)
	if err != nil {
		return progress, err
	}
	if progress, err = r.Replay(ctx, sale, cursor, deadline); err != nil || progress.NextCursor != "" {
		return progress, err
	}
	after, err := r.totals(ctx, sale)
	if err != nil {
		return progress, err
	}
	if after.gate.Queued > 0 {
		progress.Resent, err = r.resendStranded(ctx, sale, deadline)
		r.record(ctx, seckill.SaleRepairs{SaleID: sale.ID, Resent: progress.Resent})
		return progress, err
	}
	agree := after.gate.Confirmed() == after.ledger.Taken() && after.gate.StageSum == progress.stageSum
	if agree || after != before || !after.gate.Open {
		return progress, nil
	}
	rebuilt, err := r.rebuildIfAhead(ctx, sale.ID, deadline)
	if rebuilt {
		progress.Rebuilds++
	}
	return progress, err
}

func (r *Reconciler) totals(ctx context.Context, sale seckill.Sale) (totals, error) {
	stock, err := r.ledger.Stock(ctx, sale)
	if err != nil {
		return totals{}, err
	}
	counts, err := r.gate.CountsOf(ctx, sale.ID)
	return totals{ledger: stock.Total(), gate: counts}, err
}

// resendStranded queues the attempts whose buy failed or died after taking the hold.
func (r *Reconciler) resendStranded(ctx context.Context, sale seckill.Sale, deadline time.Time) (resent int, err error) {
	for cursor := gate.ScanStart; ; {
		var attempts []seckill.Attempt
		if attempts, cursor, err = r.gate.ScanUnconfirmed(ctx, sale.ID, strandedAfter, cursor); err != nil {
			return resent, err
		}
		for i := range attempts {
			attempts[i].SaleVersion = sale.Version
		}
		if err := r.orders.SendAll(ctx, attempts); err != nil {
			return resent, err
		}
		// Running out of time is no reason to stop before finding any: no cursor resumes this scan.
		if resent += len(attempts); cursor == gate.ScanStart || (resent > 0 && r.now().After(deadline)) {
			return resent, nil
		}
	}
}

// rebuildIfAhead is for sums that differ although nothing moved and every order was replayed.
// If the gate has holds that the ledger never had, no replay undoes them.
func (r *Reconciler) rebuildIfAhead(ctx context.Context, sale seckill.SaleID, deadline time.Time) (rebuilt bool, err error) {
	// Sums are no proof: a rollback may have undone the replay, or a restock added shards.
	// No cursor resumes this scan, so it has no deadline.
	ahead, _, err := r.gateIsAhead(ctx, sale, 0, time.Time{})
	if err != nil || !ahead {
		return false, err
	}
	return true, r.rebuildGroup(ctx, sale, deadline)
}

// gateIsAhead reads each hold before its order. The ledger always changes first, so no race can
// make a hold seem the later of the two. next is 0 unless it has stopped at the deadline, if it has one.
func (r *Repairer) gateIsAhead(ctx context.Context, sale seckill.SaleID, cursor uint64, deadline time.Time) (ahead bool, next uint64, err error) {
	for {
		var holds []seckill.Hold
		if holds, cursor, err = r.gate.ScanConfirmed(ctx, sale, cursor); err != nil {
			return false, 0, err
		}
		orders := make([]seckill.Order, len(holds))
		for i, hold := range holds {
			orders[i].ID = hold.OrderID
		}
		if orders, err = r.ledger.Reread(ctx, orders); errors.Is(err, seckill.ErrNoOrder) {
			return true, 0, nil
		} else if err != nil {
			return false, 0, err
		}
		for i, hold := range holds {
			if hold.Stage > orders[i].Stage() {
				return true, 0, nil
			}
		}
		if cursor == 0 || (!deadline.IsZero() && r.now().After(deadline)) {
			return false, cursor, nil
		}
	}
}
