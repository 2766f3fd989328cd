package admin

import (
	"cmp"
	"context"
	"net/http"

	"seckill/shared/ledger"
	"seckill/shared/platform/httpapi/rest"
	"seckill/shared/seckill"
)

func (f *function) accountRoutes(api *rest.API) {
	rest.Route(api, rest.Operation{ID: "getAccount", Route: "GET /api/admin/accounts/{buyer}", Access: rest.Admin, Summary: "Read a buyer's balance"}, f.getAccount)
	rest.Route(api, rest.Operation{ID: "listEntries", Route: "GET /api/admin/accounts/{buyer}/entries", Access: rest.Admin, Summary: "List a balance's entries, newest first"}, f.listEntries)
	rest.Route(api, rest.Operation{
		ID: "creditAccount", Route: "POST /api/admin/accounts/{buyer}/credits", Access: rest.Admin, Status: http.StatusCreated, Summary: "Add money to a buyer's balance",
	}, f.credit)
	rest.Route(api, rest.Operation{
		ID: "eraseBuyer", Route: "POST /api/admin/accounts/{buyer}/erase", Access: rest.Admin, Summary: "Erase a buyer's contacts and addresses",
		Details: "Orders, amounts, the buyer's id and the merchant's metadata stay. Each order that had any gets a new version.",
	}, f.erase)
	rest.Route(api, rest.Operation{ID: "listTopUps", Route: "GET /api/admin/top-ups", Access: rest.Admin, Summary: "List paid top-ups, newest first"}, f.listTopUps)
}

// BuyerPath is embedded in the input of an operation on one buyer.
type BuyerPath struct {
	Buyer string `path:"buyer" minLength:"1" maxLength:"255" doc:"The sub of the buyer's tokens, percent-encoded."`
}

func (f *function) getAccount(ctx context.Context, in *BuyerPath) (seckill.Account, error) {
	account, err := f.ledger.Account(ctx, in.Buyer)
	account.Currency = cmp.Or(account.Currency, f.currency)
	return account, err
}

type listEntriesInput struct {
	BuyerPath
	seckill.PageRequest
}

func (f *function) listEntries(ctx context.Context, in *listEntriesInput) (seckill.Page[seckill.Entry], error) {
	return f.ledger.Entries(ctx, in.Buyer, in.PageRequest)
}

type creditInput struct {
	BuyerPath
	rest.Idempotent
	Body seckill.Credit
}

func (f *function) credit(ctx context.Context, in *creditInput) (seckill.Entry, error) {
	idempotencyKey, err := in.IdempotencyKey(ctx, in.Buyer, in.Body)
	if err != nil {
		return seckill.Entry{}, err
	}
	entry, err := in.Body.Entry(idempotencyKey.ID, f.currency, f.now())
	if err = cmp.Or(seckill.CheckBuyer(in.Buyer), err); err != nil {
		return entry, err
	}
	return f.ledger.Credit(ctx, idempotencyKey, in.Buyer, entry)
}

// Erasure is the result of erasing a buyer's details.
type Erasure struct {
	Erased int `json:"erased" doc:"Contacts and addresses that this call erased."`
}

func (f *function) erase(ctx context.Context, in *BuyerPath) (Erasure, error) {
	erased, err := f.orders.EraseDetails(ctx, in.Buyer)
	return Erasure{Erased: erased}, err
}

type listTopUpsInput struct {
	Buyer string `query:"buyer" maxLength:"255" doc:"Only this buyer's, with those that were never paid."`
	Owing bool   `query:"owing" doc:"Only those that were refunded or disputed after they had been spent."`
	seckill.PageRequest
}

func (f *function) listTopUps(ctx context.Context, in *listTopUpsInput) (seckill.Page[seckill.TopUp], error) {
	return f.ledger.TopUps(ctx, ledger.TopUpFilter{Buyer: in.Buyer, Owing: in.Owing}, in.PageRequest)
}
