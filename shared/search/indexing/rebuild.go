package indexing

import (
	"cmp"
	"context"
	"errors"
	"time"

	"seckill/shared/search"
	"seckill/shared/seckill"
)

// Reindexing is the state of a rebuild.
type Reindexing struct {
	Index      string `json:"index" doc:"The new index. Searches read the old one until the last call. Empty if the deployment has no OpenSearch."`
	Indexed    int    `json:"indexed" doc:"Products copied so far. One that is edited meanwhile counts again."`
	NextCursor string `json:"nextCursor,omitempty" doc:"Where to carry on. Absent once the new index is live."`
}

// rebuildCursor is where a rebuild stopped.
type rebuildCursor struct {
	Generation int    `json:"generation"`
	Indexed    int    `json:"indexed"`
	After      string `json:"after"`
}

// Rebuild fills a new index until the deadline, and once it is full makes it the live
// one. With no cursor it starts a rebuild, or takes up one that was left.
func (x *Indexer) Rebuild(ctx context.Context, cursor string, deadline time.Time) (Reindexing, error) {
	at, err := seckill.DecodeCursor[rebuildCursor](cursor)
	if err != nil || (cursor != "" && at.Generation < 1) {
		return Reindexing{}, seckill.ErrBadCursor
	}
	if x.engine == nil {
		return Reindexing{}, nil
	}
	built, err := x.build(ctx, at, deadline)
	state := Reindexing{Index: x.engine.Name(built.Generation), Indexed: built.Indexed}
	if built.After != "" {
		state.NextCursor = seckill.EncodeCursor(built.rebuildCursor)
	}
	return state, err
}

// buildResult is how far one call of build got. After is "" once it is done.
type buildResult struct {
	rebuildCursor
	copyCounts
}

// firstIndex asks for an index only if there is none. Its alias comes last, so that no search
// takes a part of the catalogue for the whole.
var firstIndex = rebuildCursor{Generation: 1}

func (x *Indexer) build(ctx context.Context, at rebuildCursor, deadline time.Time) (buildResult, error) {
	live, err := x.engine.Live(ctx)
	if err != nil || at.Generation > 0 && live.Generation >= at.Generation {
		return buildResult{rebuildCursor: rebuildCursor{Generation: live.Generation, Indexed: at.Indexed}}, err
	}
	next, err := x.engine.Prepare(ctx, live)
	if err != nil {
		return buildResult{}, err
	}
	if next.Generation != at.Generation {
		at = rebuildCursor{Generation: next.Generation}
	}
	fill := func(ctx context.Context, entries []seckill.CatalogEntry) ([]search.Outcome, error) {
		return x.engine.Fill(ctx, next, entries)
	}
	built := buildResult{rebuildCursor: at}
	built.After, err = x.catchUp(ctx, &next, cmp.Or(at.After, next.Progress.Checked), fill, deadline, &built.copyCounts)
	built.Indexed += built.products
	if err = errors.Join(err, x.engine.Save(ctx, next)); err != nil || built.After != "" {
		return built, err
	}
	if err := x.engine.Promote(ctx, next); err != nil {
		return built, err
	}
	// Until a moment ago the stream wrote to the old index. Repair finds whatever this pass misses.
	_, err = x.catchUp(ctx, &next, next.Progress.Checked, fill, deadline, &copyCounts{})
	return built, err
}
