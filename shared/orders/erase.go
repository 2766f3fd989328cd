package orders

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"seckill/shared/seckill"
)

// EraseDetails blanks the contacts and addresses of all a buyer's orders, and returns how many there were.
// Those that are blank are passed over, so a repeat after a timeout gets further.
func (s *Service) EraseDetails(ctx context.Context, buyer string) (erased int, err error) {
	counts, err := s.ledger.CountDetails(ctx, buyer)
	if err != nil {
		return 0, err
	}
	for _, id := range slices.Sorted(maps.Keys(counts)) {
		order, err := s.ledger.Order(ctx, id)
		if err == nil {
			_, err = s.Update(ctx, order, func(order seckill.Order) (seckill.Order, error) { return order.EraseDetails(s.now()), nil })
		}
		if err != nil {
			return erased, fmt.Errorf("erase the details of order %s: %w", id, err)
		}
		erased += counts[id]
	}
	return erased, nil
}
