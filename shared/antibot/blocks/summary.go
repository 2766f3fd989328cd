package blocks

import (
	"context"
	"fmt"
	"time"

	"seckill/shared/antibot/blocklist"
	"seckill/shared/platform/dynamo"
)

// neverExpires is later than any expiry, and small enough for a float64 to hold exactly.
const neverExpires = 1 << 50

var summaryKey = dynamo.SingleKey("blocksVersion")

// summary lets a change enforce the limit on blocks without reading the whole list.
// Its times are in Unix milliseconds.
type summary struct {
	// version rises with every change to the blocks. It is 0 before the first.
	version int64
	// count is the number of blocks in force. Nothing is written when a block expires, so from
	// firstExpiry on it may be too high. It is never too low.
	count       int
	firstExpiry int64
	// countedAt is when the list was last counted, or 0 if never: earlier releases kept only the version.
	countedAt int64
}

// needsRecount reports whether the count is unknown, or is above most and may include expired blocks.
func (s summary) needsRecount(most int, now time.Time) bool {
	return s.countedAt == 0 || (s.count > most && now.UnixMilli() >= s.firstExpiry)
}

func (s *summary) add(block blocklist.Block) {
	s.count++
	if !block.ExpiresAt.IsZero() {
		s.firstExpiry = min(s.firstExpiry, block.ExpiresAt.UnixMilli())
	}
}

// remove lowers the count only if it surely includes the block. The last count may have been made
// by an instance whose clock is ahead of ours, and for which the block had already expired.
func (s *summary) remove(block storedBlock, now time.Time) {
	if block.inForce(now) && block.inForce(time.UnixMilli(s.countedAt)) {
		s.count--
	}
}

func (s *Store) version(ctx context.Context) (int64, error) {
	summary, err := s.readSummary(ctx)
	return summary.version, err
}

// raiseVersion makes the version higher than past. After the table is restored from a backup,
// that lets the stored blocks replace a copy in Redis that has a later version.
func (s *Store) raiseVersion(ctx context.Context, past int64) error {
	err := s.table.Retry(ctx, func() error {
		version, err := s.version(ctx)
		if err != nil || version > past {
			return err
		}
		// Drop the count. A backup does not read all items at one moment, so it may not match the blocks.
		return s.table.Commit(ctx, s.putBlocksSummary(summary{version: version}, past+1))
	})
	if err != nil {
		return fmt.Errorf("raise the version of the blocks past %d: %w", past, err)
	}
	return nil
}

func (s *Store) recount(ctx context.Context, version int64, now time.Time) (summary, error) {
	blocks, err := s.readInForce(ctx, now)
	counted := summary{version: version, firstExpiry: neverExpires, countedAt: now.UnixMilli()}
	for _, block := range blocks {
		counted.add(block)
	}
	return counted, err
}

func (s *Store) readSummary(ctx context.Context) (summary, error) {
	item, err := s.table.Get(ctx, summaryKey)
	if err != nil {
		return summary{}, fmt.Errorf("load the summary of the blocks: %w", err)
	}
	return summary{
		version: item.Number("version"), count: int(item.Number("inForce")),
		firstExpiry: item.Number("firstExpiry"), countedAt: item.Number("countedAt"),
	}, nil
}

func (s *Store) putBlocksSummary(summary summary, nextVersion int64) dynamo.Write {
	item := dynamo.NewItem(summaryKey)
	item["version"] = dynamo.Number(nextVersion)
	item["inForce"] = dynamo.Number(int64(summary.count))
	item["firstExpiry"] = dynamo.Number(summary.firstExpiry)
	item["countedAt"] = dynamo.Number(summary.countedAt)
	// The condition stops two simultaneous changes from exceeding the limit or sharing a version.
	return s.table.Put(item, dynamo.AtVersion(summary.version))
}
