package blocks

import (
	"context"
	"errors"
	"slices"
	"time"

	"seckill/shared/antibot/blocklist"
	"seckill/shared/antibot/suspects"
	"seckill/shared/platform/telemetry"
	"seckill/shared/seckill"
)

// A block covers every sale, so an automatic one ends with the sale that caused it, or after this at most.
const maxAutomaticTime = time.Hour

// BlockSuspects blocks the strong suspects of every sale that has autoBlock. It is a task of
// reconcile, and always reports 0 repairs.
func (s *Service) BlockSuspects(ctx context.Context, deadline time.Time) (repairs int, err error) {
	wanted := func(sale seckill.Sale) bool { return sale.AutoBlock && !sale.Deleted && s.now().Before(sale.EndsAt) }
	for sales, pageErr := range s.ledger.AllActiveSales(ctx, wanted) {
		err = errors.Join(err, pageErr)
		for _, sale := range sales {
			err = errors.Join(err, s.blockSuspectsOf(ctx, sale, deadline))
			if s.now().After(deadline) {
				return 0, err
			}
		}
	}
	return 0, err
}

func (s *Service) blockSuspectsOf(ctx context.Context, sale seckill.Sale, deadline time.Time) error {
	entrants, err := s.watch.Entrants(ctx, sale.ID)
	if err != nil {
		return err
	}
	now := s.now()
	until := now.Add(min(sale.EndsAt.Sub(now), maxAutomaticTime))
	var blocks []blocklist.Block
	for _, suspect := range suspects.Score(entrants) {
		if !suspect.Strong {
			continue
		}
		draft := blocklist.BlockDraft{Buyer: suspect.Buyer, CIDR: suspect.CIDR, Reason: suspect.Reasons[0].Detail, ExpiresAt: until}
		block, err := blocklist.NewBlock(draft, now)
		if err != nil {
			continue // The sale has just ended, so the block would have expired.
		}
		block.SaleID = sale.ID
		blocks = append(blocks, block)
	}
	for batch := range slices.Chunk(blocks, maxPerChange) {
		change, err := s.store.AddAutomatic(ctx, batch, now)
		if errors.Is(err, blocklist.ErrTooManyBlocks) {
			return nil
		}
		if err != nil {
			return err
		}
		if len(change.Blocks) > 0 {
			s.copyChange(ctx, change, blocklist.NewSet(change.Blocks))
			s.log.Info(ctx, "blocked suspects", telemetry.Count("AutomaticBlocks", len(change.Blocks)))
			// Check the deadline only after adding some. Otherwise a run that starts late would always
			// stop among the suspects who are blocked already.
			if s.now().After(deadline) {
				return nil
			}
		}
	}
	return nil
}
