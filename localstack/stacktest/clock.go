package stacktest

import (
	"sync/atomic"
	"time"
)

// Clock is the functions' clock. Redis and the schedules keep the real time.
type Clock struct{ Ahead, step atomic.Int64 }

// Now returns the time that the functions see.
func (c *Clock) Now() time.Time { return time.Now().Add(time.Duration(c.Ahead.Add(c.step.Load()))) }

// Advance moves the clock on.
func (c *Clock) Advance(by time.Duration) { c.Ahead.Add(int64(by)) }

// Hurry moves the clock on at each reading, so that all long work runs out of time.
func (c *Clock) Hurry(step time.Duration) { c.step.Store(int64(step)) }

// FromNow returns a time as the API takes it.
func FromNow(by time.Duration) string { return time.Now().Add(by).Format(time.RFC3339Nano) }
