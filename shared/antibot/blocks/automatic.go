package blocks

import (
	"context"
	"errors"
	"slices"
	"time"

	"seckill/shared/antibot/blocklist"
	"seckill/shared/antibot/suspects"
	"seckill/shared/ledger"
	"seckill/shared/platform/telemetry"
	"seckill/shared/seckill"
)

// A block covers every sale, so one that nobody chose ends with its own sale, or after this.
const maxAutomaticTime = time.Hour

// BlockSuspects is reconcile's chore for the sales that have autoBlock. It repairs nothing.
func (k *Service) BlockSuspects(ctx context.Context, deadline time.Time) (repairs int, err error) {
	wanted := func(sale seckill.Sale) bool { return sale.AutoBlock && !sale.Deleted && k.now().Before(sale.EndsAt) }
	for sales, pageErr := range k.ledger.AllActiveSales(ctx, wanted) {
		err = errors.Join(err, pageErr)
		for _, sale := range sales {
			if err = errors.Join(err, k.blockSuspectsOf(ctx, sale, deadline)); k.now().After(deadline) {
				return 0, err
			}
		}
	}
	return 0, err
}

func (k *Service) blockSuspectsOf(ctx context.Context, sale seckill.Sale, deadline time.Time) error {
	entrants, err := k.watch.Entrants(ctx, sale.ID)
	if err != nil {
		return err
	}
	now := k.now()
	until := now.Add(min(sale.EndsAt.Sub(now), maxAutomaticTime))
	var blocks []seckill.Block
	for _, suspect := range suspects.Score(entrants) {
		draft := seckill.BlockDraft{Buyer: suspect.Buyer, CIDR: suspect.CIDR, Reason: suspect.Reasons[0].Detail, ExpiresAt: until}
		// The draft is refused if the sale has just ended.
		if block, err := seckill.NewBlock(draft, now); suspect.Strong && err == nil {
			block.SaleID = sale.ID
			blocks = append(blocks, block)
		}
	}
	for batch := range slices.Chunk(blocks, ledger.MaxBlocksPerChange) {
		change, err := k.ledger.AddAutomaticBlocks(ctx, batch, now)
		if errors.Is(err, seckill.ErrTooManyBlocks) {
			return nil
		}
		if err != nil {
			return err
		}
		if len(change.Blocks) > 0 {
			k.copyChange(ctx, change, blocklist.NewSet(change.Blocks))
			k.log.Info(ctx, "blocked suspects", telemetry.Count("AutomaticBlocks", len(change.Blocks)))
			// Only after progress, or a late run would never get past the suspects who are blocked already.
			if k.now().After(deadline) {
				return nil
			}
		}
	}
	return nil
}
