package ratelimit

import (
	"context"
	"fmt"
	"time"

	"github.com/redis/go-redis/v9"
)

// A script, so that no count is left without an expiry.
var countScript = redis.NewScript(`
local count = redis.call('INCR', KEYS[1])
redis.call('PEXPIRE', KEYS[1], ARGV[1])
return count`)

// Count adds one to a count that lasts until expires, and returns it.
// go-redis may send the command twice, so the count can be a little high.
func (l Limiter) Count(ctx context.Context, name string, expires time.Time) (count int64, err error) {
	// A second more, for instances whose clocks are behind this one's.
	lifetime := expires.Sub(l.now()) + time.Second
	err = l.conn.Do(ctx, func(ctx context.Context, client redis.Cmdable) (err error) {
		count, err = countScript.Run(ctx, client, []string{l.conn.Key(name, "calls")}, lifetime.Milliseconds()).Int64()
		return err
	})
	if err != nil {
		return 0, fmt.Errorf("count the call %s: %w", name, err)
	}
	return count, nil
}
