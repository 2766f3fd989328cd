package cache

import (
	"context"
	"fmt"
	"time"

	"github.com/redis/go-redis/v9"
)

const leaseTime = 2 * time.Second

// lease is the right to replace one particular entry. It is kept after a successful load, so a
// reader that saw the old entry a moment before cannot win it and load again.
type lease struct {
	cache *Cache
	key   string
}

func (c *Cache) leaseOn(key Key, version int64, refreshAt time.Time) lease {
	return lease{cache: c, key: fmt.Sprintf("%s:lease:%d:%d.%d", c.entryKey(key), version, refreshAt.Unix(), refreshAt.Nanosecond())}
}

func (l lease) take(ctx context.Context) (won bool, err error) {
	err = l.cache.conn.Do(ctx, func(ctx context.Context, client redis.Cmdable) (err error) {
		won, err = client.SetNX(ctx, l.key, "taken", leaseTime).Result()
		return err
	})
	return won, err
}

// release lets the next reader try at once. If it fails, the lease runs out.
func (l lease) release(ctx context.Context) {
	_ = l.cache.conn.Do(ctx, func(ctx context.Context, client redis.Cmdable) error { return client.Del(ctx, l.key).Err() })
}
