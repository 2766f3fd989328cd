package admin

import (
	"context"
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
	state, err := f.sales.Create(ctx, idempotencyKey, in.Body)
	if err != nil {
		return Sale{}, err
	}
	return f.present(state, state.Sale.CreatedAt), nil
}

func (f *function) listSales(ctx context.Context, in *struct{ seckill.PageRequest }) (seckill.Page[Sale], error) {
	page, err := f.ledger.Sales(ctx, in.PageRequest)
	if err != nil {
		return seckill.Page[Sale]{}, err
	}
	items, err := f.presentAll(ctx, page.Items...)
	return seckill.Page[Sale]{Items: items, NextCursor: page.NextCursor}, err
}

func (f *function) getSale(ctx context.Context, in *idInput) (Sale, error) {
	sale, err := f.findSale(ctx, in.ID)
	if err != nil {
		return Sale{}, err
	}
	items, err := f.presentAll(ctx, sale)
	items[0].Unconfirmed, _ = f.sales.GateLag(ctx, sale)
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
	sale, err := f.sales.Edit(ctx, id, in.Body)
	if err != nil {
		return Sale{}, err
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
	sale, err := f.sales.ChangeStock(ctx, idempotencyKey, id, in.Body.Delta)
	if err != nil {
		return Sale{}, err
	}
	return f.presentChanged(ctx, sale)
}

func (f *function) deleteSale(ctx context.Context, in *idInput) (*struct{}, error) {
	id, err := seckill.ParseSaleID(in.ID)
	if err != nil {
		return nil, err
	}
	return &struct{}{}, f.sales.Delete(ctx, id, f.deadline())
}

func (f *function) findSale(ctx context.Context, text string) (seckill.Sale, error) {
	id, err := seckill.ParseSaleID(text)
	if err != nil {
		return seckill.Sale{}, err
	}
	return f.ledger.UndeletedSale(ctx, id)
}

// presentChanged waits until buy has forgotten that the sale was sold out, a fraction of a second
// at most, so that a buyer who comes after the admin's answer sees the change.
func (f *function) presentChanged(ctx context.Context, sale seckill.Sale) (Sale, error) {
	unconfirmed, soldOutCachedFor := f.sales.GateLag(ctx, sale)
	time.Sleep(soldOutCachedFor)
	items, err := f.presentAll(ctx, sale)
	items[0].Unconfirmed = unconfirmed
	return items[0], err
}

func (f *function) presentAll(ctx context.Context, list ...seckill.Sale) ([]Sale, error) {
	states, err := f.sales.States(ctx, list...)
	items := make([]Sale, len(states))
	for i, state := range states {
		items[i] = f.present(state, f.now())
	}
	return items, err
}

func (f *function) present(state sales.State, now time.Time) Sale {
	sale := state.Sale
	sale.PaymentMethods = sale.Methods(f.hasStripe)
	return Sale{Offer: state.Line.Bind(sale).Offer, Standing: sale.Standing(state.Supply, now), Controls: sale.Controls, Draw: state.Line.Show(sale, now)}
}
