package cache

import (
	"context"
	"time"

	"seckill/shared/seckill"
)

const (
	// How long a reader with nothing to serve waits for the one that loads. It outlasts a lease,
	// so it takes over from one that has died.
	patience  = leaseTime + time.Second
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
	// A waiting reader is judged by its arrival, so that neither a slow load nor a run of edits starves it.
	arrival := c.now()
	held, version, err := look[T](ctx, c, key)
	oldestVersion := version
	for waited, poll := time.Duration(0), firstPoll; err == nil; waited, poll = waited+poll, min(2*poll, maxPoll) {
		usable := held.usable(oldestVersion, arrival)
		if usable && arrival.Before(held.RefreshAt) {
			return held.result()
		}
		lease := c.leaseOn(key, version, held.RefreshAt)
		won, leaseErr := lease.take(ctx)
		switch {
		case won:
			loaded, err := fill(ctx, c, key, version, load)
			if err != nil {
				lease.release(ctx)
				if !usable {
					return none, err
				}
				return held.result()
			}
			return loaded.result()
		case usable:
			return held.result()
		case leaseErr != nil:
			return load()
		case waited >= patience:
			return none, errSlow
		}
		select {
		case <-ctx.Done():
			return none, ctx.Err()
		case <-time.After(poll):
		}
		held, version, err = look[T](ctx, c, key)
	}
	return load()
}
