// Package ratelimit keeps token buckets and counts of calls that all instances share. The buckets of buying are part of the gate's one script.
package ratelimit

import (
	"context"
	_ "embed" // For the script.
	"math/rand/v2"
	"time"

	"github.com/redis/go-redis/v9"

	"seckill/shared/platform"
	"seckill/shared/platform/redisconn"
	"seckill/shared/seckill"
)

var (
	//go:embed bucket.lua
	source string
	script = redis.NewScript(source)
)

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

// New returns a pacer.
func New(host *platform.Host) Limiter {
	return Limiter{conn: redisconn.Open(host), now: host.Now, random: host.Rand}
}

// Take takes a token from each of the buckets under a tag, or from none: the error then has the code rate_limited.
func (p Limiter) Take(ctx context.Context, tag string, buckets ...Bucket) error {
	var keys, refusals []string
	args := []any{seckill.KeyOrRandom("", p.random), p.now().UnixMicro()}
	for _, bucket := range buckets {
		if bucket.Tokens > 0 {
			keys, refusals = append(keys, p.conn.Key(tag, bucket.Name)), append(refusals, bucket.Refusal)
			args = append(args, bucket.Period.Microseconds()/bucket.Tokens, bucket.Period.Microseconds())
		}
	}
	if len(keys) == 0 {
		return nil
	}
	var refusal []int64
	err := p.conn.Do(ctx, func(ctx context.Context, client redis.Cmdable) (err error) {
		refusal, err = script.Run(ctx, client, keys, args...).Int64Slice()
		return err
	})
	if err != nil || len(refusal) == 0 {
		return err
	}
	return &seckill.Error{Code: seckill.CodeRateLimited, Detail: refusals[refusal[0]], RetryAfter: time.Duration(refusal[1]) * time.Microsecond}
}
