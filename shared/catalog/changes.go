package catalog

import (
	"context"
	"time"

	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

const (
	// A write is dated before it is sent, so it must not be on its way for long.
	writeTimeout = 5 * time.Second
	// Covers writeTimeout, the lag of the index and the skew of clocks.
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
	// Resume is the place after those, from which a later reader misses nothing. It is "" if there are none.
	Resume string `json:"resume"`
	// Next is the place after this page, or "" if it is the last.
	Next string `json:"next"`
}

// Final reports whether the page will never need to be read again.
func (c Changes) Final() bool { return c.Next != "" && c.Next == c.Resume }

// Changes reads the page after a place. The start is "".
func (c *Catalog) Changes(ctx context.Context, after string) (Changes, error) {
	var page Changes
	settledBefore := dynamo.TimeKey(c.now().Add(-settleTime), "")
	count, size, last := 0, 0, ""
	for item, err := range c.table.Items(ctx, dynamo.Query{Index: byChange, Partitions: []string{partition}, After: after, PageSize: maxChanges + 1}) {
		if err != nil {
			return Changes{}, err
		}
		if count == maxChanges || size >= maxChangesBytes {
			page.Next = last
			break
		}
		count, size, last = count+1, size+len(item.Text("doc")), item.Text(byChange.Sort)
		// An item that cannot be read must not hide those after it. The index function has logged it.
		if entry, err := dynamo.Decode[seckill.CatalogEntry](item); err == nil {
			page.Entries = append(page.Entries, entry)
		}
		if last < settledBefore {
			page.Settled, page.Resume = len(page.Entries), last
		}
	}
	return page, nil
}
