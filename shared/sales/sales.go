// Package sales reads and changes sales.
//
// A Service reads them. It asks the gate first, which also counts the attempts that are still
// in the queue, and asks the ledger for what the gate does not have. An Editor commits a change
// to the ledger and puts it in force at the gate. An Announcer commits the events sale.sold_out
// and sale.ended.
package sales

import (
	"cmp"
	"context"
	"time"

	"seckill/shared/gate"
	"seckill/shared/ledger"
	"seckill/shared/platform"
	"seckill/shared/seckill"
)

// Service reads sales. It does not fail when Redis does: the gate then has no sales, and the
// circuit breaker has logged why.
type Service struct {
	ledger *ledger.Ledger
	gate   *gate.Gate
	checks gate.Checks
	now    func() time.Time
}

// New returns the service.
func New(host *platform.Host, l *ledger.Ledger, g *gate.Gate) *Service {
	return &Service{ledger: l, gate: g, checks: gate.NewChecks(host), now: host.Now}
}

// State is a sale with its supply and its line. It has no phase, since it may be cached and
// the phase follows the clock.
type State struct {
	Sale   seckill.Sale   `json:"sale"`
	Supply seckill.Supply `json:"supply"`
	Line   seckill.Line   `json:"line,omitzero"`
}

// Fallback reads a sale that the gate cannot answer for: Load, LoadWithoutSupply, or a cache of one.
type Fallback func(context.Context, seckill.SaleID) (State, error)

// Get reads a sale for a buyer, in one call to the gate if the gate has all of it, and otherwise
// through fallback. It asks for a check if one is due, a turn is overdue or the gate has lost the sale.
func (s *Service) Get(ctx context.Context, id seckill.SaleID, fallback Fallback) (state State, fromGate bool, err error) {
	view, gateErr := s.gate.Read(ctx, id)
	fromGate = gateErr == nil && view.Ready()
	if view.WantsCheck {
		s.checks.Request(ctx, id)
	} else if fromGate && view.Sale.HasLine() && view.Line.Overdue(view.Sale, s.now()) {
		s.checks.RequestNow(ctx, id)
	}
	if fromGate {
		return stateOf(view), true, nil
	}

	state, err = fallback(ctx, id)
	if err == nil && gateErr == nil && view.Epoch == "" && !state.Sale.Finished(s.now()) {
		// The gate has lost the sale. Asking now brings it back before these readers try to buy.
		s.checks.RequestNow(ctx, id)
	}
	return state, false, err
}

func stateOf(view gate.View) State {
	supply := view.Supply(view.Sale.Stock)
	if view.SoldOutCachedFor > 0 && supply.Available > 0 {
		// Instances of buy may still answer "sold out" from memory. Show no unit that they would refuse.
		supply = seckill.Supply{MayReturn: true}
	}
	return State{Sale: view.Sale, Supply: supply, Line: view.Line}
}

// Load reads a sale from the ledger, and adds its supply and its line. A deleted sale is seckill.ErrNoSale.
func (s *Service) Load(ctx context.Context, id seckill.SaleID) (State, error) {
	sale, err := s.ledger.UndeletedSale(ctx, id)
	if err != nil {
		return State{}, err
	}
	states, err := s.States(ctx, sale)
	return states[0], err
}

// LoadWithoutSupply is Load for a caller that does not need the supply, which costs the most to read.
func (s *Service) LoadWithoutSupply(ctx context.Context, id seckill.SaleID) (State, error) {
	sale, err := s.ledger.UndeletedSale(ctx, id)
	if err != nil {
		return State{}, err
	}
	lines, err := s.lines(ctx, sale)
	return State{Sale: sale, Line: lines[0]}, err
}

// States adds the supply and the line to each sale. It returns one State for each, even with an error.
func (s *Service) States(ctx context.Context, sales ...seckill.Sale) ([]State, error) {
	supplies, suppliesErr := s.Supplies(ctx, sales)
	lines, linesErr := s.lines(ctx, sales...)
	states := make([]State, len(sales))
	for i, sale := range sales {
		states[i] = State{Sale: sale, Supply: supplies[i], Line: lines[i]}
	}
	return states, cmp.Or(suppliesErr, linesErr)
}

// Refresh overwrites cached states with the supplies and lines that the gate has now. It never reads the ledger.
func (s *Service) Refresh(ctx context.Context, states []State) {
	sales := make([]seckill.Sale, len(states))
	for i, state := range states {
		sales[i] = state.Sale
	}
	for i, supply := range suppliesAtGate(ctx, s.gate, sales) {
		states[i].Supply = supply
	}
	for i, line := range s.linesAtGate(ctx, sales) {
		states[i].Line = line
	}
}
