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
	// DynamoDB sets no bound on the lag of an index, so a change that came too late is not missed for good.
	rereadEvery = 15 * time.Minute

	// No edit voids this scope: one that did would make every search of a bulk import read DynamoDB.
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
	// resume is the place up to which the copy has every change. It survives a call that fails.
	resume               string
	startedAt, updatedAt time.Time
}

func (m *mirror) update(ctx context.Context) error {
	now := m.now()
	if now.Sub(m.updatedAt).Abs() < updateEvery {
		return nil
	}
	if now.Sub(m.startedAt).Abs() > rereadEvery {
		m.plain, m.resume, m.startedAt = Plain{}, "", now
	}
	for after := m.resume; m.plain.Bytes() <= maxMirrorBytes; {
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
		if after = page.Next; after == "" {
			m.updatedAt = now
			return nil
		}
	}
	return errTooLarge
}
