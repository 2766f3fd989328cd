package catalog

import (
	"context"
	"fmt"
	"time"

	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

const (
	// A write carries a time from before it was sent, so it must not take long to arrive.
	writeTimeout = 5 * time.Second
	// After this, no write with an earlier time can still appear. It covers writeTimeout,
	// the lag of the index and the skew of clocks.
	settleTime = 10 * time.Second

	maxChanges      = 250
	maxChangesBytes = 512 << 10
)

var byChange = dynamo.Index{Name: "byChange", Partition: "pk", Sort: "changedKey"}

// Changes is a page of the catalogue in the order of last change, deleted products included.
// A change moves its product to the end, so whoever reads to the end has seen the whole catalogue.
type Changes struct {
	Entries []seckill.CatalogEntry `json:"entries"`
	// Settled is how many of the entries are so old that no other can still appear before them.
	Settled int `json:"settled"`
	// Resume is the cursor after those, from which a later reader misses nothing. It is "" if there are none.
	Resume string `json:"resume"`
	// Next is the cursor after this page, or "" if it is the last.
	Next string `json:"next"`
}

// Final tells the cache that the page will never need to be read again.
func (c Changes) Final() bool { return c.Next != "" && c.Next == c.Resume }

// Changes reads the page after a cursor. The start is "".
func (c *Catalog) Changes(ctx context.Context, after string) (Changes, error) {
	var page Changes
	settledBefore := dynamo.TimeKey(c.now().Add(-settleTime), "")
	var count, size int
	var last string
	for item, err := range c.table.Items(ctx, dynamo.Query{Index: byChange, Partitions: []string{partition}, After: after, PageSize: maxChanges + 1}) {
		if err != nil {
			return Changes{}, fmt.Errorf("read the catalogue's changes: %w", err)
		}
		if count == maxChanges || size >= maxChangesBytes {
			page.Next = last
			break
		}
		count++
		size += len(item.Text("doc"))
		last = item.Text(byChange.Sort)
		// An item that cannot be read must not hide those after it. The index function has logged it.
		entry, err := dynamo.Decode[seckill.CatalogEntry](item)
		if err == nil {
			page.Entries = append(page.Entries, entry)
		}
		if last < settledBefore {
			page.Settled, page.Resume = len(page.Entries), last
		}
	}
	return page, nil
}
