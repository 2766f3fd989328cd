package sales

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"seckill/shared/platform/cache"
	"seckill/shared/platform/telemetry"
	"seckill/shared/seckill"
)

// putInForceTime keeps the admin from waiting while all the orders of a large sale are replayed.
const putInForceTime = 2 * time.Second

// errNotInForce is the 503 for a change that is saved, but that the gate has not confirmed.
// It takes the way to repeat the request, which differs by route.
func errNotInForce(howToRepeat string, args ...any) error {
	return &seckill.Error{
		Code: seckill.CodeUnavailable, Reason: "not_in_force",
		Detail: "the change is saved, but not yet in force: the gate did not confirm it, so buyers may still buy as before; " + fmt.Sprintf(howToRepeat, args...),
	}
}

// putInForce brings a committed change to the gate and the cache, and reports whether the gate has it.
// The change stands either way: what is left undone goes to apply, and failing that to reconcile.
func (e *Editor) putInForce(ctx context.Context, sale seckill.Sale) (inForce bool) {
	cursor, err := e.check(ctx, sale.ID, "", e.now().Add(putInForceTime))
	if err != nil {
		e.log.Warn(ctx, "the gate was not told of a changed sale", slog.String("saleId", string(sale.ID)), telemetry.Error(err))
	}
	if err != nil || cursor != "" {
		e.checks.Request(ctx, sale.ID)
	}
	e.cache.Invalidate(ctx, cache.Sale(sale.ID), cache.SaleLists)
	if err == nil {
		return true
	}
	// The check may have failed after it had loaded the settings.
	view, err := e.gate.ReadWithoutCheck(ctx, sale.ID)
	return err == nil && (view.Has(sale) || (sale.Deleted && view.ClearedVersion == sale.Version))
}

// GateLag reports whether the gate may be selling by older settings than the sale's, and for how
// long buy may still answer "sold out" from memory. A gate that has no state for the sale sells nothing.
func (s *Service) GateLag(ctx context.Context, sale seckill.Sale) (unconfirmed bool, soldOutCachedFor time.Duration) {
	view, err := s.gate.ReadWithoutCheck(ctx, sale.ID)
	if err != nil {
		return !sale.Finished(s.now()), 0
	}
	return view.Sale.Version > 0 && view.Sale.Version < sale.Version, view.SoldOutCachedFor
}
