package admin

import (
	"context"

	"seckill/shared/seckill"
)

type listEntrantsInput struct {
	ID    string         `path:"id"`
	After seckill.Ticket `query:"after" pattern:"^[0-9a-f]{32}$" patternDescription:"a ticket" doc:"Only tickets above this one."`
	UpTo  seckill.Ticket `query:"upTo" pattern:"^[0-9a-f]{32}$" patternDescription:"a ticket" doc:"Only tickets up to and including this one."`
	seckill.PageRequest
}

func (f *function) listEntrants(ctx context.Context, in *listEntrantsInput) (seckill.Page[seckill.Entrant], error) {
	sale, err := f.findSale(ctx, in.ID)
	if err != nil {
		return seckill.Page[seckill.Entrant]{}, err
	}
	return f.entrants.List(ctx, sale.ID, in.After, in.UpTo, in.PageRequest)
}
