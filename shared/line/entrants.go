package line

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"seckill/shared/platform"
	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

// TicketLanes is how many partitions hold a line's tickets. Each takes 500 joins a second.
// It is part of the stored format.
const TicketLanes = 16

// Tickets are not spread quite evenly, so the first read of each lane takes this many more than its share.
const spareTicketsPerLane = 16

// ErrNotJoined is for a buyer who is not in a line.
var ErrNotJoined = seckill.Errorf(seckill.CodeNotFound, "you have no place in this sale's line; getting a pass joins it")

// Entrants stores who has joined each line. An entrant has two items: one to find them by buyer,
// and one in a lane, to list them by ticket. The sales of a group share their entrants.
type Entrants struct {
	table  *dynamo.Table
	random *rand.Rand
}

// NewEntrants returns the entrants in the ledger's table.
func NewEntrants(host *platform.Host) *Entrants {
	return &Entrants{table: dynamo.LedgerTable(host), random: host.Rand}
}

func entrantKey(sale seckill.SaleID, buyer string) dynamo.Key {
	return dynamo.SingleKey("entrant#" + sale.GroupTag() + "#" + string(seckill.KeyOfBuyer(buyer)))
}

func ticketLane(sale seckill.SaleID, lane int) string {
	return dynamo.InLane("tickets#"+sale.GroupTag(), lane)
}

// ticketsAfter is the query for a line in ticket order. It reads the table and not an index,
// because a turn would skip any ticket that the index did not have yet.
func ticketsAfter(sale seckill.SaleID, after seckill.Ticket, expected int64) dynamo.Query {
	perLane := int32(min(expected, seckill.MaxCalled) / TicketLanes)
	query := dynamo.Query{Index: dynamo.Primary, After: string(after), PageSize: perLane + spareTicketsPerLane}
	for lane := range TicketLanes {
		query.Partitions = append(query.Partitions, ticketLane(sale, lane))
	}
	return query
}

// Get returns a buyer's entry in a sale's line, or ErrNotJoined.
func (e *Entrants) Get(ctx context.Context, sale seckill.SaleID, buyer string) (seckill.Entrant, error) {
	item, err := e.table.Get(ctx, entrantKey(sale, buyer))
	if err != nil {
		return seckill.Entrant{}, fmt.Errorf("load an entrant of sale %s: %w", sale, err)
	}
	if item == nil {
		return seckill.Entrant{}, ErrNotJoined
	}
	return dynamo.Decode[seckill.Entrant](item)
}

// Join returns the buyer's entry. If they have none, it stores the one that enter returns.
// It calls enter just before each try, because a late ticket holds the time of joining.
func (e *Entrants) Join(ctx context.Context, sale seckill.SaleID, buyer string, enter func() seckill.Entrant) (seckill.Entrant, error) {
	var entrant seckill.Entrant
	err := e.table.Retry(ctx, func() (err error) {
		entrant, err = e.Get(ctx, sale, buyer)
		if !errors.Is(err, ErrNotJoined) {
			return err
		}
		entrant = enter()
		byTicket := dynamo.Key{Partition: ticketLane(sale, entrant.Ticket.Lane(TicketLanes)), Sort: string(entrant.Ticket)}
		return e.table.Commit(ctx,
			// The condition gives a buyer one ticket, however many requests they send at once.
			e.table.Put(dynamo.Document(entrantKey(sale, buyer), entrant), dynamo.Absent),
			e.table.Put(dynamo.Document(byTicket, entrant), dynamo.Expression{}),
		)
	})
	if err != nil {
		return seckill.Entrant{}, fmt.Errorf("join the line of sale %s: %w", sale, err)
	}
	return entrant, nil
}

// List returns a page of a line in order, after one ticket and up to another. Either may be empty.
func (e *Entrants) List(ctx context.Context, sale seckill.SaleID, after, upTo seckill.Ticket, request seckill.PageRequest) (seckill.Page[seckill.Entrant], error) {
	query := ticketsAfter(sale, after, 0)
	if upTo != "" {
		// Before is exclusive. Append "0" so that upTo itself is listed.
		query.Before = string(upTo) + "0"
	}
	page, err := dynamo.Page(ctx, e.table, query, request, dynamo.Decode[seckill.Entrant], nil)
	if err != nil {
		return page, fmt.Errorf("list the entrants of sale %s: %w", sale, err)
	}
	return page, nil
}

// Tickets returns the first tickets after the given one.
func (e *Entrants) Tickets(ctx context.Context, sale seckill.SaleID, after seckill.Ticket, most int) ([]seckill.Ticket, error) {
	return e.readTickets(ctx, sale, ticketsAfter(sale, after, int64(most)), most)
}

// SampleTickets is like Tickets but reads one random lane, which has about one ticket in TicketLanes.
func (e *Entrants) SampleTickets(ctx context.Context, sale seckill.SaleID, after seckill.Ticket, most int) ([]seckill.Ticket, error) {
	lane := ticketLane(sale, e.random.IntN(TicketLanes))
	query := dynamo.Query{Index: dynamo.Primary, Partitions: []string{lane}, After: string(after), PageSize: int32(most)}
	return e.readTickets(ctx, sale, query, most)
}

func (e *Entrants) readTickets(ctx context.Context, sale seckill.SaleID, query dynamo.Query, most int) ([]seckill.Ticket, error) {
	var tickets []seckill.Ticket
	for item, err := range e.table.Items(ctx, query) {
		if err != nil {
			return nil, fmt.Errorf("list the tickets of sale %s: %w", sale, err)
		}
		tickets = append(tickets, seckill.Ticket(item.Key().Sort))
		if len(tickets) == most {
			break
		}
	}
	return tickets, nil
}
