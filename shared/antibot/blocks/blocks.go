// Package blocks adds and lifts blocks, for an admin or automatically. It stores them in DynamoDB,
// and keeps up to date the copy in Redis that package blocklist reads.
package blocks

import (
	"context"
	"fmt"
	"time"

	"seckill/shared/antibot/blocklist"
	"seckill/shared/antibot/suspects"
	"seckill/shared/ledger"
	"seckill/shared/platform"
	"seckill/shared/platform/redisconn"
	"seckill/shared/platform/telemetry"
	"seckill/shared/seckill"
)

// Service changes blocks in both stores. Any number of instances may do so at once.
type Service struct {
	store  *Store
	copy   blocklist.Copy
	ledger *ledger.Ledger
	watch  *suspects.Watch
	now    func() time.Time
	log    telemetry.Log
}

// New returns the service. It uses the ledger only to find the sales that have autoBlock.
func New(host *platform.Host, l *ledger.Ledger) *Service {
	return &Service{
		store: NewStore(host), copy: blocklist.NewCopy(redisconn.Open(host)), ledger: l, watch: suspects.New(host),
		now: host.Now, log: host.Log(),
	}
}

// List returns a page of the blocks in force, by id.
func (s *Service) List(ctx context.Context, request seckill.PageRequest) (seckill.Page[blocklist.Block], error) {
	return s.store.List(ctx, request, s.now())
}

// InForce returns all the blocks in force, as DynamoDB has them.
func (s *Service) InForce(ctx context.Context) (blocklist.Set, error) {
	blocks, _, err := s.store.InForce(ctx, s.now())
	return blocklist.NewSet(blocks), err
}

// Block adds a block, or replaces the block of the same buyer or range.
func (s *Service) Block(ctx context.Context, draft blocklist.BlockDraft) (blocklist.Block, error) {
	block, err := blocklist.NewBlock(draft, s.now())
	if err != nil {
		return block, err
	}
	change, err := s.store.Put(ctx, block, s.now())
	s.copyChange(ctx, change, blocklist.NewSet(change.Blocks))
	return block, err
}

// Lift ends a block, or returns blocklist.ErrNoBlock.
func (s *Service) Lift(ctx context.Context, id string) error {
	change, err := s.store.Lift(ctx, id, s.now())
	s.copyChange(ctx, change, blocklist.Lifting(change.Blocks...))
	return err
}

// copyChange sends Redis only what has changed. It falls back to a repair if the copy refuses that,
// and also if the store reported no change: a commit may have succeeded although its reply was lost.
func (s *Service) copyChange(ctx context.Context, change Change, set blocklist.Set) {
	if len(change.Blocks) == 0 {
		s.TryRepair(ctx)
		return
	}
	appended, err := s.copy.Append(ctx, change.From, change.To, set)
	if err != nil {
		s.log.Warn(ctx, "could not copy a change of the blocks to Redis", telemetry.Error(err))
	} else if !appended {
		s.TryRepair(ctx)
	}
}

// TryRepair calls Repair and only logs a failure, for callers whose own work must go on.
// The blocks are safe in DynamoDB, and the next check of any sale tries again.
func (s *Service) TryRepair(ctx context.Context) {
	if _, err := s.Repair(ctx, time.Time{}); err != nil {
		s.log.Warn(ctx, "could not copy the blocks to Redis", telemetry.Error(err))
	}
}

// Repair rewrites the copy in Redis if its version differs from the stored one. It is a task of
// reconcile. When the versions agree it costs one call to each store.
func (s *Service) Repair(ctx context.Context, _ time.Time) (repairs int, err error) {
	copied, err := s.copy.Version(ctx)
	if err != nil {
		return 0, err
	}
	stored, err := s.store.version(ctx)
	if err != nil || stored == copied {
		return 0, err
	}
	// The copy was read first, so it is ahead only if the table was restored or replaced.
	if stored < copied {
		if err := s.store.raiseVersion(ctx, copied); err != nil {
			return 0, err
		}
	}
	blocks, version, err := s.store.InForce(ctx, s.now())
	if err != nil {
		return 0, err
	}
	if err := s.copy.Write(ctx, version, blocklist.NewSet(blocks)); err != nil {
		return 0, fmt.Errorf("copy version %d of the blocks to Redis: %w", version, err)
	}
	// Copying a list that never had a block does not count as a repair.
	if version == 0 {
		return 0, nil
	}
	return 1, nil
}
