package orders

import (
	"cmp"
	"context"
	"net/http"

	"seckill/shared/ledger"
	"seckill/shared/platform/httpapi/rest"
	"seckill/shared/seckill"
)

func (f *function) accountRoutes(api *rest.API) {
	rest.Route(api, rest.Operation{ID: "getOwnAccount", Route: "GET /api/account", Access: rest.Buyer, Summary: "Read your balance"}, f.account)
	rest.Route(api, rest.Operation{ID: "listOwnEntries", Route: "GET /api/account/entries", Access: rest.Buyer, Summary: "List your balance's entries, newest first"}, f.entries)
	rest.Route(api, rest.Operation{
		ID: "startTopUp", Route: "POST /api/account/top-ups", Access: rest.Buyer, Status: http.StatusCreated, Summary: "Add to your balance through Stripe",
		Details: "Send the buyer to checkoutUrl. The balance rises once Stripe has the money. 403 unless the shop has turned top-ups on; 409 limit_reached past 20 in 24 hours.",
	}, f.startTopUp)
	rest.Route(api, rest.Operation{ID: "listOwnTopUps", Route: "GET /api/account/top-ups", Access: rest.Buyer, Summary: "List your top-ups, newest first"}, f.listTopUps)
}

func (f *function) account(ctx context.Context, _ *struct{}) (seckill.Account, error) {
	account, err := f.ledger.Account(ctx, rest.Subject(ctx))
	account.Currency = cmp.Or(account.Currency, f.currency)
	return account, err
}

func (f *function) entries(ctx context.Context, in *struct{ seckill.PageRequest }) (seckill.Page[seckill.Entry], error) {
	return f.ledger.Entries(ctx, rest.Subject(ctx), in.PageRequest)
}

type topUpInput struct {
	rest.Idempotent
	Body seckill.TopUpRequest
}

func (f *function) startTopUp(ctx context.Context, in *topUpInput) (seckill.TopUp, error) {
	idempotencyKey, err := in.IdempotencyKey(ctx, "", in.Body)
	if err != nil {
		return seckill.TopUp{}, err
	}
	return f.payments.StartTopUp(ctx, idempotencyKey, rest.Subject(ctx), in.Body)
}

func (f *function) listTopUps(ctx context.Context, in *struct{ seckill.PageRequest }) (seckill.Page[seckill.TopUp], error) {
	return f.ledger.TopUps(ctx, ledger.TopUpFilter{Buyer: rest.Subject(ctx)}, in.PageRequest)
}
