package sales

import (
	"context"
	"errors"
	"time"

	"seckill/shared/catalog"
	"seckill/shared/platform"
	"seckill/shared/platform/cache"
	"seckill/shared/platform/telemetry"
	"seckill/shared/seckill"
)

// Editor changes sales. Each change is committed to the ledger, and then put in force at the gate.
// If the gate does not confirm a change that restricts buying, the change stands and an error says so.
type Editor struct {
	*Service
	catalog      *catalog.Catalog
	cache        *cache.Cache
	check        CheckFunc
	cancelUnpaid CancelFunc
	hasStripe    bool
	log          telemetry.Log
}

// CheckFunc is Check of package repair, which lies above this one. It loads the sale's settings into the gate.
type CheckFunc func(ctx context.Context, id seckill.SaleID, cursor string, deadline time.Time) (next string, err error)

// CancelFunc is CancelUnpaid of package orders, which the functions that only read sales need not link.
type CancelFunc func(ctx context.Context, id seckill.SaleID, deadline time.Time) error

// NewEditor returns an editor.
func NewEditor(host *platform.Host, service *Service, check CheckFunc, cancelUnpaid CancelFunc) *Editor {
	return &Editor{
		Service: service, catalog: catalog.New(host), cache: cache.New(host),
		check: check, cancelUnpaid: cancelUnpaid, hasStripe: host.Env.HasStripe(), log: host.Log(),
	}
}

// Create makes a sale, once for each idempotency key. It returns the sale with all its stock, also to a repeat.
func (e *Editor) Create(ctx context.Context, key seckill.IdempotencyKey, draft seckill.SaleDraft) (State, error) {
	sale, err := e.ledger.CreateSale(ctx, key, func() (seckill.Sale, error) { return e.build(ctx, key, draft) })
	if errors.Is(err, seckill.ErrNoProduct) {
		err = seckill.Errorf(seckill.CodeInvalid, "sku: there is no product %.100q; create it first", draft.SKU)
	}
	if err != nil {
		return State{}, err
	}
	e.putInForce(ctx, sale)
	lines, err := e.lines(ctx, sale)
	return State{Sale: sale, Supply: seckill.Supply{Available: sale.Stock}, Line: lines[0]}, err
}

// build makes the sale that a draft describes, and claims its product.
func (e *Editor) build(ctx context.Context, key seckill.IdempotencyKey, draft seckill.SaleDraft) (seckill.Sale, error) {
	product, err := e.catalog.Product(ctx, draft.SKU)
	if err != nil {
		return seckill.Sale{}, err
	}
	draft.Group, err = e.ledger.GroupName(ctx, draft.Group)
	if err != nil {
		return seckill.Sale{}, err
	}
	sale, err := seckill.NewSale(draft, product, key.ID, e.now())
	if err != nil {
		return sale, err
	}
	if err := sale.CheckMethods(e.hasStripe); err != nil {
		return sale, err
	}
	return sale, e.catalog.Claim(ctx, sale, e.ledger.Sale)
}

// Edit applies a patch to the current version of a sale.
func (e *Editor) Edit(ctx context.Context, id seckill.SaleID, patch seckill.SalePatch) (seckill.Sale, error) {
	sale, err := e.ledger.EditSale(ctx, id, func(sale seckill.Sale) (seckill.Sale, error) {
		if sale.Deleted {
			return sale, seckill.ErrNoSale
		}
		edited, err := sale.Edit(patch, e.now())
		// Only when the patch sets them, so that a sale can still be paused after Stripe's keys have been taken away.
		if err == nil && (patch.PaymentMethods != nil || patch.CheckoutURL != nil) {
			err = edited.CheckMethods(e.hasStripe)
		}
		if err == nil && edited.EndsAt.After(sale.EndsAt) {
			err = e.catalog.Claim(ctx, edited, e.ledger.Sale)
		}
		return edited, err
	})
	if errors.Is(err, seckill.ErrNoProduct) {
		err = seckill.Errorf(seckill.CodeWrongState, "the sale's product has been deleted, so its end cannot move later")
	}
	if err != nil {
		return seckill.Sale{}, err
	}
	inForce := e.putInForce(ctx, sale)
	if !inForce && patch.MayRestrictBuying() {
		return seckill.Sale{}, errNotInForce("repeat the request, without version or with the version %d", sale.Version)
	}
	return sale, nil
}

// ChangeStock adds delta units to a sale, or takes them away, once for each idempotency key.
func (e *Editor) ChangeStock(ctx context.Context, key seckill.IdempotencyKey, id seckill.SaleID, delta int64) (seckill.Sale, error) {
	sale, err := e.ledger.Restock(ctx, key, id, delta, e.now(), func(sale seckill.Sale) error {
		// Only the gate knows of winners who are still in the queue. A cut must leave their units, or they would be rejected.
		counts, _ := e.gate.CountsOf(ctx, id)
		left := counts.Supply(sale.Stock).Available
		if counts.Queued > 0 && -delta > left {
			return seckill.ErrStockHeld(delta, left)
		}
		return nil
	})
	if err != nil {
		return seckill.Sale{}, err
	}
	inForce := e.putInForce(ctx, sale)
	if !inForce && delta < 0 {
		return seckill.Sale{}, errNotInForce("repeat the request only with the same Idempotency-Key; if it had none, warm the sale instead")
	}
	return sale, nil
}

// Delete deletes a test sale, or one without orders, and cancels its unpaid orders until the deadline.
func (e *Editor) Delete(ctx context.Context, id seckill.SaleID, deadline time.Time) error {
	// A deleted sale is found too, so that a repeat can finish what the first call could not.
	sale, err := e.ledger.Sale(ctx, id)
	if err != nil {
		return err
	}
	counts, _ := e.gate.CountsOf(ctx, id)
	if !sale.Test && !sale.Deleted && counts.Queued > 0 {
		return seckill.ErrSaleHasOrders
	}
	sale, err = e.ledger.DeleteSale(ctx, id, e.now())
	if err != nil {
		return err
	}
	inForce := e.putInForce(ctx, sale)
	if err := e.cancelUnpaid(ctx, id, deadline); err != nil {
		return err
	}
	if !inForce {
		return errNotInForce("repeat the request")
	}
	return nil
}
