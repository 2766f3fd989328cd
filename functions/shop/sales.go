package shop

import (
	"context"
	"time"

	"seckill/shared/platform/cache"
	"seckill/shared/platform/httpapi/rest"
	"seckill/shared/sales"
	"seckill/shared/seckill"
)

// countdownWindow is how long before its start a sale carries the server's time. The time is in the
// body, since a cache may keep old headers for a body that has not changed. That makes each reply
// differ from the last and rules out a 304, so it is there only when a fraction of a second matters.
const countdownWindow = 5 * time.Minute

// PublicSale is a sale as a shopper sees it.
type PublicSale struct {
	seckill.Offer
	seckill.Standing
	seckill.Draw
	PollSeconds int       `json:"pollSeconds" doc:"How long a page should wait between reads of this sale while it is live."`
	AsOf        time.Time `json:"asOf,omitzero" doc:"The server's time when it made this reply, to set a countdown by. Only when one sale is read, in the five minutes before its start."`
}

func (f *function) publicSale(s sales.State) PublicSale {
	now := f.now()
	// A cached reply must not outlast the start or the end, where the phase changes.
	for _, change := range []time.Time{s.Sale.StartsAt, s.Sale.EndsAt} {
		if change.After(now) {
			f.replies.expireBy(change)
		}
	}
	s.Sale.PaymentMethods = s.Sale.Methods(f.hasStripe)
	return PublicSale{
		Offer: s.Line.Bind(s.Sale).Offer, Standing: s.Sale.Standing(s.Supply, now), Draw: s.Line.Show(s.Sale, now),
		PollSeconds: f.pollSeconds,
	}
}

func (f *function) saleRoutes(api *rest.API) {
	rest.RouteRaw(api, rest.Operation{
		ID: "listSales", Route: "GET /api/sales", Access: rest.Public, Summary: "List sales by their start",
		Details: "Listed sales that are upcoming, running, or have ended within the last day.",
	}, f.listSales)
	rest.RouteRaw(api, rest.Operation{ID: "getSale", Route: "GET /api/sales/{id}", Access: rest.Public, Summary: "Read a sale"}, f.getSale)
}

type saleInput struct {
	ID string `path:"id"`
}

func (f *function) getSale(ctx context.Context, in *saleInput) (*cacheable[PublicSale], error) {
	id, err := seckill.ParseSaleID(in.ID)
	if err != nil {
		return nil, err
	}
	found, _, err := f.sales.Get(ctx, id, f.loadSale)
	if err != nil {
		return nil, err
	}
	sale := f.publicSale(found)
	now := f.now()
	untilStart := found.Sale.StartsAt.Sub(now)
	if untilStart > 0 && untilStart <= countdownWindow {
		sale.AsOf = seckill.Instant(now)
	}
	return forOneSecond(sale), nil
}

// loadSale reads a sale that the gate cannot answer for, from the cache or else the ledger.
func (f *function) loadSale(ctx context.Context, id seckill.SaleID) (sales.State, error) {
	return cache.Read(ctx, f.cache, cache.Key{Scope: cache.Sale(id)}, func() (sales.State, error) {
		if err := f.mayReadLedger(); err != nil {
			return sales.State{}, err
		}
		return f.sales.Load(ctx, id)
	})
}

func (f *function) listSales(ctx context.Context, in *struct{ seckill.PageRequest }) (*cacheable[seckill.Page[PublicSale]], error) {
	page, err := cache.Read(ctx, f.cache, pageKey(cache.SaleLists, in.PageRequest), func() (seckill.Page[sales.State], error) {
		return f.loadSales(ctx, in.PageRequest)
	})
	if err != nil {
		return nil, err
	}
	// Orders do not invalidate the cached list, so its supplies and lines may be old.
	f.sales.Refresh(ctx, page.Items)
	items := make([]PublicSale, len(page.Items))
	for i, item := range page.Items {
		items[i] = f.publicSale(item)
	}
	return forOneSecond(seckill.Page[PublicSale]{Items: items, NextCursor: page.NextCursor}), nil
}

func (f *function) loadSales(ctx context.Context, request seckill.PageRequest) (seckill.Page[sales.State], error) {
	if err := f.mayReadLedger(); err != nil {
		return seckill.Page[sales.State]{}, err
	}
	page, err := f.ledger.ActiveSales(ctx, request, seckill.Sale.Public)
	if err != nil {
		return seckill.Page[sales.State]{}, err
	}
	items, err := f.sales.States(ctx, page.Items...)
	return seckill.Page[sales.State]{Items: items, NextCursor: page.NextCursor}, err
}
