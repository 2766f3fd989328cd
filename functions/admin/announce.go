package admin

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"seckill/shared/platform/cache"
	"seckill/shared/platform/telemetry"
	"seckill/shared/seckill"
)

// A change to a large sale whose gate needs rebuilding must not keep the admin waiting.
const tellGateTime = 2 * time.Second

// reasonNotInForce marks the 503 for a change that is saved, but that the gate has not confirmed.
const reasonNotInForce = "not_in_force"

// errNotInForce takes the way to repeat the request, which differs by route.
func errNotInForce(howToRepeat string, args ...any) error {
	return &seckill.Error{
		Code: seckill.CodeUnavailable, Reason: reasonNotInForce,
		Detail: "the change is saved, but not yet in force: the gate did not confirm it, so buyers may still buy as before; " + fmt.Sprintf(howToRepeat, args...),
	}
}

// tellGate brings a committed change to the gate and the cache, and reports whether the gate has it.
// The change stands either way, so the rest is left to apply, and failing that to reconcile.
func (f *function) tellGate(ctx context.Context, sale seckill.Sale) (inForce bool) {
	cursor, err := f.reconciler.Check(ctx, sale.ID, "", f.now().Add(tellGateTime))
	if err != nil {
		f.log.Warn(ctx, "the gate was not told of a changed sale", slog.String("saleId", string(sale.ID)), telemetry.Error(err))
	}
	if err != nil || cursor != "" {
		f.checks.Request(ctx, sale.ID)
	}
	f.cache.Invalidate(ctx, cache.Sale(sale.ID), cache.SaleLists)
	if err == nil {
		return true
	}
	// The check may have failed after it had loaded the settings.
	view, err := f.gate.ReadWithoutCheck(ctx, sale.ID)
	return err == nil && (view.Has(sale) || (sale.Deleted && view.ClearedVersion == sale.Version))
}

// presentChanged returns a changed sale once no instance of buy answers from what it knew before.
func (f *function) presentChanged(ctx context.Context, sale seckill.Sale) (Sale, error) {
	unconfirmed, quietFor := f.lagAtGate(ctx, sale)
	// For this fraction of a second, buy may still answer sold out from memory.
	time.Sleep(quietFor)
	items, err := f.withSupply(ctx, sale)
	items[0].Unconfirmed = unconfirmed
	return items[0], err
}

// lagAtGate reports whether the gate may be selling by older settings than the sale's, and how long
// memories of sold out still last. A gate that has no state for the sale sells nothing.
func (f *function) lagAtGate(ctx context.Context, sale seckill.Sale) (unconfirmed bool, quietFor time.Duration) {
	view, err := f.gate.ReadWithoutCheck(ctx, sale.ID)
	if err != nil {
		return !sale.Finished(f.now()), 0
	}
	return view.Sale.Version > 0 && view.Sale.Version < sale.Version, view.SoldOutCachedFor
}
