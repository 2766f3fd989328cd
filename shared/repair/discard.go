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
// edits, orders and sales that the ledger does not have, so its state must be discarded and replayed.
// The ledger always changes first, so when the gate is read before the ledger, no race can make it seem to be ahead.

// An instance whose clock is ahead may clear a sale this long before ours says that it is finished.
const maxClockSkew = time.Minute

// readSale returns the ledger's sale, having first discarded and replayed its group if the gate contradicts it.
// A sale that the ledger does not have comes back with only its id. If the gate fails, the sale
// comes back with the error.
func (c *Checker) readSale(ctx context.Context, id seckill.SaleID, deadline time.Time) (sale seckill.Sale, discarded bool, err error) {
	view, gateErr := c.gate.ReadWithoutCheck(ctx, id)
	sale, err = c.saleOrBareID(ctx, id)
	if err != nil || gateErr != nil {
		return sale, false, errors.Join(err, gateErr)
	}
	mixed, err := c.mixesTestAndRealHolds(ctx, view)
	if err != nil || (!mixed && !c.contradicts(view, sale)) {
		return sale, false, err
	}
	return sale, true, c.discardAndReplay(ctx, id, deadline)
}

func (c *Checker) saleOrBareID(ctx context.Context, id seckill.SaleID) (seckill.Sale, error) {
	sale, err := c.ledger.Sale(ctx, id)
	if errors.Is(err, seckill.ErrNoSale) {
		return seckill.Sale{Offer: seckill.Offer{ID: id}}, nil
	}
	return sale, err
}

// contradicts reports whether the gate has settings or a tombstone that loading the sale would not replace.
func (c *Checker) contradicts(view gate.View, sale seckill.Sale) bool {
	version := max(view.Sale.Version, view.ClearedVersion)
	switch {
	case version == 0 || version != sale.Version:
		return version > sale.Version
	case view.ClearedVersion > 0:
		return !sale.Finished(c.now().Add(maxClockSkew))
	default:
		return !view.Has(sale)
	}
}

// mixesTestAndRealHolds finds state from an earlier release, in which a test sale's holds count
// toward the limit of real sales. A replay into fresh state keeps them apart.
func (c *Checker) mixesTestAndRealHolds(ctx context.Context, view gate.View) (bool, error) {
	if !view.Sale.TestsInRealGroup() || view.SeparateLimits {
		return false, nil
	}
	siblings, err := c.gate.Siblings(ctx, view.Sale.ID)
	return len(siblings) > 0, err
}

// discardAndReplay discards the state of the sale's whole group, since its sales share their buyers'
// totals, and replays each of them. A sale whose replay is unfinished at the deadline stays closed
// until the next check.
func (c *Checker) discardAndReplay(ctx context.Context, id seckill.SaleID, deadline time.Time) error {
	siblings, err := c.gate.Siblings(ctx, id)
	if err != nil {
		return err
	}
	group := slices.Insert(siblings, 0, id)
	if err := c.gate.Discard(ctx, group...); err != nil {
		return err
	}
	c.logRepairs(ctx, seckill.SaleRepairs{SaleID: id, Rebuilds: 1})
	for _, member := range group {
		if err := c.replayDiscarded(ctx, member, deadline); err != nil {
			return fmt.Errorf("replay sale %s: %w", member, err)
		}
	}
	return nil
}

func (c *Checker) replayDiscarded(ctx context.Context, id seckill.SaleID, deadline time.Time) error {
	sale, err := c.saleOrBareID(ctx, id)
	if err != nil {
		return err
	}
	if sale.Version == 0 || sale.Finished(c.now()) {
		_, err := c.clear(ctx, sale, replayCursor{}, deadline)
		return err
	}
	// What is missing now was thrown away on purpose, so it is not counted as repaired.
	if _, err := c.replayOrders(ctx, sale, replayCursor{}, deadline, &Progress{}); err != nil {
		return err
	}
	return c.advanceLine(ctx, sale)
}

// ClearStray clears a sale from the gate if the ledger has lost it or retired it.
// discarded reports that the gate contradicted the ledger, which counts as a repair.
func (c *Checker) ClearStray(ctx context.Context, id seckill.SaleID, deadline time.Time) (discarded bool, err error) {
	sale, discarded, err := c.readSale(ctx, id, deadline)
	if err == nil && (sale.Version == 0 || sale.Retired) {
		_, err = c.clear(ctx, sale, replayCursor{}, deadline)
	}
	return discarded, err
}
