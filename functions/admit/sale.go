package admit

import (
	"context"
	"errors"
	"time"

	"seckill/shared/seckill"
)

const (
	saleLifetime = 200 * time.Millisecond
	// A sale that came from the ledger is cached for longer, or many instances would throttle its item there.
	ledgerSaleLifetime = time.Second
	maxCachedSales     = 64
)

// cachedSale is what an instance has cached of a sale, so that more requests do not mean more reads.
type cachedSale struct {
	// sale has the version 0 if there is no such sale.
	sale      seckill.Sale
	line      seckill.Line
	expiresAt time.Time

	waitlist          waitlist
	waitlistExpiresAt time.Time
}

// findSale returns a sale from the instance's cache, and reads it again if it has expired there.
func (f *function) findSale(ctx context.Context, idText string) (*cachedSale, error) {
	id, err := seckill.ParseSaleID(idText)
	if err != nil {
		return nil, err
	}
	cached, ok := f.cachedSales.Get(id)
	if !ok {
		cached = &cachedSale{}
		f.cachedSales.Add(id, cached)
	}
	if !f.now().Before(cached.expiresAt) {
		if err := f.refreshSale(ctx, id, cached); err != nil {
			return nil, err
		}
	}
	if cached.sale.Version == 0 {
		return nil, seckill.ErrNoSale
	}
	return cached, nil
}

func (f *function) refreshSale(ctx context.Context, id seckill.SaleID, cached *cachedSale) error {
	now := f.now()
	state, fromGate, err := f.sales.Get(ctx, id, f.sales.LoadWithoutSupply)
	if err != nil && !errors.Is(err, seckill.ErrNoSale) {
		return err
	}
	cached.sale = state.Sale
	cached.line = state.Line
	cached.expiresAt = now.Add(ledgerSaleLifetime)
	if fromGate {
		cached.expiresAt = now.Add(saleLifetime)
	}
	return nil
}
