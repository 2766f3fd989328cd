package blocks

import (
	"context"
	"fmt"
	"math"
	"time"

	"seckill/shared/antibot/blocklist"
	"seckill/shared/platform"
	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

const (
	partition     = "blocks"
	blocksPerRead = 1000
	maxIDBytes    = 100
	// maxPerChange leaves one of a transaction's 100 actions for the summary.
	maxPerChange = 99
	// A lifted block is kept for this long, so that autoBlock does not undo the admin's decision.
	liftedLifetime = 24 * time.Hour
)

// Store keeps the blocks in DynamoDB: an item for each, and a summary that commits with every change.
type Store struct{ table *dynamo.Table }

// NewStore returns the store in the ledger's table.
func NewStore(host *platform.Host) *Store { return &Store{table: dynamo.LedgerTable(host)} }

// Change is one committed change to the blocks. If Blocks is empty, nothing has changed.
type Change struct {
	// From and To are the versions before and after it.
	From, To int64
	Blocks   []blocklist.Block
}

type storedBlock struct {
	blocklist.Block
	LiftedAt time.Time `json:"liftedAt,omitzero"`
}

func (b storedBlock) inForce(now time.Time) bool { return b.LiftedAt.IsZero() && b.InForce(now) }

// InForce returns all the blocks in force, and a version. The blocks include every change up to
// that version, and perhaps later ones.
func (s *Store) InForce(ctx context.Context, now time.Time) ([]blocklist.Block, int64, error) {
	version, err := s.version(ctx)
	if err != nil || version == 0 {
		return nil, 0, err
	}
	blocks, err := s.readInForce(ctx, now)
	return blocks, version, err
}

// List returns a page of the blocks in force, by id.
func (s *Store) List(ctx context.Context, request seckill.PageRequest, now time.Time) (seckill.Page[blocklist.Block], error) {
	query := dynamo.Query{Index: dynamo.Primary, Partitions: []string{partition}}
	stored, err := dynamo.Page(ctx, s.table, query, request, dynamo.Decode[storedBlock], func(b storedBlock) bool { return b.inForce(now) })
	if err != nil {
		return seckill.Page[blocklist.Block]{}, fmt.Errorf("list blocks: %w", err)
	}
	page := seckill.Page[blocklist.Block]{Items: make([]blocklist.Block, len(stored.Items)), NextCursor: stored.NextCursor}
	for i, block := range stored.Items {
		page.Items[i] = block.Block
	}
	return page, nil
}

// Put adds a block, or replaces the block of the same buyer or range.
func (s *Store) Put(ctx context.Context, block blocklist.Block, now time.Time) (Change, error) {
	return s.update(ctx, []string{block.ID}, blocklist.MaxBlocks, now, func(stored map[string]storedBlock, room int) ([]storedBlock, error) {
		old, found := stored[block.ID]
		replaces := found && old.inForce(now)
		if room == 0 && !replaces {
			return nil, blocklist.ErrTooManyBlocks
		}
		return []storedBlock{{Block: block}}, nil
	})
}

// AddAutomatic takes up to maxPerChange blocks and adds as many as there is room for, in order.
// It skips a buyer or range that is blocked already, or whose block an admin has recently lifted.
// If there is no room at all it returns blocklist.ErrTooManyBlocks.
func (s *Store) AddAutomatic(ctx context.Context, blocks []blocklist.Block, now time.Time) (Change, error) {
	ids := make([]string, len(blocks))
	for i, block := range blocks {
		ids[i] = block.ID
	}
	return s.update(ctx, ids, blocklist.MaxAutomaticBlocks, now, func(stored map[string]storedBlock, room int) ([]storedBlock, error) {
		if room == 0 {
			return nil, blocklist.ErrTooManyBlocks
		}
		var added []storedBlock
		for _, block := range blocks {
			old, found := stored[block.ID]
			skip := found && (old.inForce(now) || now.Sub(old.LiftedAt) < liftedLifetime)
			if !skip && len(added) < room {
				added = append(added, storedBlock{Block: block})
			}
		}
		return added, nil
	})
}

// Lift ends a block, or returns blocklist.ErrNoBlock.
func (s *Store) Lift(ctx context.Context, id string, now time.Time) (Change, error) {
	// DynamoDB refuses a key that is empty or very long.
	if id == "" || len(id) > maxIDBytes {
		return Change{}, blocklist.ErrNoBlock
	}
	return s.update(ctx, []string{id}, math.MaxInt, now, func(stored map[string]storedBlock, _ int) ([]storedBlock, error) {
		block, found := stored[id]
		if !found || !block.inForce(now) {
			return nil, blocklist.ErrNoBlock
		}
		block.LiftedAt = seckill.Instant(now)
		return []storedBlock{block}, nil
	})
}

// planner returns the blocks to write, given those that are stored and how many more fit below the limit.
type planner func(stored map[string]storedBlock, room int) ([]storedBlock, error)

// update reads the blocks with these ids and commits what plan returns. If another change commits
// first, it starts again.
func (s *Store) update(ctx context.Context, ids []string, limit int, now time.Time, plan planner) (Change, error) {
	var change Change
	err := s.table.Retry(ctx, func() error {
		// The summary is read first, so that the condition on its version also protects the reads that follow.
		summary, err := s.readSummary(ctx)
		if err != nil {
			return err
		}
		if summary.needsRecount(limit-len(ids), now) {
			summary, err = s.recount(ctx, summary.version, now)
			if err != nil {
				return err
			}
		}
		stored, err := s.read(ctx, ids)
		if err != nil {
			return err
		}
		changed, err := plan(stored, max(0, limit-summary.count))
		if err != nil || len(changed) == 0 {
			return err
		}
		change, err = s.commit(ctx, summary, stored, changed, now)
		return err
	})
	return change, err
}

// commit writes the changed blocks over the stored ones, together with the summary that results.
func (s *Store) commit(ctx context.Context, summary summary, stored map[string]storedBlock, changed []storedBlock, now time.Time) (Change, error) {
	// Versions follow the clock, so that a table restored from a backup does not use one twice.
	change := Change{From: summary.version, To: max(summary.version+1, now.UnixMilli())}
	var writes []dynamo.Write
	for _, block := range changed {
		if old, found := stored[block.ID]; found {
			summary.remove(old, now)
		}
		if block.LiftedAt.IsZero() {
			summary.add(block.Block)
		}
		writes = append(writes, s.putBlock(block))
		change.Blocks = append(change.Blocks, block.Block)
	}
	writes = append(writes, s.putBlocksSummary(summary, change.To))
	if err := s.table.Commit(ctx, writes...); err != nil {
		return Change{}, fmt.Errorf("write version %d of the blocks: %w", change.To, err)
	}
	return change, nil
}

func blockKey(id string) dynamo.Key { return dynamo.Key{Partition: partition, Sort: id} }

func (s *Store) read(ctx context.Context, ids []string) (map[string]storedBlock, error) {
	keys := make([]dynamo.Key, len(ids))
	for i, id := range ids {
		keys[i] = blockKey(id)
	}
	items, err := s.table.GetAll(ctx, keys)
	if err != nil {
		return nil, fmt.Errorf("load %d blocks: %w", len(ids), err)
	}
	stored := map[string]storedBlock{}
	for key, item := range items {
		stored[key.Sort], err = dynamo.Decode[storedBlock](item)
		if err != nil {
			return nil, err
		}
	}
	return stored, nil
}

// readInForce reads the whole list.
func (s *Store) readInForce(ctx context.Context, now time.Time) ([]blocklist.Block, error) {
	var blocks []blocklist.Block
	query := dynamo.Query{Index: dynamo.Primary, Partitions: []string{partition}, PageSize: blocksPerRead}
	for block, err := range dynamo.Decoded(ctx, s.table, query, dynamo.Decode[storedBlock]) {
		if err != nil {
			return nil, fmt.Errorf("load all blocks: %w", err)
		}
		if block.inForce(now) {
			blocks = append(blocks, block.Block)
		}
	}
	return blocks, nil
}

func (s *Store) putBlock(block storedBlock) dynamo.Write {
	item := dynamo.Document(blockKey(block.ID), block)
	if !block.LiftedAt.IsZero() {
		item["discardAt"] = dynamo.Number(block.LiftedAt.Add(liftedLifetime).Unix())
	} else if !block.ExpiresAt.IsZero() {
		item["discardAt"] = dynamo.Number(block.ExpiresAt.Unix() + 1)
	}
	return s.table.Put(item, dynamo.Expression{})
}
