// Package line advances the lines of queue sales. A turn is committed to the ledger and then
// copied to the gate, so an advance may run at any moment and twice at once.
package line

import (
	"context"
	"errors"
	"log/slog"
	"reflect"
	"time"

	"seckill/shared/gate"
	"seckill/shared/ledger"
	"seckill/shared/platform"
	"seckill/shared/platform/telemetry"
	"seckill/shared/seckill"
)

// Service calls the next in line.
type Service struct {
	ledger   *ledger.Ledger
	gate     *gate.Gate
	entrants *Entrants
	now      func() time.Time
	log      telemetry.Log
}

// New returns a caller.
func New(host *platform.Host, l *ledger.Ledger, g *gate.Gate) *Service {
	return &Service{ledger: l, gate: g, entrants: NewEntrants(host), now: host.Now, log: host.Log()}
}

// Advance ends the turns that are over in the line of the sale's group, starts one for the units
// that are free, and brings the line to the gate. If the gate cannot be reached nobody can buy,
// so it stops the line's clock instead.
func (c *Service) Advance(ctx context.Context, sale seckill.SaleID) error {
	var called int
	line, err := c.ledger.UpdateLine(ctx, sale, func(before seckill.Line) (seckill.Line, []seckill.Event, error) {
		step, err := c.step(ctx, sale, before)
		called = step.called
		return step.line, step.events, err
	})
	if err != nil || line.Version == 0 {
		return err
	}
	if called > 0 {
		c.log.Info(ctx, "turn started", slog.String("saleId", string(sale)), slog.Int64("turn", line.Number), telemetry.Count("EntrantsCalled", called))
	}
	return c.gate.LoadLine(ctx, sale, line)
}

type step struct {
	line   seckill.Line
	called int
	events []seckill.Event
}

func (c *Service) step(ctx context.Context, sale seckill.SaleID, before seckill.Line) (step, error) {
	shelves, shown, err := c.survey(ctx, sale, before)
	if err != nil {
		return step{}, err
	}
	counter := count(shelves, c.now())
	// After the ledger is restored from a backup, the gate has a line that the ledger never had.
	// Buyers have then not seen the ledger's turns, which start their time again.
	contradicted := shown.Version >= before.Version && !reflect.DeepEqual(shown, before)
	if !contradicted {
		counter.Shown = shown.Number
	}
	next := step{line: before.Settle(counter, c.now())}
	if wanted := next.line.Wanted(counter); wanted > 0 || next.line.Open {
		waiting, err := c.waiting(ctx, sale, before.Called, wanted, counter.Limit)
		if err != nil {
			return step{}, err
		}
		next.line, next.called = next.line.Call(counter, waiting, c.now()), len(waiting.Entrants)
		next.events = announce(next.line, shelves, before.Called, waiting.Entrants, c.now())
	}
	// The gate ignores a line unless its version is above that of its own.
	if !reflect.DeepEqual(next.line, before) || contradicted {
		next.line.Version = max(before.Version, shown.Version) + 1
	}
	return next, nil
}

// shelf is one of a line's sales, with what the ledger and the gate have of it.
type shelf struct {
	sale   seckill.Sale
	stock  seckill.Shard
	counts gate.Counts
}

func (s shelf) selling(now time.Time) bool { return s.counts.Open && s.sale.Selling(now) }

// survey reads the gate before the stock. An order that lands between the two is then counted
// twice, which delays a turn; the other way round, its unit would be offered again.
func (c *Service) survey(ctx context.Context, sale seckill.SaleID, line seckill.Line) (shelves []shelf, shown seckill.Line, err error) {
	copies, linesErr := c.gate.Lines(ctx, sale)
	counts, countsErr := c.gate.Counts(ctx, line.Sales...)
	if errors.Join(linesErr, countsErr) != nil {
		clear(counts)
	}
	sales, err := c.ledger.SalesOf(ctx, line)
	if err != nil {
		return nil, shown, err
	}
	stocks, err := c.ledger.Stocks(ctx, sales)
	for i, sale := range sales {
		shelves = append(shelves, shelf{sale: sale, stock: stocks[i].Total(), counts: counts[i]})
	}
	return shelves, copies[0], err
}

func count(shelves []shelf, now time.Time) seckill.Availability {
	counter := seckill.Availability{Ended: true}
	for _, shelf := range shelves {
		if shelf.sale.Finished(now) {
			continue
		}
		counter.Sales = append(counter.Sales, shelf.sale.ID)
		counter.Ended = counter.Ended && !now.Before(shelf.sale.EndsAt)
		counter.Bought += shelf.stock.Placed
		if shelf.selling(now) {
			counter.Limit = max(counter.Limit, shelf.sale.LimitPerBuyer)
			counter.Available += shelf.stock.Available
			counter.Queued += shelf.counts.Queued
		}
	}
	return counter
}

// announce tells of a turn once, as of the first sale that has units for it.
func announce(line seckill.Line, shelves []shelf, after seckill.Ticket, called []seckill.Entrant, now time.Time) []seckill.Event {
	for _, shelf := range shelves {
		if len(called) > 0 && shelf.selling(now) && shelf.sale.Announced() && shelf.stock.Available > 0 {
			return []seckill.Event{line.TurnEvent(shelf.sale, seckill.Supply{Available: shelf.stock.Available}, after, called, now)}
		}
	}
	return nil
}
