package admin

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"time"

	"seckill/shared/platform/httpapi/rest"
	"seckill/shared/sales"
	"seckill/shared/seckill"
)

// Sale is a sale as an admin sees it.
type Sale struct {
	seckill.Offer
	seckill.Standing
	seckill.Controls
	seckill.Draw
	Unconfirmed bool `json:"unconfirmed,omitempty" doc:"The gate cannot be reached or has older settings, so these may not be in force. Lists leave it out."`
}

func (f *function) saleRoutes(api *rest.API) {
	rest.Route(api, rest.Operation{
		ID: "createSale", Route: "POST /api/admin/sales", Access: rest.Admin, Status: http.StatusCreated, Summary: "Create a sale, ready to buy from",
	}, f.createSale)
	rest.Route(api, rest.Operation{ID: "listAllSales", Route: "GET /api/admin/sales", Access: rest.Admin, Summary: "List all sales, newest first"}, f.listSales)
	rest.Route(api, rest.Operation{ID: "getSaleSettings", Route: "GET /api/admin/sales/{id}", Access: rest.Admin, Summary: "Read a sale with its settings"}, f.getSale)
	rest.Route(api, rest.Operation{
		ID: "editSale", Route: "PATCH /api/admin/sales/{id}", Access: rest.Admin, Summary: "Edit, pause or resume a sale",
		Details: "An edit that pauses, or sets startsAt, endsAt, limitPerBuyer, rateLimits, challenge or admission, succeeds only once the gate has it. " +
			"Otherwise it is saved, and the answer is 503 with the reason not_in_force. Repeat it, without version or with the new one.",
	}, f.editSale)
	rest.Route(api, rest.Operation{
		ID: "changeStock", Route: "POST /api/admin/sales/{id}/stock", Access: rest.Admin, Summary: "Raise or lower a sale's stock",
		Details: "409 insufficient_stock below what orders hold. " +
			"A cut that the gate has not confirmed is saved, and answered 503 with the reason not_in_force. Repeat it only with the same Idempotency-Key.",
	}, f.changeStock)
	rest.RouteRaw(api, rest.Operation{
		ID: "deleteSale", Route: "DELETE /api/admin/sales/{id}", Access: rest.Admin, Summary: "Delete a test sale, or one without orders",
		Details: "A test sale's unpaid orders are cancelled. All its orders stay on record. A repeat succeeds. " +
			"A deletion that the gate has not confirmed is saved, and answered 503 with the reason not_in_force.",
	}, f.deleteSale)
	rest.Route(api, rest.Operation{
		ID: "listEntrants", Route: "GET /api/admin/sales/{id}/line", Access: rest.Admin, Summary: "List a queue sale's entrants, in the order of their tickets",
	}, f.listEntrants)
}

type createSaleInput struct {
	rest.Idempotent
	Body seckill.SaleDraft
}

func (f *function) createSale(ctx context.Context, in *createSaleInput) (Sale, error) {
	idempotencyKey, err := in.IdempotencyKey(ctx, "", in.Body)
	if err != nil {
		return Sale{}, err
	}
	sale, err := f.ledger.CreateSale(ctx, idempotencyKey, func() (seckill.Sale, error) {
		product, err := f.catalog.Product(ctx, in.Body.SKU)
		if err != nil {
			return seckill.Sale{}, err
		}
		draft := in.Body
		if draft.Group, err = f.ledger.GroupName(ctx, draft.Group); err != nil {
			return seckill.Sale{}, err
		}
		sale, err := seckill.NewSale(draft, product, idempotencyKey.ID, f.now())
		if err = cmp.Or(err, sale.CheckMethods(f.hasStripe)); err != nil {
			return sale, err
		}
		return sale, f.catalog.Claim(ctx, sale, f.ledger.Sale)
	})
	if errors.Is(err, seckill.ErrNoProduct) {
		err = seckill.Errorf(seckill.CodeInvalid, "sku: there is no product %.100q; create it first", in.Body.SKU)
	}
	if err != nil {
		return Sale{}, err
	}
	f.tellGate(ctx, sale)
	lines, err := sales.Lines(ctx, f.gate, f.ledger, []seckill.Sale{sale})
	return f.present(sale, seckill.Supply{Available: sale.Stock}, lines[0], sale.CreatedAt), err
}

func (f *function) listSales(ctx context.Context, in *struct{ seckill.PageRequest }) (seckill.Page[Sale], error) {
	page, err := f.ledger.Sales(ctx, in.PageRequest)
	if err != nil {
		return seckill.Page[Sale]{}, err
	}
	items, err := f.withSupply(ctx, page.Items...)
	return seckill.Page[Sale]{Items: items, NextCursor: page.NextCursor}, err
}

func (f *function) getSale(ctx context.Context, in *idInput) (Sale, error) {
	sale, err := f.findSale(ctx, in.ID)
	if err != nil {
		return Sale{}, err
	}
	items, err := f.withSupply(ctx, sale)
	items[0].Unconfirmed, _ = f.lagAtGate(ctx, sale)
	return items[0], err
}

type editSaleInput struct {
	ID   string `path:"id"`
	Body seckill.SalePatch
}

func (f *function) editSale(ctx context.Context, in *editSaleInput) (Sale, error) {
	id, err := seckill.ParseSaleID(in.ID)
	if err != nil {
		return Sale{}, err
	}
	sale, err := f.ledger.EditSale(ctx, id, func(sale seckill.Sale) (seckill.Sale, error) {
		if sale.Deleted {
			return sale, seckill.ErrNoSale
		}
		edited, err := sale.Edit(in.Body, f.now())
		// Only then, so that a sale can still be paused after Stripe's keys have been taken away.
		if err == nil && (in.Body.PaymentMethods != nil || in.Body.CheckoutURL != nil) {
			err = edited.CheckMethods(f.hasStripe)
		}
		if err == nil && edited.EndsAt.After(sale.EndsAt) {
			err = f.catalog.Claim(ctx, edited, f.ledger.Sale)
		}
		return edited, err
	})
	if errors.Is(err, seckill.ErrNoProduct) {
		err = seckill.Errorf(seckill.CodeWrongState, "the sale's product has been deleted, so its end cannot move later")
	}
	if err != nil {
		return Sale{}, err
	}
	if !f.tellGate(ctx, sale) && in.Body.MayRestrictBuying() {
		return Sale{}, errNotInForce("repeat the request, without version or with the version %d", sale.Version)
	}
	return f.presentChanged(ctx, sale)
}

// StockChange is the only way to set stock, so that no request overwrites what orders have taken.
type StockChange struct {
	Delta int64 `json:"delta" doc:"Units to add, or to take away if negative."`
}

type changeStockInput struct {
	ID string `path:"id"`
	rest.Idempotent
	Body StockChange
}

func (f *function) changeStock(ctx context.Context, in *changeStockInput) (Sale, error) {
	id, err := seckill.ParseSaleID(in.ID)
	if err != nil {
		return Sale{}, err
	}
	idempotencyKey, err := in.IdempotencyKey(ctx, string(id), in.Body)
	if err != nil {
		return Sale{}, err
	}
	sale, err := f.ledger.Restock(ctx, idempotencyKey, id, in.Body.Delta, f.now(), func(sale seckill.Sale) error {
		// Only the gate knows of winners who are still in the queue. Without it they would be rejected.
		counts, _ := f.gate.CountsOf(ctx, id)
		if left := counts.Supply(sale.Stock).Available; counts.Queued > 0 && -in.Body.Delta > left {
			return seckill.ErrStockHeld(in.Body.Delta, left)
		}
		return nil
	})
	if err != nil {
		return Sale{}, err
	}
	if !f.tellGate(ctx, sale) && in.Body.Delta < 0 {
		return Sale{}, errNotInForce("repeat the request only with the same Idempotency-Key; if it had none, warm the sale instead")
	}
	return f.presentChanged(ctx, sale)
}

func (f *function) deleteSale(ctx context.Context, in *idInput) (*struct{}, error) {
	id, err := seckill.ParseSaleID(in.ID)
	if err != nil {
		return nil, err
	}
	// A deleted sale is found too, so that a repeat can finish what the first call could not.
	sale, err := f.ledger.Sale(ctx, id)
	if err != nil {
		return nil, err
	}
	if counts, _ := f.gate.CountsOf(ctx, sale.ID); !sale.Test && !sale.Deleted && counts.Queued > 0 {
		return nil, seckill.ErrSaleHasOrders
	}
	deadline := f.deadline()
	if sale, err = f.ledger.DeleteSale(ctx, sale.ID, f.now()); err != nil {
		return nil, err
	}
	inForce := f.tellGate(ctx, sale)
	if err := f.orders.CancelUnpaid(ctx, sale.ID, deadline); err != nil {
		return nil, err
	}
	if !inForce {
		return nil, errNotInForce("repeat the request")
	}
	return &struct{}{}, nil
}

func (f *function) findSale(ctx context.Context, text string) (seckill.Sale, error) {
	id, err := seckill.ParseSaleID(text)
	if err != nil {
		return seckill.Sale{}, err
	}
	return f.ledger.UndeletedSale(ctx, id)
}

func (f *function) withSupply(ctx context.Context, list ...seckill.Sale) ([]Sale, error) {
	stocked, err := sales.Stock(ctx, f.gate, f.ledger, list...)
	items := make([]Sale, len(list))
	for i, s := range stocked {
		items[i] = f.present(s.Sale, s.Supply, s.Line, f.now())
	}
	return items, err
}

func (f *function) present(sale seckill.Sale, supply seckill.Supply, line seckill.Line, now time.Time) Sale {
	sale.PaymentMethods = sale.Methods(f.hasStripe)
	return Sale{Offer: line.Bind(sale).Offer, Standing: sale.Standing(supply, now), Controls: sale.Controls, Draw: line.Show(sale, now)}
}
