// Package cache lets all instances share one read of DynamoDB, through Redis.
//
// An edit raises a version, which invalidates what was read before it. Redis may miss or lose that
// write, so an entry also counts for only a short time from the moment its read began.
package cache

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"time"

	"github.com/redis/go-redis/v9"

	"seckill/shared/platform"
	"seckill/shared/platform/redisconn"
	"seckill/shared/platform/telemetry"
	"seckill/shared/seckill"
)

// versionLifetime is far longer than any entry lasts, so no old entry is left when a version expires.
const versionLifetime = time.Hour

// Scope is a set of entries that an edit invalidates together.
type Scope string

// The scopes of lists.
const (
	ProductLists Scope = "productLists"
	SaleLists    Scope = "saleLists"
)

// Product is the scope of one product.
func Product(sku string) Scope { return Scope("product-" + seckill.KeyOfSKU(sku)) }

// Sale is the scope of one sale.
func Sale(id seckill.SaleID) Scope { return Scope("sale-" + id) }

// Key names an entry. The name may be any text.
type Key struct {
	Scope Scope
	Name  string
}

// Cache is one instance's access to the cache.
type Cache struct {
	conn   *redisconn.Conn
	now    func() time.Time
	random *rand.Rand
	log    telemetry.Log
}

// New returns the cache.
func New(host *platform.Host) *Cache {
	return &Cache{conn: redisconn.Open(host), now: host.Now, random: host.Rand, log: host.Log()}
}

// Invalidate is called after an edit is committed. If Redis misses it, the entries still expire by their age.
func (c *Cache) Invalidate(ctx context.Context, scopes ...Scope) {
	err := c.conn.Do(ctx, func(ctx context.Context, client redis.Cmdable) error {
		pipe := client.Pipeline()
		for _, scope := range scopes {
			pipe.Incr(ctx, c.versionKey(scope))
			pipe.Expire(ctx, c.versionKey(scope), versionLifetime)
		}
		_, err := pipe.Exec(ctx)
		return err
	})
	if err != nil && !errors.Is(err, redisconn.ErrOpen) {
		c.log.Warn(ctx, "the cache was not told of an edit", slog.Any("scopes", scopes), telemetry.Error(err))
	}
}

func (c *Cache) versionKey(scope Scope) string { return c.conn.Key(string(scope), "version") }

func (c *Cache) entryKey(key Key) string {
	return c.conn.Key(string(key.Scope), "cache:"+seckill.Digest(key.Name))
}
