// Package ratelimit keeps token buckets and counts of calls that all instances share, in Redis.
package ratelimit

import (
	"context"
	_ "embed" // For the scripts.
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/redis/go-redis/v9"

	"seckill/shared/platform"
	"seckill/shared/platform/redisconn"
	"seckill/shared/seckill"
)

// TokensLua defines the Lua function takeTokens. The gate includes it in its own script, so that a
// buy is one call.
//
//go:embed tokens.lua
var TokensLua string

//go:embed bucket.lua
var bucketLua string

var bucketScript = redis.NewScript(TokensLua + bucketLua)

// Bucket holds Tokens, and fills again in Period. With no Tokens it is no limit.
type Bucket struct {
	Name   string
	Tokens int64
	Period time.Duration
	// Refusal is what a caller who finds it empty is told.
	Refusal string
}

// Limiter is one instance's access to the buckets.
type Limiter struct {
	conn   *redisconn.Conn
	now    func() time.Time
	random *rand.Rand
}

// New returns a limiter.
func New(host *platform.Host) Limiter {
	return Limiter{conn: redisconn.Open(host), now: host.Now, random: host.Rand}
}

// Take takes a token from every bucket, or from none: the error then has the code rate_limited.
// The tag says whose buckets they are, and keeps them in one cluster slot.
func (l Limiter) Take(ctx context.Context, tag string, buckets ...Bucket) error {
	var keys, refusals []string
	callID := seckill.KeyOrRandom("", l.random)
	args := []any{callID, l.now().UnixMicro()}
	for _, bucket := range buckets {
		if bucket.Tokens > 0 {
			keys = append(keys, l.conn.Key(tag, bucket.Name))
			refusals = append(refusals, bucket.Refusal)
			args = append(args, bucket.Tokens, bucket.Period.Microseconds())
		}
	}
	if len(keys) == 0 {
		return nil
	}
	var reply []int64
	err := l.conn.Do(ctx, func(ctx context.Context, client redis.Cmdable) (err error) {
		reply, err = bucketScript.Run(ctx, client, keys, args...).Int64Slice()
		return err
	})
	if err != nil {
		// The buckets are not named, since a name may have a client's address in it.
		return fmt.Errorf("take a rate limit's token: %w", err)
	}
	if len(reply) == 0 {
		return nil
	}
	emptyBucket, waitMicros := reply[0], reply[1]
	return &seckill.Error{Code: seckill.CodeRateLimited, Detail: refusals[emptyBucket], RetryAfter: time.Duration(waitMicros) * time.Microsecond}
}
