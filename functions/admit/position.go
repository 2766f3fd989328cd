package admit

import (
	"context"

	"seckill/shared/antibot/suspects"
	"seckill/shared/seckill"
)

// A ticket never changes, so an instance caches this many, in roughly 25 MB.
const maxCachedTickets = 100_000

type positionInput struct {
	ID   string `path:"id"`
	Pass string `header:"Sale-Pass" doc:"Saves a read of the database."`
}

func (f *function) getPosition(ctx context.Context, in *positionInput) (seckill.Position, error) {
	return visit(ctx, f, in.ID, func(cached *cachedSale, visitor *suspects.Visit) (seckill.Position, error) {
		if !cached.sale.HasLine() {
			return seckill.Position{}, seckill.Errorf(seckill.CodeNotFound, "this sale is a race, and has no line")
		}
		ticket, err := f.ticketOf(ctx, cached.sale.ID, visitor.Buyer, in.Pass)
		if err != nil {
			return seckill.Position{}, err
		}
		position := cached.line.PositionOf(ticket, cached.sale, f.now())
		if position.State == seckill.PositionWaiting {
			f.requestAdvance(ctx, cached, ticket)
			position.Ahead, position.Estimated, err = f.countAhead(ctx, cached, ticket)
		}
		return position, err
	})
}

// ticketOf takes the buyer's ticket from their pass, the instance's cache or DynamoDB. A pass only
// saves a read, so one that is missing or invalid is no error.
func (f *function) ticketOf(ctx context.Context, sale seckill.SaleID, buyer, passText string) (seckill.Ticket, error) {
	pass, _ := f.key.VerifyPass(passText, sale, buyer, f.now())
	if pass.Ticket != "" {
		return pass.Ticket, nil
	}
	key := sale.GroupTag() + string(seckill.KeyOfBuyer(buyer))
	if ticket, ok := f.cachedTickets.Get(key); ok {
		return ticket, nil
	}
	entrant, err := f.entrants.Get(ctx, sale, buyer)
	if err != nil {
		return "", err
	}
	f.cachedTickets.Add(key, entrant.Ticket)
	return entrant.Ticket, nil
}
