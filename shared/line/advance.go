// Package line runs the waiting lines of queue sales: it stores who has joined, and calls them in
// turns as units become free. The rules are the methods of seckill.Line.
//
// A turn is committed to the ledger and then copied to the gate, so it is safe to advance a line
// at any moment, and from two instances at once.
package line

import (
	"context"
	"errors"
	"fmt"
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

// New returns the service.
func New(host *platform.Host, l *ledger.Ledger, g *gate.Gate) *Service {
	return &Service{ledger: l, gate: g, entrants: NewEntrants(host), now: host.Now, log: host.Log()}
}

// Advance moves the line of the sale's group on: it ends the turns that are over, starts one for
// the free units, and copies the line to the gate. If the gate cannot be reached then nobody can
// buy, so it pauses the turns instead.
func (s *Service) Advance(ctx context.Context, sale seckill.SaleID) error {
	var next step
	line, err := s.ledger.UpdateLine(ctx, sale, func(before seckill.Line) (_ seckill.Line, _ []seckill.Event, err error) {
		next, err = s.planStep(ctx, sale, before)
		return next.line, next.events, err
	})
	if err != nil {
		return fmt.Errorf("advance the line of sale %s: %w", sale, err)
	}
	if line.Version == 0 {
		return nil
	}
	if next.called > 0 {
		s.log.Info(ctx, "turn started", slog.String("saleId", string(sale)), slog.Int64("turn", line.Number), telemetry.Count("EntrantsCalled", next.called))
	}
	return s.gate.LoadLine(ctx, sale, line)
}

// step is the result of one advance, before it is committed.
type step struct {
	line   seckill.Line
	called int
	events []seckill.Event
}

func (s *Service) planStep(ctx context.Context, sale seckill.SaleID, before seckill.Line) (step, error) {
	stocks, atGate, err := s.readStocks(ctx, sale, before)
	if err != nil {
		return step{}, err
	}
	availability := availabilityOf(stocks, s.now())
	// After a restore from a backup, the gate may have a line that the ledger never had. Buyers have
	// then seen none of the ledger's turns, so Shown stays 0, which gives each its full time again.
	diverged := atGate.Version >= before.Version && !reflect.DeepEqual(atGate, before)
	if !diverged {
		availability.Shown = atGate.Number
	}
	next := step{line: before.Settle(availability, s.now())}
	wanted := next.line.Wanted(availability)
	// An open line is read even if no unit is free, because it must close once someone is waiting.
	if wanted > 0 || next.line.Open {
		waiting, err := s.waiting(ctx, sale, before.Called, wanted, availability.Limit)
		if err != nil {
			return step{}, err
		}
		next.line = next.line.Call(availability, waiting, s.now())
		next.called = len(waiting.Entrants)
		next.events = turnEvents(next.line, stocks, before.Called, waiting.Entrants, s.now())
	}
	if !reflect.DeepEqual(next.line, before) || diverged {
		// The gate accepts a line only if its version is higher than the one that it has.
		next.line.Version = max(before.Version, atGate.Version) + 1
	}
	return next, nil
}

// saleStock is one of a line's sales, with its units as the ledger and the gate count them.
type saleStock struct {
	sale     seckill.Sale
	inLedger seckill.Shard
	atGate   gate.Counts
}

func (s saleStock) selling(now time.Time) bool { return s.atGate.Open && s.sale.Selling(now) }

// readStocks returns the stock of each of the line's sales, and the gate's copy of the line.
//
// It reads the gate before the ledger. An order that is placed between the two reads is then counted
// twice, which only delays a turn. In the other order it would be missed, and its unit offered again.
func (s *Service) readStocks(ctx context.Context, sale seckill.SaleID, line seckill.Line) ([]saleStock, seckill.Line, error) {
	copies, linesErr := s.gate.Lines(ctx, sale)
	counts, countsErr := s.gate.Counts(ctx, line.Sales...)
	if errors.Join(linesErr, countsErr) != nil {
		// Treat every sale as closed at the gate, which pauses the turns.
		clear(counts)
	}
	sales, err := s.ledger.SalesOf(ctx, line)
	if err != nil {
		return nil, seckill.Line{}, err
	}
	inLedger, err := s.ledger.Stocks(ctx, sales)
	if err != nil {
		return nil, seckill.Line{}, err
	}
	stocks := make([]saleStock, len(sales))
	for i, sale := range sales {
		stocks[i] = saleStock{sale: sale, inLedger: inLedger[i].Total(), atGate: counts[i]}
	}
	return stocks, copies[0], nil
}

func availabilityOf(stocks []saleStock, now time.Time) seckill.Availability {
	total := seckill.Availability{Ended: true}
	for _, stock := range stocks {
		if stock.sale.Finished(now) {
			continue
		}
		total.Sales = append(total.Sales, stock.sale.ID)
		total.Ended = total.Ended && !now.Before(stock.sale.EndsAt)
		total.Bought += stock.inLedger.Placed
		if stock.selling(now) {
			total.Limit = max(total.Limit, stock.sale.LimitPerBuyer)
			total.Available += stock.inLedger.Available
			total.Queued += stock.atGate.Queued
		}
	}
	return total
}

// turnEvents returns at most one event for a turn. An event describes one sale, so it takes the
// first of the line's sales that is announced and has units to sell.
func turnEvents(line seckill.Line, stocks []saleStock, after seckill.Ticket, called []seckill.Entrant, now time.Time) []seckill.Event {
	if len(called) == 0 {
		return nil
	}
	for _, stock := range stocks {
		if stock.selling(now) && stock.sale.Announced() && stock.inLedger.Available > 0 {
			supply := seckill.Supply{Available: stock.inLedger.Available}
			return []seckill.Event{line.TurnEvent(stock.sale, supply, after, called, now)}
		}
	}
	return nil
}
