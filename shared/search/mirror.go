package search

import (
	"context"
	"fmt"
	"time"

	"seckill/shared/catalog"
	"seckill/shared/platform/cache"
)

const (
	maxMirrorBytes = 128 << 20
	updateEvery    = 500 * time.Millisecond
	// DynamoDB sets no bound on the lag of an index, so a change may appear behind the cursor.
	// Reading everything again this often finds it.
	rereadEvery = 15 * time.Minute

	// No edit invalidates this scope. Otherwise every search during a bulk import would read DynamoDB.
	changesScope cache.Scope = "productChanges"
)

var errTooLarge = fmt.Errorf("the catalogue takes over %d MB of memory, which is too much to search without OpenSearch", maxMirrorBytes>>20)

// mirror is an instance's copy of the catalogue. It follows the changes through the cache, so
// all instances together read each page from DynamoDB once.
type mirror struct {
	catalog *catalog.Catalog
	cache   *cache.Cache
	now     func() time.Time

	plain Plain
	// resume is the cursor up to which the copy has every change. It survives a call that fails.
	resume               string
	startedAt, updatedAt time.Time
}

func (m *mirror) update(ctx context.Context) error {
	now := m.now()
	if now.Sub(m.updatedAt).Abs() < updateEvery {
		return nil
	}
	if now.Sub(m.startedAt).Abs() > rereadEvery {
		m.plain = Plain{}
		m.resume = ""
		m.startedAt = now
	}
	after := m.resume
	for m.plain.Bytes() <= maxMirrorBytes {
		page, err := cache.Read(ctx, m.cache, cache.Key{Scope: changesScope, Name: after}, func() (catalog.Changes, error) {
			return m.catalog.Changes(ctx, after)
		})
		if err != nil {
			return err
		}
		for _, entry := range page.Entries {
			m.plain.Put(entry)
		}
		if after == m.resume && page.Resume != "" {
			m.resume = page.Resume
		}
		after = page.Next
		if after == "" {
			m.updatedAt = now
			return nil
		}
	}
	return errTooLarge
}
