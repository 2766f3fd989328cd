package ledger

import (
	"context"
	"math"
	"time"

	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

const (
	allBlocks        = "blocks"
	blocksPerRead    = 1000
	maxBlockIDBytes  = 100
	liftedBlockStays = 24 * time.Hour
)

// MaxBlocksPerChange leaves one of a transaction's 100 actions for the summary.
const MaxBlocksPerChange = 99

// storedBlock stays for a day after an admin has lifted it, so that it is not put back automatically.
type storedBlock struct {
	seckill.Block
	LiftedAt time.Time `json:"liftedAt,omitzero"`
}

func (b storedBlock) inForce(now time.Time) bool { return b.LiftedAt.IsZero() && b.InForce(now) }

// BlocksChange is one committed change to the blocks. With no Blocks, nothing has changed.
type BlocksChange struct {
	// From and To are the versions before and after it.
	From, To int64
	Blocks   []seckill.Block
}

// BlocksInForce returns the blocks, with every change up to the version and perhaps later ones.
func (l *Ledger) BlocksInForce(ctx context.Context, now time.Time) ([]seckill.Block, int64, error) {
	version, err := l.BlocksVersion(ctx)
	if err != nil || version == 0 {
		return nil, 0, err
	}
	blocks, err := l.readBlocksInForce(ctx, now)
	return blocks, version, err
}

// Blocks lists the blocks in force, by id.
func (l *Ledger) Blocks(ctx context.Context, request seckill.PageRequest, now time.Time) (seckill.Page[seckill.Block], error) {
	query := dynamo.Query{Index: dynamo.Primary, Partitions: []string{allBlocks}}
	stored, err := dynamo.Page(ctx, l.table, query, request, dynamo.Decode[storedBlock], func(b storedBlock) bool { return b.inForce(now) })
	page := seckill.Page[seckill.Block]{Items: make([]seckill.Block, len(stored.Items)), NextCursor: stored.NextCursor}
	for i, block := range stored.Items {
		page.Items[i] = block.Block
	}
	return page, err
}

// PutBlock adds a block, or replaces that of the same buyer or range.
func (l *Ledger) PutBlock(ctx context.Context, block seckill.Block, now time.Time) (BlocksChange, error) {
	return l.changeBlocks(ctx, []string{block.ID}, seckill.MaxBlocks, now, func(stored map[string]storedBlock, room int) ([]storedBlock, error) {
		old, found := stored[block.ID]
		if room == 0 && (!found || !old.inForce(now)) {
			return nil, seckill.ErrTooManyBlocks
		}
		return []storedBlock{{Block: block}}, nil
	})
}

// AddAutomaticBlocks adds the first of these, at most MaxBlocksPerChange, that there is room for. With no
// room it returns seckill.ErrTooManyBlocks. It leaves alone a block that is in force, and one that
// an admin has lately lifted.
func (l *Ledger) AddAutomaticBlocks(ctx context.Context, blocks []seckill.Block, now time.Time) (BlocksChange, error) {
	ids := make([]string, len(blocks))
	for i, block := range blocks {
		ids[i] = block.ID
	}
	return l.changeBlocks(ctx, ids, seckill.MaxAutomaticBlocks, now, func(stored map[string]storedBlock, room int) ([]storedBlock, error) {
		if room == 0 {
			return nil, seckill.ErrTooManyBlocks
		}
		var added []storedBlock
		for _, block := range blocks {
			old, found := stored[block.ID]
			settled := found && (old.inForce(now) || now.Sub(old.LiftedAt) < liftedBlockStays)
			if !settled && len(added) < room {
				added = append(added, storedBlock{Block: block})
			}
		}
		return added, nil
	})
}

// LiftBlock ends a block, or returns seckill.ErrNoBlock.
func (l *Ledger) LiftBlock(ctx context.Context, id string, now time.Time) (BlocksChange, error) {
	// DynamoDB refuses a key that is empty or very long.
	if id == "" || len(id) > maxBlockIDBytes {
		return BlocksChange{}, seckill.ErrNoBlock
	}
	return l.changeBlocks(ctx, []string{id}, math.MaxInt, now, func(stored map[string]storedBlock, _ int) ([]storedBlock, error) {
		block, found := stored[id]
		if !found || !block.inForce(now) {
			return nil, seckill.ErrNoBlock
		}
		block.LiftedAt = seckill.Instant(now)
		return []storedBlock{block}, nil
	})
}

// changeBlocks commits what plan makes of the stored blocks with these ids. room is how many more
// blocks fit below the limit.
func (l *Ledger) changeBlocks(ctx context.Context, ids []string, limit int, now time.Time, plan func(stored map[string]storedBlock, room int) ([]storedBlock, error)) (BlocksChange, error) {
	var change BlocksChange
	err := l.table.Retry(ctx, func() error {
		// The summary is read first, so that its version also covers the blocks that are read next.
		summary, err := l.readBlocksSummary(ctx)
		if err != nil {
			return err
		}
		if summary.needsRecount(limit-len(ids), now) {
			if summary, err = l.recountBlocks(ctx, summary, now); err != nil {
				return err
			}
		}
		stored, err := l.readBlocks(ctx, ids)
		if err != nil {
			return err
		}
		changed, err := plan(stored, max(0, limit-summary.count))
		if err != nil || len(changed) == 0 {
			return err
		}
		// Versions follow the clock, so that a ledger restored from a backup repeats none.
		planned := BlocksChange{From: summary.version, To: max(summary.version+1, now.UnixMilli())}
		var writes []dynamo.Write
		for _, block := range changed {
			old, found := stored[block.ID]
			if found {
				summary.remove(old, now)
			}
			if block.LiftedAt.IsZero() {
				summary.add(block.Block)
			}
			writes, planned.Blocks = append(writes, l.putBlock(block)), append(planned.Blocks, block.Block)
		}
		if err := l.table.Commit(ctx, append(writes, l.putBlocksSummary(summary, planned.To))...); err != nil {
			return err
		}
		change = planned
		return nil
	})
	return change, err
}

func blockKey(id string) dynamo.Key { return dynamo.Key{Partition: allBlocks, Sort: id} }

func (l *Ledger) readBlocks(ctx context.Context, ids []string) (map[string]storedBlock, error) {
	keys := make([]dynamo.Key, len(ids))
	for i, id := range ids {
		keys[i] = blockKey(id)
	}
	items, err := l.table.GetAll(ctx, keys)
	if err != nil {
		return nil, err
	}
	stored := map[string]storedBlock{}
	for key, item := range items {
		if stored[key.Sort], err = dynamo.Decode[storedBlock](item); err != nil {
			return nil, err
		}
	}
	return stored, nil
}

// readBlocksInForce reads the whole list.
func (l *Ledger) readBlocksInForce(ctx context.Context, now time.Time) ([]seckill.Block, error) {
	var blocks []seckill.Block
	for item, err := range l.table.Items(ctx, dynamo.Query{Index: dynamo.Primary, Partitions: []string{allBlocks}, PageSize: blocksPerRead}) {
		if err != nil {
			return nil, err
		}
		block, err := dynamo.Decode[storedBlock](item)
		if err != nil {
			return nil, err
		}
		if block.inForce(now) {
			blocks = append(blocks, block.Block)
		}
	}
	return blocks, nil
}

func (l *Ledger) putBlock(block storedBlock) dynamo.Write {
	item := dynamo.Document(blockKey(block.ID), block)
	if !block.LiftedAt.IsZero() {
		item["discardAt"] = dynamo.Number(block.LiftedAt.Add(liftedBlockStays).Unix())
	} else if !block.ExpiresAt.IsZero() {
		item["discardAt"] = dynamo.Number(block.ExpiresAt.Unix() + 1)
	}
	return l.table.Put(item, dynamo.Expression{})
}
