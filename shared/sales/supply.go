// Package sales tells how much of each sale is left: by the gate, which also knows the attempts
// in the queue, or by the ledger while the gate cannot say.
package sales

import (
	"cmp"
	"context"

	"seckill/shared/gate"
	"seckill/shared/ledger"
	"seckill/shared/seckill"
)

// AtGate returns the supply of the sales that are open at the gate, by their place in sales.
func AtGate(ctx context.Context, g *gate.Gate, sales []seckill.Sale) map[int]seckill.Supply {
	ids := make([]seckill.SaleID, len(sales))
	for i, sale := range sales {
		ids[i] = sale.ID
	}
	// If Redis is down no sale is open at the gate, and the breaker has logged it.
	counts, _ := g.Counts(ctx, ids...)
	open := map[int]seckill.Supply{}
	for i, sale := range sales {
		if counts[i].Open {
			open[i] = counts[i].Supply(sale.Stock)
		}
	}
	return open
}

// Of returns the supply of each sale.
func Of(ctx context.Context, g *gate.Gate, l *ledger.Ledger, sales []seckill.Sale) ([]seckill.Supply, error) {
	open := AtGate(ctx, g, sales)
	supplies := make([]seckill.Supply, len(sales))
	var closed []seckill.Sale
	var places []int
	for i, sale := range sales {
		if current, ok := open[i]; ok {
			supplies[i] = current
		} else {
			closed, places = append(closed, sale), append(places, i)
		}
	}
	stocks, err := l.Stocks(ctx, closed)
	for i, stock := range stocks {
		// The shards do not tell paid from unpaid, so promise no less than may happen.
		supplies[places[i]] = seckill.Supply{Available: stock.Total().Available, MayReturn: stock.Total().Taken() > 0}
	}
	return supplies, err
}

// Stocked is a sale with what is left of it. The phase is not part of it: that follows the clock.
type Stocked struct {
	Sale   seckill.Sale   `json:"sale"`
	Supply seckill.Supply `json:"supply"`
	Line   seckill.Line   `json:"line,omitzero"`
}

// Stock returns each sale with its supply and its line.
func Stock(ctx context.Context, g *gate.Gate, l *ledger.Ledger, sales ...seckill.Sale) ([]Stocked, error) {
	supplies, err := Of(ctx, g, l, sales)
	lines, linesErr := Lines(ctx, g, l, sales)
	items := make([]Stocked, len(sales))
	for i, sale := range sales {
		items[i] = Stocked{Sale: sale, Supply: supplies[i], Line: lines[i]}
	}
	return items, cmp.Or(err, linesErr)
}
