package sales

import (
	"context"

	"seckill/shared/gate"
	"seckill/shared/seckill"
)

// Supplies returns how much is left of each sale: by the gate if the sale is open there, and otherwise by the ledger.
func (s *Service) Supplies(ctx context.Context, sales []seckill.Sale) ([]seckill.Supply, error) {
	atGate := suppliesAtGate(ctx, s.gate, sales)
	supplies := make([]seckill.Supply, len(sales))
	var closed []seckill.Sale
	var indexes []int
	for i, sale := range sales {
		if supply, ok := atGate[i]; ok {
			supplies[i] = supply
			continue
		}
		closed = append(closed, sale)
		indexes = append(indexes, i)
	}
	stocks, err := s.ledger.Stocks(ctx, closed)
	for i, stock := range stocks {
		// The shards do not tell paid from unpaid, so any unit that is taken may still return.
		supplies[indexes[i]] = seckill.Supply{Available: stock.Total().Available, MayReturn: stock.Total().Taken() > 0}
	}
	return supplies, err
}

// suppliesAtGate returns the supply of the sales that are open at the gate, by their index in sales.
func suppliesAtGate(ctx context.Context, g *gate.Gate, sales []seckill.Sale) map[int]seckill.Supply {
	ids := make([]seckill.SaleID, len(sales))
	for i, sale := range sales {
		ids[i] = sale.ID
	}
	counts, _ := g.Counts(ctx, ids...) // If Redis is down, none is open.
	supplies := map[int]seckill.Supply{}
	for i, sale := range sales {
		if counts[i].Open {
			supplies[i] = counts[i].Supply(sale.Stock)
		}
	}
	return supplies
}
