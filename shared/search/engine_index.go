package search

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
)

// Index is one generation of the index. Searches use an alias, which a rebuild moves to the next
// generation. Generation 0 means that there is no index.
type Index struct {
	Generation int
	Progress   Progress
}

// Progress is how far an index has been compared with the catalogue's changes. It is stored in
// the index, so it is lost or restored together with the documents.
type Progress struct {
	// Checked is the cursor up to which every change is in the index.
	Checked string `json:"checked"`
	// Swept is the cursor of a slow pass over the whole catalogue, which starts again at the end.
	Swept string `json:"swept"`
}

// NoIndex reports whether a call failed because there is no live index.
func NoIndex(err error) bool { return refusedWith(err, "index_not_found_exception") }

// Name returns the name of an index.
func (e *Engine) Name(generation int) string { return e.alias + "-" + strconv.Itoa(generation) }

// Live returns the index that searches read.
func (e *Engine) Live(ctx context.Context) (Index, error) {
	index, err := e.describe(ctx, e.alias)
	if NoIndex(err) {
		return Index{}, nil
	}
	return index, err
}

// Prepare returns the index that is to follow the live one, and creates it unless a rebuild has.
func (e *Engine) Prepare(ctx context.Context, live Index) (Index, error) {
	name := e.Name(live.Generation + 1)
	// An explicit interval also keeps an index that nobody searches from falling behind.
	settings := object{"number_of_shards": 1, "auto_expand_replicas": "0-1", "refresh_interval": "1s"}
	err := e.call(ctx, http.MethodPut, "/"+name, nil, object{"settings": settings, "mappings": mappings})
	if err != nil && !refusedWith(err, "resource_already_exists_exception") {
		return Index{}, err
	}
	return e.describe(ctx, name)
}

// Save stores an index's progress.
func (e *Engine) Save(ctx context.Context, index Index) error {
	return e.call(ctx, http.MethodPut, "/"+e.Name(index.Generation)+"/_mapping", nil, object{"_meta": index.Progress})
}

// Promote makes a prepared index the live one and deletes the one before it, in one step.
func (e *Engine) Promote(ctx context.Context, index Index) error {
	name := e.Name(index.Generation)
	if err := e.call(ctx, http.MethodPost, "/"+name+"/_refresh", nil); err != nil {
		return err
	}
	// An alias has one write index, so a rebuild that is far behind cannot add a second.
	actions := []object{{"add": object{"index": name, "alias": e.alias, "is_write_index": true}}}
	if index.Generation > 1 {
		actions = append(actions, object{"remove_index": object{"index": e.Name(index.Generation - 1)}})
	}
	err := e.call(ctx, http.MethodPost, "/_aliases", nil, object{"actions": actions})
	if err != nil {
		live, liveErr := e.Live(ctx)
		if liveErr == nil && live.Generation >= index.Generation {
			return nil // Another rebuild was first.
		}
	}
	return err
}

// RemoveOutdated deletes the indexes that earlier releases searched.
func (e *Engine) RemoveOutdated(ctx context.Context) error {
	for _, alias := range e.outdated {
		var indexes map[string]struct{}
		err := e.call(ctx, http.MethodGet, "/"+alias+"/_alias", &indexes)
		for name := range indexes {
			err = errors.Join(err, e.call(ctx, http.MethodPost, "/_aliases", nil, object{"actions": []object{{"remove_index": object{"index": name}}}}))
		}
		if err != nil && !NoIndex(err) {
			return fmt.Errorf("remove the outdated index %s: %w", alias, err)
		}
	}
	return nil
}

func (e *Engine) describe(ctx context.Context, name string) (index Index, err error) {
	var reply map[string]struct {
		Mappings struct {
			Meta Progress `json:"_meta"`
		}
	}
	if err := e.call(ctx, http.MethodGet, "/"+name+"/_mapping", &reply); err != nil {
		return index, err
	}
	for found, described := range reply {
		index.Progress = described.Mappings.Meta
		index.Generation, err = strconv.Atoi(strings.TrimPrefix(found, e.alias+"-"))
	}
	if err != nil || len(reply) != 1 {
		return Index{}, fmt.Errorf("%s in OpenSearch is not as Seckill made it; delete it", name)
	}
	return index, nil
}
