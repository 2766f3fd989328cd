// Package blocks changes the blocks in the ledger, which is the truth, and keeps Redis's copy up to it.
package blocks

import (
	"context"
	"time"

	"seckill/shared/antibot/blocklist"
	"seckill/shared/antibot/suspects"
	"seckill/shared/ledger"
	"seckill/shared/platform"
	"seckill/shared/platform/redisconn"
	"seckill/shared/platform/telemetry"
	"seckill/shared/seckill"
)

// Service is one instance's means to change blocks. Any number may run at once.
type Service struct {
	ledger *ledger.Ledger
	copy   blocklist.Copy
	watch  *suspects.Watch
	now    func() time.Time
	log    telemetry.Log
}

// New returns a keeper.
func New(host *platform.Host, l *ledger.Ledger) *Service {
	return &Service{
		ledger: l, copy: blocklist.NewCopy(redisconn.Open(host)), watch: suspects.New(host),
		now: host.Now, log: host.Log(),
	}
}

// Block adds a block, or replaces that of the same buyer or range.
func (k *Service) Block(ctx context.Context, draft seckill.BlockDraft) (seckill.Block, error) {
	block, err := seckill.NewBlock(draft, k.now())
	if err != nil {
		return block, err
	}
	change, err := k.ledger.PutBlock(ctx, block, k.now())
	k.copyChange(ctx, change, blocklist.NewSet(change.Blocks))
	return block, err
}

// Lift ends a block, or returns seckill.ErrNoBlock.
func (k *Service) Lift(ctx context.Context, id string) error {
	change, err := k.ledger.LiftBlock(ctx, id, k.now())
	k.copyChange(ctx, change, blocklist.Lifting(change.Blocks...))
	return err
}

// copyChange sends Redis only what has changed. If the copy does not take that, or the ledger
// reported no change (it may have made one and lost the reply), the two are compared in full.
func (k *Service) copyChange(ctx context.Context, change ledger.BlocksChange, set blocklist.Set) {
	if len(change.Blocks) > 0 {
		appended, err := k.copy.Append(ctx, change.From, change.To, set)
		if err != nil {
			k.log.Warn(ctx, "could not copy a change of the blocks to Redis", telemetry.Error(err))
		}
		if appended || err != nil {
			return
		}
	}
	k.Mend(ctx)
}

// Mend is Repair for callers with other work. It only logs a fault: the ledger has the blocks,
// and the next check of any sale tries again.
func (k *Service) Mend(ctx context.Context) {
	if _, err := k.Repair(ctx, time.Time{}); err != nil {
		k.log.Warn(ctx, "could not copy the blocks to Redis", telemetry.Error(err))
	}
}

// Repair is reconcile's chore. It costs one call to each store unless the copy differs from the ledger.
func (k *Service) Repair(ctx context.Context, _ time.Time) (repairs int, err error) {
	copied, err := k.copy.Version(ctx)
	if err != nil {
		return 0, err
	}
	version, err := k.ledger.BlocksVersion(ctx)
	if err != nil || version == copied {
		return 0, err
	}
	// The copy was read first, so it is ahead only if the ledger was restored or replaced.
	if version < copied {
		if err := k.ledger.RaiseBlocksVersion(ctx, copied); err != nil {
			return 0, err
		}
	}
	blocks, version, err := k.ledger.BlocksInForce(ctx, k.now())
	if err == nil {
		err = k.copy.Write(ctx, version, blocklist.NewSet(blocks))
	}
	// The first copy of a list that never had a block repairs nothing.
	if err != nil || version == 0 {
		return 0, err
	}
	return 1, nil
}
