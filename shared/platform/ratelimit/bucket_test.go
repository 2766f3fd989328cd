package ratelimit_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/platform/ratelimit"
	"seckill/shared/platform/redisconn"
	"seckill/shared/seckill"
)

var twoAnHour = ratelimit.Bucket{Name: "calls", Tokens: 2, Period: time.Hour, Refusal: "too many"}

func TestACallThatIsSentTwiceTakesOneToken(t *testing.T) {
	host := stacktest.Stores(t).Host("ShopFunction")
	// The same seed gives the same call id.
	take := func(seed uint64) error {
		host.Rand = rand.New(rand.NewPCG(seed, 0))
		return ratelimit.New(host).Take(t.Context(), "ann", twoAnHour)
	}
	require.NoError(t, take(1))
	require.NoError(t, take(1))
	require.NoError(t, take(2))
	assert.Equal(t, seckill.CodeRateLimited, seckill.CodeOf(take(3)))
}

func TestAStoredBucketIsATimeAndACallID(t *testing.T) {
	host := stacktest.Stores(t).Host("ShopFunction")
	now := time.Now()
	host.Now = func() time.Time { return now }
	conn := redisconn.Open(host)
	require.NoError(t, conn.Do(t.Context(), func(ctx context.Context, client redis.Cmdable) error {
		return client.Set(ctx, conn.Key("ann", twoAnHour.Name), fmt.Sprint(now.Add(time.Hour).UnixMicro(), " earlier"), time.Hour).Err()
	}))
	want := &seckill.Error{Code: seckill.CodeRateLimited, Detail: "too many", RetryAfter: 30 * time.Minute}
	assert.Equal(t, want, ratelimit.New(host).Take(t.Context(), "ann", twoAnHour))
}
