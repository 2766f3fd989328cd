package cache

import (
	"context"
	"time"

	"seckill/shared/seckill"
)

const (
	// How long a reader with nothing to serve waits for the one that loads. This is longer than a
	// lease, so that it can take over from a loader that has died.
	maxWait   = leaseTime + time.Second
	firstPoll = 2 * time.Millisecond
	maxPoll   = 50 * time.Millisecond
)

var errSlow = seckill.Errorf(seckill.CodeUnavailable, "the database is slow to answer; try again in a second")

// Final is for values that can know that they will never be out of date. Those are kept for minutes.
type Final interface{ Final() bool }

// Read returns what load returns, or returned to any instance at most MaxAge before this call.
// It remembers a refusal with the code not_found as it does a value. Without Redis it just loads.
func Read[T any](ctx context.Context, c *Cache, key Key, load func() (T, error)) (T, error) {
	var none T
	// A reader accepts any entry that was good when it arrived. Otherwise a slow load or a run of
	// edits could keep it waiting for ever.
	arrival := c.now()
	cached, version, err := lookUp[T](ctx, c, key)
	versionAtArrival := version

	var waited time.Duration
	for poll := firstPoll; err == nil; poll = min(2*poll, maxPoll) {
		usable := cached.usable(versionAtArrival, arrival)
		if usable && arrival.Before(cached.RefreshAt) {
			return cached.result()
		}
		// The entry is missing or due for a refresh. Only the reader who wins the lease loads it.
		lease := c.leaseOn(key, version, cached.RefreshAt)
		won, leaseErr := lease.take(ctx)
		switch {
		case won:
			loaded, err := fill(ctx, c, key, version, load)
			if err == nil {
				return loaded.result()
			}
			lease.release(ctx)
			if usable {
				return cached.result()
			}
			return none, err
		case usable:
			return cached.result()
		case leaseErr != nil:
			return load()
		case waited >= maxWait:
			return none, errSlow
		}
		select {
		case <-ctx.Done():
			return none, ctx.Err()
		case <-time.After(poll):
		}
		waited += poll
		cached, version, err = lookUp[T](ctx, c, key)
	}
	// Redis has failed.
	return load()
}
