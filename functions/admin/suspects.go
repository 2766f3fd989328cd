package admin

import (
	"cmp"
	"context"

	"seckill/shared/antibot/suspects"
	"seckill/shared/platform/httpapi/rest"
	"seckill/shared/seckill"
)

func (f *function) suspectRoutes(api *rest.API) {
	rest.Route(api, rest.Operation{
		ID: "listSuspects", Route: "GET /api/admin/sales/{id}/suspects", Access: rest.Admin,
		Summary: "List the buyers and addresses that stand out among a sale's entrants, highest score first",
		Details: "Each call scores afresh, so pages may overlap while people are joining.",
	}, f.listSuspects)
}

// Suspects is a page of a sale's suspects.
type Suspects struct {
	seckill.Page[suspects.Suspect]
	Entrants int  `json:"entrants" doc:"How many buyers were compared."`
	Full     bool `json:"full" doc:"No more buyers are watched in this sale."`
}

type listSuspectsInput struct {
	ID string `path:"id"`
	seckill.PageRequest
}

func (f *function) listSuspects(ctx context.Context, in *listSuspectsInput) (list Suspects, err error) {
	sale, err := f.findSale(ctx, in.ID)
	if err != nil {
		return list, err
	}
	entrants, err := f.watch.Entrants(ctx, sale.ID)
	if err != nil {
		return list, err
	}
	list.Entrants = len(entrants)
	list.Full = len(entrants) >= suspects.MaxEntrants
	list.Page, err = seckill.PageOf(suspects.Score(entrants), in.PageRequest)
	if err != nil {
		return list, err
	}
	blocked, err := f.blocks.InForce(ctx)
	for i, suspect := range list.Items {
		list.Items[i].Blocked = blocked.Blocks(suspect.Buyer, cmp.Or(suspect.CIDR, suspect.Address), f.now())
	}
	return list, err
}
