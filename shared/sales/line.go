package sales

import (
	"context"

	"seckill/shared/seckill"
)

// lines returns the line of each queue sale, by its index in sales: the gate's, or else the ledger's.
func (s *Service) lines(ctx context.Context, sales ...seckill.Sale) (map[int]seckill.Line, error) {
	lines := s.linesAtGate(ctx, sales)
	for i, sale := range sales {
		if _, ok := lines[i]; ok || !sale.HasLine() {
			continue
		}
		line, err := s.ledger.Line(ctx, sale.ID)
		if err != nil {
			return lines, err
		}
		// Nobody can buy while the gate lacks the line, and its turns will be given back.
		line.Running = false
		lines[i] = line
	}
	return lines, nil
}

// linesAtGate returns the lines that the gate has for the queue sales, by their index in sales.
func (s *Service) linesAtGate(ctx context.Context, sales []seckill.Sale) map[int]seckill.Line {
	var ids []seckill.SaleID
	var indexes []int
	for i, sale := range sales {
		if sale.HasLine() {
			ids = append(ids, sale.ID)
			indexes = append(indexes, i)
		}
	}
	lines, _ := s.gate.Lines(ctx, ids...) // If Redis is down, it has none.
	found := map[int]seckill.Line{}
	for i, line := range lines {
		if line.Version > 0 {
			found[indexes[i]] = line
		}
	}
	return found
}
