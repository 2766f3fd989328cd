// Package blocklist defines blocks, and checks callers against them. Each instance keeps the list in
// memory and refreshes it from a copy in Redis, which package blocks writes. This package links no
// DynamoDB client, so buy can use it.
package blocklist

import (
	"context"
	"errors"
	"time"

	"seckill/shared/platform"
	"seckill/shared/platform/redisconn"
	"seckill/shared/platform/telemetry"
	"seckill/shared/seckill"
)

const (
	refreshAfter = time.Second
	// If the copy's version is lower than ours, Redis has usually lost changes, which reconcile brings back
	// within a minute. If it stays lower for this long, DynamoDB was restored from a backup, so we accept the copy.
	trustOlderAfter = 2 * time.Minute
)

// ErrBlocked does not say which block matched, because that would tell a script what to change.
var ErrBlocked = seckill.Errorf(seckill.CodeBlocked, "the shop has blocked this account or its network")

// List is the blocks as one instance has cached them.
type List struct {
	source      Copy
	log         telemetry.Log
	onLoss      func(context.Context)
	set         Set
	version     int64
	refreshedAt time.Time
	// aheadSince is when the copy was first found older than the list, or zero if it is not.
	aheadSince time.Time
}

// New returns a list that is read on first use.
func New(host *platform.Host) *List {
	return &List{source: NewCopy(redisconn.Open(host)), log: host.Log(), version: Missing}
}

// OnLoss sets a function to call when a refresh finds the copy missing, or older than the list.
func (l *List) OnLoss(restore func(context.Context)) { l.onLoss = restore }

// Check returns ErrBlocked or nil. While the copy is lost or unreachable, it uses the last list that it read.
func (l *List) Check(ctx context.Context, buyer, network string, now time.Time) error {
	if now.Sub(l.refreshedAt).Abs() >= refreshAfter {
		l.refreshedAt = now
		lost := l.refresh(ctx, now)
		if lost && l.onLoss != nil {
			l.onLoss(ctx)
			l.refresh(ctx, now)
		}
	}
	if l.set.Blocks(buyer, network, now) {
		return ErrBlocked
	}
	return nil
}

// refresh takes a newer list from the copy. It reports whether the copy is missing or older than the list.
func (l *List) refresh(ctx context.Context, now time.Time) (lost bool) {
	known := l.version
	if !l.aheadSince.IsZero() && now.Sub(l.aheadSince) > trustOlderAfter {
		known = Missing
	}
	version, set, err := l.source.Read(ctx, known, l.set)
	if err != nil {
		if !errors.Is(err, redisconn.ErrOpen) {
			l.log.Warn(ctx, "could not refresh the blocks", telemetry.Error(err))
		}
		return false
	}
	if version > known {
		l.version = version
		l.set = set
	}
	if version == Missing || version >= l.version {
		l.aheadSince = time.Time{}
	} else if l.aheadSince.IsZero() {
		l.aheadSince = now
	}
	return version == Missing || version < l.version
}
