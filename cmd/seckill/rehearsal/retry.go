package rehearsal

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"seckill/shared/platform/apiclient"
)

const (
	firstPause   = 50 * time.Millisecond
	longestPause = time.Second
)

// retry repeats a call that is safe to repeat until it gets a lasting answer or patience runs out.
func retry[Reply any](ctx context.Context, patience time.Duration, call func() (Reply, error)) (Reply, error) {
	deadline := time.Now().Add(patience)
	for backoff := firstPause; ; backoff = min(2*backoff, longestPause) {
		reply, err := call()
		if err == nil || !apiclient.Transient(err) {
			return reply, err
		}
		// Jitter keeps buyers who were refused together from returning together.
		pause := max(backoff, apiclient.ProblemOf(err).RetryAfter) + rand.N(backoff) //nolint:gosec // Not a secret.
		if time.Until(deadline) < pause {
			return reply, fmt.Errorf("no success within %s: %w", patience, err)
		}
		if err := sleep(ctx, pause); err != nil {
			return reply, err
		}
	}
}

func sleep(ctx context.Context, pause time.Duration) error {
	select {
	case <-time.After(pause):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
