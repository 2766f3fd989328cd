package admit

import (
	"context"
	"errors"
	"time"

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
	state, fromGate, err := f.sales.Get(ctx, id, f.sales.LoadWithoutSupply)
	if err != nil && !errors.Is(err, seckill.ErrNoSale) {
		return err
	}
	d.sale, d.line, d.until = state.Sale, state.Line, now.Add(ledgerDoorLifetime)
	if fromGate {
		d.until = now.Add(doorLifetime)
	}
	return nil
}
