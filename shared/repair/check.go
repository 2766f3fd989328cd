package repair

import (
	"context"
	"errors"
	"time"

	"seckill/shared/seckill"
)

// Check compares a sale's totals in gate and ledger, in a few calls whatever its size, and warms
// it if they disagree. It returns Warm's cursor, and takes one to carry on. It advances the sale's line.
func (r *Repairer) Check(ctx context.Context, id seckill.SaleID, cursor string, deadline time.Time) (next string, err error) {
	sale, _, err := r.readSale(ctx, id, deadline)
	switch {
	case err != nil:
	case sale.Version == 0:
		_, err = r.clear(ctx, sale, place{}, deadline)
	default:
		next, err = r.check(ctx, sale, cursor, deadline)
	}
	return next, errors.Join(err, r.advanceLine(ctx, sale))
}

func (r *Repairer) check(ctx context.Context, sale seckill.Sale, cursor string, deadline time.Time) (next string, err error) {
	if cursor == "" && !sale.Finished(r.now()) {
		if agree, err := r.totalsAgree(ctx, sale); agree || err != nil {
			return "", err
		}
	}
	progress, err := r.Replay(ctx, sale, cursor, deadline)
	return progress.NextCursor, err
}

// totalsAgree reads the ledger between two reads of the gate, so that a rush alone never makes
// them disagree. A release on its way can, which costs only a replay that finds nothing wrong.
func (r *Repairer) totalsAgree(ctx context.Context, sale seckill.Sale) (bool, error) {
	repairs := seckill.SaleRepairs{SaleID: sale.ID}
	before, err := r.load(ctx, sale, &repairs)
	r.record(ctx, repairs)
	if err != nil || !before.Open {
		return false, err
	}
	stock, err := r.ledger.Stock(ctx, sale)
	if err != nil {
		return false, err
	}
	after, err := r.gate.CountsOf(ctx, sale.ID)
	taken := stock.Total().Taken()
	return after.Open && min(before.Confirmed(), after.Confirmed()) <= taken &&
		taken <= max(before.Confirmed()+before.Queued, after.Confirmed()+after.Queued), err
}
