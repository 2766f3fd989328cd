package httpapi_test

import (
	"context"
	"errors"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/platform/httpapi"
)

var (
	tenAMinute = httpapi.Limit{Calls: 10, Window: time.Minute}
	noon       = time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)
)

// allowed makes 100 calls, going round the instances, and counts those that are let through.
func allowed(t *testing.T, caller string, now time.Time, instances ...*httpapi.Limiter) (count int) {
	t.Helper()
	for i := range 100 {
		if instances[i%len(instances)].Allow(t.Context(), caller, now) == nil {
			count++
		}
	}
	return count
}

func TestALimitIsForOneCallerAndOneWindow(t *testing.T) {
	limiter := httpapi.NewLimiter("pay", tenAMinute, nil)
	assert.Equal(t, 10, allowed(t, "ann", noon, limiter))
	assert.Equal(t, 10, allowed(t, "bob", noon, limiter))
	refusal := httpapi.Problem(limiter.Allow(t.Context(), "ann", noon.Add(15*time.Second)))
	assert.Equal(t, "45", refusal.Headers["Retry-After"])
	assert.Equal(t, 10, allowed(t, "ann", noon.Add(time.Minute), limiter))
}

func TestInstancesShareALimitAndRememberARefusal(t *testing.T) {
	counts, calls := map[string]int64{}, 0
	counter := func(_ context.Context, name string, _ time.Time) (int64, error) {
		calls++
		counts[name]++
		return counts[name], nil
	}
	var instances []*httpapi.Limiter
	for range 3 {
		instances = append(instances, httpapi.NewLimiter("pay", tenAMinute, counter))
	}
	require.NoError(t, instances[0].Allow(t.Context(), "bob", noon))
	assert.Zero(t, calls, "a first call is not counted in the store")
	assert.Equal(t, 10+len(instances), allowed(t, "ann", noon, instances...))
	before := calls
	assert.Zero(t, allowed(t, "ann", noon, instances...))
	assert.Equal(t, before, calls)
}

func TestAnInstanceCountsAloneWhileTheSharedCounterFails(t *testing.T) {
	broken := func(context.Context, string, time.Time) (int64, error) { return 0, errors.New("down") }
	assert.Equal(t, 10, allowed(t, "ann", noon, httpapi.NewLimiter("pay", tenAMinute, broken)))
}

func TestACrowdDoesNotResetTheCountOfACallerWhoKeepsCalling(t *testing.T) {
	limiter := httpapi.NewLimiter("pay", tenAMinute, nil)
	require.Equal(t, 10, allowed(t, "ann", noon, limiter))
	for i := range 25_000 {
		require.NoError(t, limiter.Allow(t.Context(), strconv.Itoa(i), noon))
		if i%1000 == 0 {
			require.Error(t, limiter.Allow(t.Context(), "ann", noon))
		}
	}
}
