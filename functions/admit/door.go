package admit

import (
	"context"
	"errors"
	"time"

	"seckill/shared/sales"
	"seckill/shared/seckill"
)

const (
	doorLifetime = 200 * time.Millisecond
	// Longer without the gate, so that many instances do not throttle the sale's item in the ledger.
	ledgerDoorLifetime = time.Second
	maxDoors           = 64
)

// door is what an instance remembers of a sale, so that its reads follow the clock and not the crowd.
type door struct {
	// sale has the version 0 if there is none.
	sale  seckill.Sale
	line  seckill.Line
	until time.Time

	crowd      crowd
	crowdUntil time.Time
}

func (f *function) doorOf(ctx context.Context, text string) (*door, error) {
	id, err := seckill.ParseSaleID(text)
	if err != nil {
		return nil, err
	}
	if f.doors[id] == nil {
		if len(f.doors) >= maxDoors {
			clear(f.doors)
		}
		f.doors[id] = &door{}
	}
	d := f.doors[id]
	if !f.now().Before(d.until) {
		if err := f.refresh(ctx, id, d); err != nil {
			return nil, err
		}
	}
	if d.sale.Version == 0 {
		return nil, seckill.ErrNoSale
	}
	return d, nil
}

func (f *function) refresh(ctx context.Context, id seckill.SaleID, d *door) error {
	now := f.now()
	view, err := sales.View(ctx, f.gate, f.checks, id, now)
	if err == nil && view.Ready() {
		d.sale, d.line, d.until = view.Sale, view.Line, now.Add(doorLifetime)
		return nil
	}
	sale, ledgerErr := f.ledger.UndeletedSale(ctx, id)
	if ledgerErr != nil && !errors.Is(ledgerErr, seckill.ErrNoSale) {
		return ledgerErr
	}
	lines, ledgerErr := sales.Lines(ctx, f.gate, f.ledger, []seckill.Sale{sale})
	if ledgerErr != nil {
		return ledgerErr
	}
	d.sale, d.line, d.until = sale, lines[0], now.Add(ledgerDoorLifetime)
	if err == nil && view.Epoch == "" && !sale.Finished(now) {
		f.checks.RequestNow(ctx, id)
	}
	return nil
}
