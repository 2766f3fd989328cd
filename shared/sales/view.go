package sales

import (
	"context"
	"time"

	"seckill/shared/gate"
	"seckill/shared/seckill"
)

// View reads a sale at the gate for a buyer, and asks for a check if one is due or a turn is overdue.
func View(ctx context.Context, g *gate.Gate, checks gate.Checks, id seckill.SaleID, now time.Time) (gate.View, error) {
	view, err := g.Read(ctx, id)
	if view.WantsCheck {
		checks.Request(ctx, id)
	} else if err == nil && view.Ready() && view.Sale.HasLine() && view.Line.Overdue(view.Sale, now) {
		checks.RequestNow(ctx, id)
	}
	return view, err
}
