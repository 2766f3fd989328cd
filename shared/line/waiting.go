package line

import (
	"context"
	"fmt"

	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

const holdingsPerRead = 100

// waiting finds whom the next turn should call: up to wanted of the entrants after a ticket,
// leaving out those who already hold the limit. It examines at most seckill.MaxCalled.
func (s *Service) waiting(ctx context.Context, sale seckill.SaleID, after seckill.Ticket, wanted, limit int64) (seckill.Waiting, error) {
	waiting := seckill.Waiting{UpTo: after}
	var batch []seckill.Entrant
	examined := 0
	for entrant, err := range dynamo.Decoded(ctx, s.entrants.table, ticketsAfter(sale, after, wanted), dynamo.Decode[seckill.Entrant]) {
		if err != nil {
			return waiting, fmt.Errorf("list who is waiting: %w", err)
		}
		if len(batch) == holdingsPerRead {
			if err := s.addWaiting(ctx, sale, &waiting, batch, wanted, limit); err != nil {
				return waiting, err
			}
			batch = nil
		}
		if waiting.More || examined == seckill.MaxCalled {
			waiting.More = true
			return waiting, nil
		}
		batch = append(batch, entrant)
		examined++
	}
	err := s.addWaiting(ctx, sale, &waiting, batch, wanted, limit)
	return waiting, err
}

// addWaiting adds the entrants of a batch who may still buy. It stops at the first one too many.
func (s *Service) addWaiting(ctx context.Context, sale seckill.SaleID, waiting *seckill.Waiting, batch []seckill.Entrant, wanted, limit int64) error {
	holdings, err := s.ledger.UnitsHeld(ctx, sale, batch)
	if err != nil {
		return err
	}
	for i, entrant := range batch {
		held := holdings[i]
		if held >= limit {
			// Units from a rehearsal must not cost an entrant their turn.
			testUnits, err := s.ledger.TestUnitsHeld(ctx, sale, entrant.Buyer)
			if err != nil {
				return err
			}
			held -= testUnits
		}
		if held < limit {
			if int64(len(waiting.Entrants)) == wanted {
				waiting.More = true
				break
			}
			waiting.Entrants = append(waiting.Entrants, entrant)
		}
		waiting.UpTo = entrant.Ticket
	}
	return nil
}
