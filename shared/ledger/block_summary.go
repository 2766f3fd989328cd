package ledger

import (
	"context"
	"time"

	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

// neverExpires is later than any expiry, and small enough for every reader of numbers to hold exactly.
const neverExpires = 1 << 50

var blocksSummaryKey = dynamo.SingleKey("blocksVersion")

// blocksSummary lets a change keep the limit on blocks without reading the list.
// Its times are in Unix milliseconds.
type blocksSummary struct {
	// version rises with every change to the blocks. It is 0 before the first.
	version int64
	// count is the number of blocks in force. Nothing is written when a block expires, so from
	// firstExpiry on it may be too high. It is never too low.
	count       int
	firstExpiry int64
	// countedAt is when the list was last counted, or 0 if never: earlier releases kept only the version.
	countedAt int64
}

// needsRecount reports whether the count is unknown, or is above most and may be too high.
func (s blocksSummary) needsRecount(most int, now time.Time) bool {
	return s.countedAt == 0 || (s.count > most && now.UnixMilli() >= s.firstExpiry)
}

func (s *blocksSummary) add(block seckill.Block) {
	s.count++
	if !block.ExpiresAt.IsZero() {
		s.firstExpiry = min(s.firstExpiry, block.ExpiresAt.UnixMilli())
	}
}

// remove takes a block off the count if it is surely in it. The last count may have been made by
// an instance whose clock is ahead of ours.
func (s *blocksSummary) remove(block storedBlock, now time.Time) {
	if block.inForce(now) && block.inForce(time.UnixMilli(s.countedAt)) {
		s.count--
	}
}

// BlocksVersion rises with every change to the blocks. It is 0 before the first.
func (l *Ledger) BlocksVersion(ctx context.Context) (int64, error) {
	summary, err := l.readBlocksSummary(ctx)
	return summary.version, err
}

// RaiseBlocksVersion moves the version past that of a copy which the ledger has fallen behind.
func (l *Ledger) RaiseBlocksVersion(ctx context.Context, past int64) error {
	return l.table.Retry(ctx, func() error {
		summary, err := l.readBlocksSummary(ctx)
		if err != nil || summary.version > past {
			return err
		}
		// A backup is no snapshot across items, so a restored count is not trusted.
		return l.table.Commit(ctx, l.putBlocksSummary(blocksSummary{version: summary.version}, past+1))
	})
}

func (l *Ledger) recountBlocks(ctx context.Context, old blocksSummary, now time.Time) (blocksSummary, error) {
	blocks, err := l.readBlocksInForce(ctx, now)
	summary := blocksSummary{version: old.version, firstExpiry: neverExpires, countedAt: now.UnixMilli()}
	for _, block := range blocks {
		summary.add(block)
	}
	return summary, err
}

func (l *Ledger) readBlocksSummary(ctx context.Context) (blocksSummary, error) {
	item, err := l.table.Get(ctx, blocksSummaryKey)
	return blocksSummary{
		version: item.Number("version"), count: int(item.Number("inForce")),
		firstExpiry: item.Number("firstExpiry"), countedAt: item.Number("countedAt"),
	}, err
}

func (l *Ledger) putBlocksSummary(summary blocksSummary, nextVersion int64) dynamo.Write {
	item := dynamo.NewItem(blocksSummaryKey)
	item["version"], item["inForce"] = dynamo.Number(nextVersion), dynamo.Number(int64(summary.count))
	item["firstExpiry"], item["countedAt"] = dynamo.Number(summary.firstExpiry), dynamo.Number(summary.countedAt)
	// The version: two changes at once cannot pass the limit, or share a version.
	return l.table.Put(item, dynamo.AtVersion(summary.version))
}
