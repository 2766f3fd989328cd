package repair

import (
	"context"
	"errors"
	"fmt"
	"time"

	"seckill/shared/seckill"
)

// Check compares a sale's totals in gate and ledger, in a few calls whatever its size, and replays
// the sale if they differ. A replay that runs out of time returns a cursor, from which the next call
// carries on. Check also advances the sale's line.
func (c *Checker) Check(ctx context.Context, id seckill.SaleID, cursor string, deadline time.Time) (next string, err error) {
	sale, _, err := c.readSale(ctx, id, deadline)
	switch {
	case err != nil:
		// Reported below, after the line has been advanced.
	case sale.Version == 0:
		// The ledger has no such sale.
		_, err = c.clear(ctx, sale, replayCursor{}, deadline)
	default:
		next, err = c.replayIfTotalsDiffer(ctx, sale, cursor, deadline)
	}
	if err := errors.Join(err, c.advanceLine(ctx, sale)); err != nil {
		return next, fmt.Errorf("check sale %s: %w", id, err)
	}
	return next, nil
}

func (c *Checker) replayIfTotalsDiffer(ctx context.Context, sale seckill.Sale, cursor string, deadline time.Time) (next string, err error) {
	if cursor == "" && !sale.Finished(c.now()) {
		agree, err := c.totalsAgree(ctx, sale)
		if agree || err != nil {
			return "", err
		}
	}
	progress, err := c.replay(ctx, sale, cursor, deadline)
	return progress.NextCursor, err
}

// totalsAgree reads the ledger between two reads of the gate, so that a rush alone never makes
// them disagree. A release on its way can, which costs only a replay that finds nothing wrong.
func (c *Checker) totalsAgree(ctx context.Context, sale seckill.Sale) (bool, error) {
	repairs := seckill.SaleRepairs{SaleID: sale.ID}
	before, err := c.loadSettings(ctx, sale, &repairs)
	c.logRepairs(ctx, repairs)
	if err != nil || !before.Open {
		return false, err
	}
	stock, err := c.ledger.Stock(ctx, sale)
	if err != nil {
		return false, err
	}
	after, err := c.gate.CountsOf(ctx, sale.ID)
	taken := stock.Total().Taken()
	return after.Open && min(before.Confirmed(), after.Confirmed()) <= taken &&
		taken <= max(before.Confirmed()+before.Queued, after.Confirmed()+after.Queued), err
}
