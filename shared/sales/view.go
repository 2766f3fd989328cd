package sales

import (
	"context"
	"time"

	"seckill/shared/gate"
	"seckill/shared/platform/queue"
	"seckill/shared/seckill"
)

// View reads a sale at the gate for a buyer, and asks for a check if one is due or a turn is overdue.
func View(ctx context.Context, g *gate.Gate, checks queue.Checks, id seckill.SaleID, now time.Time) (gate.View, error) {
	view, err := g.Read(ctx, id)
	if view.WantsCheck {
		checks.Request(ctx, id)
	} else if err == nil && view.Whole() && view.Sale.HasLine() && view.Line.Overdue(view.Sale, now) {
		checks.RequestNow(ctx, g.Doubt, id)
	}
	return view, err
}
