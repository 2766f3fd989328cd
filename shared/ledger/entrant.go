package ledger

import (
	"context"

	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

// TicketLanes is how many partitions hold a line's tickets. Each takes 500 joins a second.
// It is part of the stored format.
const TicketLanes = 16

const holdingsPerRead = 100

// ErrNotJoined is for a buyer who has no place in a line.
var ErrNotJoined = seckill.Errorf(seckill.CodeNotFound, "you have no place in this sale's line; getting a pass joins it")

func entrantKey(sale seckill.SaleID, buyer string) dynamo.Key {
	return dynamo.SingleKey("entrant#" + sale.GroupTag() + "#" + string(seckill.KeyOfBuyer(buyer)))
}

func ticketLane(sale seckill.SaleID, lane int) string {
	return dynamo.InLane("tickets#"+sale.GroupTag(), lane)
}

// ticketsAfter reads the table itself: an index could lag, and a turn would pass over a ticket.
func ticketsAfter(sale seckill.SaleID, after seckill.Ticket, expected int64) dynamo.Query {
	const slack = 16
	query := dynamo.Query{Index: dynamo.Primary, After: string(after), PageSize: int32(min(expected, seckill.MaxCalled)/TicketLanes) + slack}
	for lane := range TicketLanes {
		query.Partitions = append(query.Partitions, ticketLane(sale, lane))
	}
	return query
}

// Entrant returns a buyer's place in the line of the sale's group, or ErrNotJoined.
func (l *Ledger) Entrant(ctx context.Context, sale seckill.SaleID, buyer string) (seckill.Entrant, error) {
	item, err := l.table.Get(ctx, entrantKey(sale, buyer))
	if err != nil {
		return seckill.Entrant{}, err
	}
	if item == nil {
		return seckill.Entrant{}, ErrNotJoined
	}
	return dynamo.Decode[seckill.Entrant](item)
}

// Join stores the entrant that enter returns, unless the buyer has a place. It returns the one that stands.
func (l *Ledger) Join(ctx context.Context, sale seckill.SaleID, buyer string, enter func() seckill.Entrant) (seckill.Entrant, error) {
	var entrant seckill.Entrant
	err := l.table.Retry(ctx, func() (err error) {
		if entrant, err = l.Entrant(ctx, sale, buyer); seckill.CodeOf(err) != seckill.CodeNotFound {
			return err
		}
		entrant = enter()
		inOrder := dynamo.Key{Partition: ticketLane(sale, entrant.Ticket.Lane(TicketLanes)), Sort: string(entrant.Ticket)}
		return l.table.Commit(ctx,
			// Absent: one place for each buyer, however many ask at once.
			l.table.Put(dynamo.Document(entrantKey(sale, buyer), entrant), dynamo.Absent),
			l.table.Put(dynamo.Document(inOrder, entrant), dynamo.Expression{}),
		)
	})
	return entrant, err
}

// Entrants lists a line in order, after one ticket and up to another. Either may be empty.
func (l *Ledger) Entrants(ctx context.Context, sale seckill.SaleID, after, upTo seckill.Ticket, request seckill.PageRequest) (seckill.Page[seckill.Entrant], error) {
	query := ticketsAfter(sale, after, 0)
	if upTo != "" {
		query.Before = string(upTo) + "0"
	}
	return dynamo.Page(ctx, l.table, query, request, dynamo.Decode[seckill.Entrant], nil)
}

// Tickets returns the first tickets after one.
func (l *Ledger) Tickets(ctx context.Context, sale seckill.SaleID, after seckill.Ticket, most int) ([]seckill.Ticket, error) {
	return l.tickets(ctx, ticketsAfter(sale, after, int64(most)), most)
}

// SampleOfTickets is Tickets for one lane, and so for one ticket in TicketLanes.
func (l *Ledger) SampleOfTickets(ctx context.Context, sale seckill.SaleID, after seckill.Ticket, most int) ([]seckill.Ticket, error) {
	lane := ticketLane(sale, l.random.IntN(TicketLanes))
	return l.tickets(ctx, dynamo.Query{Index: dynamo.Primary, Partitions: []string{lane}, After: string(after), PageSize: int32(most)}, most)
}

func (l *Ledger) tickets(ctx context.Context, query dynamo.Query, most int) (tickets []seckill.Ticket, err error) {
	for item, err := range l.table.Items(ctx, query) {
		if err != nil {
			return nil, err
		}
		if tickets = append(tickets, seckill.Ticket(item.Key().Sort)); len(tickets) == most {
			break
		}
	}
	return tickets, nil
}

// Waiting returns up to wanted of the entrants after a ticket who hold less than the limit.
func (l *Ledger) Waiting(ctx context.Context, sale seckill.SaleID, after seckill.Ticket, wanted, limit int64) (seckill.Waiting, error) {
	waiting := seckill.Waiting{UpTo: after}
	var batch []seckill.Entrant
	examined := 0
	for item, err := range l.table.Items(ctx, ticketsAfter(sale, after, wanted)) {
		var entrant seckill.Entrant
		if err == nil {
			entrant, err = dynamo.Decode[seckill.Entrant](item)
		}
		if err == nil && len(batch) == holdingsPerRead {
			err, batch = l.addWaiting(ctx, sale, &waiting, batch, wanted, limit), nil
		}
		if waiting.More = waiting.More || examined == seckill.MaxCalled; waiting.More || err != nil {
			return waiting, err
		}
		batch, examined = append(batch, entrant), examined+1
	}
	err := l.addWaiting(ctx, sale, &waiting, batch, wanted, limit)
	return waiting, err
}

func (l *Ledger) addWaiting(ctx context.Context, sale seckill.SaleID, waiting *seckill.Waiting, batch []seckill.Entrant, wanted, limit int64) error {
	keys := make([]dynamo.Key, len(batch))
	for i, entrant := range batch {
		keys[i] = holdingKey(sale, seckill.KeyOfBuyer(entrant.Buyer))
	}
	holdings, err := l.table.GetAll(ctx, keys)
	if err != nil {
		return err
	}
	for i, entrant := range batch {
		held := holdings[keys[i]].Number("held")
		if held >= limit {
			// Units from a rehearsal must not cost an entrant their turn.
			exempt, err := l.exemptUnits(ctx, sale, false, entrant.Buyer)
			if err != nil {
				return err
			}
			held -= exempt
		}
		if held < limit {
			if waiting.More = int64(len(waiting.Entrants)) == wanted; waiting.More {
				break
			}
			waiting.Entrants = append(waiting.Entrants, entrant)
		}
		waiting.UpTo = entrant.Ticket
	}
	return nil
}
