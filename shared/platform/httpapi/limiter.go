package httpapi

import (
	"context"
	"fmt"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"seckill/shared/platform"
	"seckill/shared/seckill"
)

// maxCallers bounds a limiter's memory. Past it, the caller who has been quiet longest is forgotten.
const maxCallers = 20_000

// Limit is how often one caller may call one route.
type Limit struct {
	Calls int64
	// Window is the period in which calls are counted. Windows follow the clock.
	Window time.Duration
}

// SharedCounter adds one to a count that all instances share, and returns the new count.
// The count is not needed after expires.
type SharedCounter func(ctx context.Context, name string, expires time.Time) (int64, error)

// Limiter applies a limit to each caller of one route. It belongs to one instance.
type Limiter struct {
	route  string
	limit  Limit
	shared SharedCounter

	windowEnd time.Time
	// calls has the highest count of each caller's calls in this window that the instance knows of.
	calls *simplelru.LRU[string, int64]
}

// NewLimiter returns a limiter. With no shared counter, each instance counts alone.
func NewLimiter(route string, limit Limit, shared SharedCounter) *Limiter {
	return &Limiter{route: route, limit: limit, shared: shared, calls: platform.NewLRU[string, int64](maxCallers)}
}

// Allow counts a call. Past the limit it returns an error with the code rate_limited.
//
// Two kinds of call do not reach the shared counter. A caller's first in a window does not, so most
// honest callers cost the store nothing. Nor do those of a caller who is known to be past the limit,
// so a flood that is refused costs it nothing either.
func (l *Limiter) Allow(ctx context.Context, caller string, now time.Time) error {
	windowEnd := now.Truncate(l.limit.Window).Add(l.limit.Window)
	if !windowEnd.Equal(l.windowEnd) {
		l.windowEnd = windowEnd
		l.calls.Purge()
	}
	calls, _ := l.calls.Get(caller)
	calls++
	if l.shared != nil && calls > 1 && calls <= l.limit.Calls {
		name := fmt.Sprintf("%s#%s#%d", l.route, seckill.Digest(caller), windowEnd.Unix())
		// A counter that fails must not stop an honest caller. The instance's own count still holds.
		total, err := l.shared(ctx, name, windowEnd)
		if err == nil {
			calls = max(calls, total)
		}
	}
	l.calls.Add(caller, calls)
	if calls <= l.limit.Calls {
		return nil
	}
	return &seckill.Error{
		Code: seckill.CodeRateLimited, RetryAfter: windowEnd.Sub(now),
		Detail: fmt.Sprintf("too many calls to this route: the limit is %d in %.0f seconds", l.limit.Calls, l.limit.Window.Seconds()),
	}
}
