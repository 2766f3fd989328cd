package faults

import "time"

// bucket is a token bucket that starts full.
type bucket struct {
	// spent is the tokens that were missing at the instant at.
	spent float64
	at    time.Time
}

// take takes a token, if there is one.
func (b *bucket) take(perSecond, burst int) bool {
	b.spent, b.at = max(0, b.spent-time.Since(b.at).Seconds()*float64(perSecond)), time.Now()
	if b.spent+1 > float64(burst) {
		return false
	}
	b.spent++
	return true
}
