package platform

import "github.com/hashicorp/golang-lru/v2/simplelru"

// NewLRU returns a map of at most size entries, which drops the least recently used to make room.
// It has no lock, because an instance handles one event at a time. The size must be positive.
func NewLRU[K comparable, V any](size int) *simplelru.LRU[K, V] {
	lru, err := simplelru.NewLRU[K, V](size, nil)
	if err != nil {
		panic(err)
	}
	return lru
}
