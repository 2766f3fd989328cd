package repair

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"seckill/shared/gate"
	"seckill/shared/seckill"
)

// A replay only moves the gate forward. After the ledger is restored from a backup, the gate knows of
// edits, orders and sales that the ledger does not have, and must be rebuilt instead. The ledger always
// changes first, so when the gate is read before the ledger, no race can make it seem to be ahead.

// An instance whose clock is ahead may clear a sale this long before ours says that it is finished.
const maxClockSkew = time.Minute

// readSale returns the ledger's sale, having first rebuilt its group if the gate contradicts it.
// A sale that the ledger does not have comes back with only its id. If the gate fails, the sale
// comes back with the error.
func (r *Repairer) readSale(ctx context.Context, id seckill.SaleID, deadline time.Time) (sale seckill.Sale, rebuilt bool, err error) {
	view, gateErr := r.gate.ReadWithoutCheck(ctx, id)
	sale, err = r.saleOrBareID(ctx, id)
	if err != nil || gateErr != nil {
		return sale, false, errors.Join(err, gateErr)
	}
	mixed, err := r.mixesTestAndRealHolds(ctx, view)
	if err != nil || (!mixed && !r.contradicts(view, sale)) {
		return sale, false, err
	}
	return sale, true, r.rebuildGroup(ctx, id, deadline)
}

func (r *Repairer) saleOrBareID(ctx context.Context, id seckill.SaleID) (seckill.Sale, error) {
	sale, err := r.ledger.Sale(ctx, id)
	if errors.Is(err, seckill.ErrNoSale) {
		return seckill.Sale{Offer: seckill.Offer{ID: id}}, nil
	}
	return sale, err
}

// contradicts reports whether the gate has settings or a tombstone that loading the sale would not replace.
func (r *Repairer) contradicts(view gate.View, sale seckill.Sale) bool {
	version := max(view.Sale.Version, view.ClearedVersion)
	switch {
	case version == 0 || version != sale.Version:
		return version > sale.Version
	case view.ClearedVersion > 0:
		return !sale.Finished(r.now().Add(maxClockSkew))
	default:
		return !view.Has(sale)
	}
}

// mixesTestAndRealHolds finds state from an earlier release, in which a test sale's holds count
// toward the limit of real sales. A rebuild keeps them apart.
func (r *Repairer) mixesTestAndRealHolds(ctx context.Context, view gate.View) (bool, error) {
	if !view.Sale.TestsInRealGroup() || view.SeparateLimits {
		return false, nil
	}
	siblings, err := r.gate.Siblings(ctx, view.Sale.ID)
	return len(siblings) > 0, err
}

// rebuildGroup throws away the state of the sale's group, since its sales share their buyers' totals,
// and makes it again from the ledger. A sale that is left unfinished at the deadline stays closed
// until the next check.
func (r *Repairer) rebuildGroup(ctx context.Context, id seckill.SaleID, deadline time.Time) error {
	siblings, err := r.gate.Siblings(ctx, id)
	if err != nil {
		return err
	}
	group := slices.Insert(siblings, 0, id)
	if err := r.gate.Discard(ctx, group...); err != nil {
		return err
	}
	r.record(ctx, seckill.SaleRepairs{SaleID: id, Rebuilds: 1})
	for _, member := range group {
		if err := r.rebuild(ctx, member, deadline); err != nil {
			return fmt.Errorf("rebuilding sale %s: %w", member, err)
		}
	}
	return nil
}

func (r *Repairer) rebuild(ctx context.Context, id seckill.SaleID, deadline time.Time) error {
	sale, err := r.saleOrBareID(ctx, id)
	if err != nil {
		return err
	}
	if sale.Version == 0 || sale.Finished(r.now()) {
		_, err := r.clear(ctx, sale, place{}, deadline)
		return err
	}
	// What is missing now was thrown away on purpose, so it is not counted as repaired.
	if _, err := r.replay(ctx, sale, place{}, deadline, &Progress{}); err != nil {
		return err
	}
	return r.advanceLine(ctx, sale)
}

// clearStraySales clears the sales that the gate has and that no run visits, because the ledger has
// lost them or retired them.
func (r *Reconciler) clearStraySales(ctx context.Context, visited map[seckill.SaleID]bool, deadline time.Time, report *seckill.Report) error {
	registered, err := r.gate.Registered(ctx)
	if err != nil {
		return err
	}
	for _, id := range registered {
		if visited[id] || r.now().After(deadline) {
			continue
		}
		sale, rebuilt, err := r.readSale(ctx, id, deadline)
		if rebuilt {
			addRepairs(report, seckill.SaleRepairs{SaleID: id, Rebuilds: 1})
		}
		if err == nil && (sale.Version == 0 || sale.Retired) {
			_, err = r.clear(ctx, sale, place{}, deadline)
		}
		if err != nil {
			return fmt.Errorf("sale %s: %w", id, err)
		}
	}
	return nil
}
