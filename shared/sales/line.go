package sales

import (
	"context"

	"seckill/shared/gate"
	"seckill/shared/ledger"
	"seckill/shared/seckill"
)

// LinesAtGate returns the lines that the gate has for the queue sales, by their place in sales.
func LinesAtGate(ctx context.Context, g *gate.Gate, sales []seckill.Sale) map[int]seckill.Line {
	var ids []seckill.SaleID
	var places []int
	for i, sale := range sales {
		if sale.HasLine() {
			ids, places = append(ids, sale.ID), append(places, i)
		}
	}
	// If Redis is down the gate has none, and the breaker has logged it.
	lines, _ := g.Lines(ctx, ids...)
	found := map[int]seckill.Line{}
	for i, line := range lines {
		if line.Version > 0 {
			found[places[i]] = line
		}
	}
	return found
}

// Lines returns the line of each queue sale, by its place in sales.
func Lines(ctx context.Context, g *gate.Gate, l *ledger.Ledger, sales []seckill.Sale) (map[int]seckill.Line, error) {
	lines := LinesAtGate(ctx, g, sales)
	for i, sale := range sales {
		if _, found := lines[i]; found || !sale.HasLine() {
			continue
		}
		line, err := l.Line(ctx, sale.ID)
		if err != nil {
			return lines, err
		}
		// Nobody can buy while the gate lacks the line, and its turns will be given back.
		line.Running = false
		lines[i] = line
	}
	return lines, nil
}
