package admit

import (
	"context"

	"seckill/shared/antibot/suspects"
	"seckill/shared/seckill"
)

// A ticket never changes, so an instance remembers this many: about 15 MB.
const maxTickets = 100_000

type placeInput struct {
	ID   string `path:"id"`
	Pass string `header:"Sale-Pass" doc:"Saves a read of the database."`
}

func (f *function) getPlace(ctx context.Context, in *placeInput) (seckill.Position, error) {
	return visit(ctx, f, in.ID, func(d *door, visitor *suspects.Visit) (seckill.Position, error) {
		if !d.sale.HasLine() {
			return seckill.Position{}, seckill.Errorf(seckill.CodeNotFound, "this sale is a race, and has no line")
		}
		ticket, err := f.ticketOf(ctx, d.sale.ID, visitor.Buyer, in.Pass)
		if err != nil {
			return seckill.Position{}, err
		}
		place := d.line.PositionOf(ticket, d.sale, f.now())
		if place.State == seckill.PositionWaiting {
			f.callIfSpare(ctx, d, ticket)
			place.Ahead, place.Estimated, err = f.ahead(ctx, d, ticket)
		}
		return place, err
	})
}

// ticketOf does not mind a bad pass: the token says who asks, and the ledger knows their ticket.
func (f *function) ticketOf(ctx context.Context, sale seckill.SaleID, buyer, text string) (seckill.Ticket, error) {
	if pass, _ := f.key.VerifyPass(text, sale, buyer, f.now()); pass.Ticket != "" {
		return pass.Ticket, nil
	}
	holder := sale.GroupTag() + string(seckill.KeyOfBuyer(buyer))
	if ticket, known := f.tickets[holder]; known {
		return ticket, nil
	}
	entrant, err := f.entrants.Get(ctx, sale, buyer)
	if err != nil {
		return "", err
	}
	if len(f.tickets) >= maxTickets {
		clear(f.tickets)
	}
	f.tickets[holder] = entrant.Ticket
	return entrant.Ticket, nil
}
