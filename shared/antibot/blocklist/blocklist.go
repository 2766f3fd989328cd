// Package blocklist tells who is blocked from a list in memory, which follows a copy in Redis.
// The blocking package keeps that copy; this one links no DynamoDB client, so buy can use it.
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
	// A copy that is older than the list has usually lost changes, which reconcile brings back within a
	// minute. If it stays older for this long, the ledger itself has been restored, and the copy is right.
	trustOlderAfter = 2 * time.Minute
)

// ErrBlocked does not say which block it was, or a script would know what to change.
var ErrBlocked = seckill.Errorf(seckill.CodeBlocked, "the shop has blocked this account or its network")

// List is one instance's memory of the blocks.
type List struct {
	source  Copy
	log     telemetry.Log
	onLoss  func(context.Context)
	set     Set
	version int64
	askedAt time.Time
	// aheadSince is when the copy was first found older than the list, or zero if it is not.
	aheadSince time.Time
}

// New returns a list that is read on first use.
func New(host *platform.Host) *List {
	return &List{source: NewCopy(redisconn.Open(host)), log: host.Log(), version: Missing}
}

// OnLoss names what restores the copy when a refresh finds it missing, or older than the list.
func (l *List) OnLoss(restore func(context.Context)) { l.onLoss = restore }

// Check returns ErrBlocked or nil. While the copy is lost or out of reach, the last list holds.
func (l *List) Check(ctx context.Context, buyer, network string, now time.Time) error {
	if now.Sub(l.askedAt).Abs() >= refreshAfter {
		l.askedAt = now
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
		l.version, l.set = version, set
	}
	if version == Missing || version >= l.version {
		l.aheadSince = time.Time{}
	} else if l.aheadSince.IsZero() {
		l.aheadSince = now
	}
	return version == Missing || version < l.version
}
