package queue

import (
	"context"
	"log/slog"

	"seckill/shared/platform"
	"seckill/shared/platform/telemetry"
	"seckill/shared/seckill"
)

// Checks asks apply to check sales at the gate.
type Checks struct {
	queue Queue[GateWork]
	log   telemetry.Log
}

// NewChecks returns a way to ask for checks.
func NewChecks(host *platform.Host) Checks {
	return Checks{queue: Gate(host), log: host.Log()}
}

// Request never fails its caller: a check that is lost is asked for again a second later.
func (c Checks) Request(ctx context.Context, sale seckill.SaleID) {
	if err := c.queue.Send(ctx, GateWork{SaleID: sale}); err != nil {
		c.log.Warn(ctx, "could not ask for a check", slog.String("saleId", string(sale)), telemetry.Error(err))
	}
}

// RequestNow asks ahead of the next regular check, if due says so: it does to one caller a second.
func (c Checks) RequestNow(ctx context.Context, due func(context.Context, seckill.SaleID) (bool, error), sale seckill.SaleID) {
	if asks, _ := due(ctx, sale); asks {
		c.Request(ctx, sale)
	}
}
