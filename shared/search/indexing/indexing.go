// Package indexing keeps OpenSearch equal to the catalogue. Every write carries the product's
// version, so the stream, repair and rebuilds may run in any order, and at once.
package indexing

import (
	"cmp"
	"context"
	"errors"
	"time"

	"seckill/shared/catalog"
	"seckill/shared/platform"
	"seckill/shared/platform/telemetry"
	"seckill/shared/search"
	"seckill/shared/seckill"
)

// Indexer writes the catalogue to OpenSearch.
type Indexer struct {
	catalog *catalog.Catalog
	// engine is nil if the deployment has no OpenSearch, and then there is nothing to do.
	engine *search.Engine
	now    func() time.Time
	log    telemetry.Log
}

// New returns an indexer.
func New(host *platform.Host, products *catalog.Catalog) *Indexer {
	return &Indexer{catalog: products, engine: search.NewEngine(host), now: host.Now, log: host.Log()}
}

// Apply writes changes to the index. The first done of them need not be sent again.
// If there is no index it builds one until the deadline.
func (x *Indexer) Apply(ctx context.Context, entries []seckill.CatalogEntry, deadline time.Time) (done int, err error) {
	if x.engine == nil {
		return len(entries), nil
	}
	outcomes, err := x.engine.Put(ctx, entries)
	if search.NoIndex(err) || len(outcomes) > 0 && search.NoIndex(outcomes[0].Err) {
		if _, err := x.build(ctx, firstIndex, deadline); err != nil {
			return 0, err
		}
		outcomes, err = x.engine.Put(ctx, entries)
	}
	done, failure := x.accepted(ctx, outcomes)
	return done, cmp.Or(err, failure)
}

// accepted counts the outcomes before the first that is worth another try. A rejected product
// is only logged, so that it does not hold up the rest.
func (x *Indexer) accepted(ctx context.Context, outcomes []search.Outcome) (int, error) {
	for i, outcome := range outcomes {
		if errors.Is(outcome.Err, search.ErrRejected) {
			x.log.Warn(ctx, "a product cannot be indexed", telemetry.Error(outcome.Err), telemetry.Count("IndexRecordsDropped", 1))
		} else if outcome.Err != nil {
			return i, outcome.Err
		}
	}
	return len(outcomes), nil
}

// writer sends entries to an index.
type writer func(context.Context, []seckill.CatalogEntry) ([]search.Outcome, error)

// copyCounts counts what was copied.
type copyCounts struct {
	// products leaves out deleted ones.
	products int
	// missed is the entries that the index lacked, though the stream has had time to bring them.
	missed int
}

// copyPage writes the page of changes after a cursor.
func (x *Indexer) copyPage(ctx context.Context, after string, write writer, copied *copyCounts) (catalog.Changes, error) {
	page, err := x.catalog.Changes(ctx, after)
	if err != nil {
		return page, err
	}
	outcomes, err := write(ctx, page.Entries)
	for i, outcome := range outcomes {
		if outcome.Written && i < page.Settled {
			copied.missed++
		}
		if !page.Entries[i].Deleted {
			copied.products++
		}
	}
	_, failure := x.accepted(ctx, outcomes)
	return page, cmp.Or(err, failure)
}

// catchUp copies the changes after a cursor, at least one page of them, and moves the index's
// Checked past those that have settled. It returns where the deadline stopped it, or "" at the end.
func (x *Indexer) catchUp(ctx context.Context, index *search.Index, after string, write writer, deadline time.Time, copied *copyCounts) (string, error) {
	for {
		page, err := x.copyPage(ctx, after, write, copied)
		if err != nil {
			return after, err
		}
		if after == index.Progress.Checked {
			index.Progress.Checked = cmp.Or(page.Resume, after)
		}
		after = page.Next
		if after == "" || x.now().After(deadline) {
			return after, nil
		}
	}
}
