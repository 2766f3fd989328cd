// Package repair makes the gate agree with the ledger. It never copies a count: with attempts in
// the queue, that would put sold units back on sale. It replays orders, whose holds only move
// forward, so any of it may run at any moment and twice at once.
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

// Repairer checks and repairs one sale at a time.
type Repairer struct {
	ledger *ledger.Ledger
	gate   *gate.Gate
	caller *line.Service
	now    func() time.Time
	log    telemetry.Log
}

// New returns a repairer.
func New(host *platform.Host, l *ledger.Ledger, g *gate.Gate) *Repairer {
	return &Repairer{ledger: l, gate: g, caller: line.New(host, l, g), now: host.Now, log: host.Log()}
}

// advanceLine follows each check and repair, also one that has failed: turns must not run out
// while the gate is away.
func (r *Repairer) advanceLine(ctx context.Context, sale seckill.Sale) error {
	if !sale.HasLine() {
		return nil
	}
	return r.caller.Advance(ctx, sale.ID)
}

func (r *Repairer) settled(changedAt time.Time) bool { return r.now().Sub(changedAt) > inFlightGrace }

// wrong reports whether a hold at this stage is a fault. A missing one always is, since buy
// makes the hold before the order exists.
func (r *Repairer) wrong(stage seckill.Stage, order seckill.Order) bool {
	return stage == gate.StageMissing || (stage < order.Stage() && r.settled(order.UpdatedAt))
}

func (r *Repairer) record(ctx context.Context, repairs seckill.SaleRepairs) {
	if repairs.Total() > 0 {
		r.log.Warn(ctx, "repaired the gate", slog.Any("repairs", repairs), telemetry.Count("Repairs", repairs.Total()))
	}
}
