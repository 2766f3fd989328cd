// Package repair makes the gate agree with the ledger. Five words name what it does:
//
//   - check compares a sale's totals in gate and ledger, in a few calls, and replays if they differ.
//   - replay loads a sale's settings and all its orders into the gate, and opens the sale there.
//   - repair replays, and then deals with what only the gate has: it resends the attempts that never
//     reached the queue, or discards state that is ahead of the ledger. The route /warm runs it.
//   - reconcile (the package below this one) runs every minute. It repairs each active sale, and then
//     does the tasks of other features.
//   - audit adds up a sale's orders and says what disagrees. It changes nothing.
//
// Nothing here copies a count from the ledger: with attempts still in the queue, that would put sold
// units back on sale. A replay only moves holds forward, so any of this may run at any moment, and twice at once.
package repair

import (
	"context"
	"log/slog"
	"time"

	"seckill/shared/gate"
	"seckill/shared/ledger"
	"seckill/shared/line"
	"seckill/shared/platform"
	"seckill/shared/platform/telemetry"
	"seckill/shared/seckill"
)

const (
	// A change that is younger than this may still be on its way to the gate. It is applied
	// like any other, but it is not counted as a repair or a problem.
	inFlightGrace  = 10 * time.Second
	ordersPerBatch = 500
)

// Checker checks and replays one sale at a time. It is all that apply needs; see Repairer for the rest.
type Checker struct {
	ledger *ledger.Ledger
	gate   *gate.Gate
	lines  *line.Service
	now    func() time.Time
	log    telemetry.Log
}

// NewChecker returns a checker.
func NewChecker(host *platform.Host, l *ledger.Ledger, g *gate.Gate) *Checker {
	return &Checker{ledger: l, gate: g, lines: line.New(host, l, g), now: host.Now, log: host.Log()}
}

// advanceLine follows each check and repair, also one that has failed, so that buyers do not
// lose their turns while the gate is down.
func (c *Checker) advanceLine(ctx context.Context, sale seckill.Sale) error {
	if !sale.HasLine() {
		return nil
	}
	return c.lines.Advance(ctx, sale.ID)
}

// settled reports whether a change is old enough that it should have reached the gate.
func (c *Checker) settled(changedAt time.Time) bool { return c.now().Sub(changedAt) > inFlightGrace }

// holdIsWrong reports whether a hold at this stage is a fault. A missing one always is, since buy
// makes the hold before the order exists.
func (c *Checker) holdIsWrong(stage seckill.Stage, order seckill.Order) bool {
	return stage == gate.StageMissing || (stage < order.Stage() && c.settled(order.UpdatedAt))
}

func (c *Checker) logRepairs(ctx context.Context, repairs seckill.SaleRepairs) {
	if repairs.Total() > 0 {
		c.log.Warn(ctx, "repaired the gate", slog.Any("repairs", repairs), telemetry.Count("Repairs", repairs.Total()))
	}
}
