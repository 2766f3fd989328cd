package redisconn

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"sync"
	"time"

	"seckill/shared/platform/telemetry"
)

const (
	failuresToOpen = 2
	probeAfter     = time.Second
	// The wait after a refused sign-in doubles each time, up to this.
	maxSignInBackoff = 8 * time.Second
)

// ErrOpen is returned without trying while the breaker is open.
var ErrOpen = errors.New("the circuit breaker is open")

// breaker stops calls to a server that cannot work, and lets one through now and then as a probe.
// Its waits are random, so that instances that failed together do not come back together.
type breaker struct {
	now    func() time.Time
	random *rand.Rand
	log    telemetry.Log

	mutex sync.Mutex
	// failures counts outages in a row, and cause is that of the latest.
	failures int
	cause    Cause
	// signInBackoff is the longest wait after the latest refused sign-in.
	signInBackoff time.Duration
	// probeAt is zero while the breaker is closed.
	probeAt time.Time
}

func (b *breaker) isOpen() bool {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return !b.probeAt.IsZero()
}

// allow returns an error if a call must not be made now.
func (b *breaker) allow() error {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.probeAt.IsZero() || !b.now().Before(b.probeAt) {
		return nil
	}
	return &failure{cause: b.cause, error: ErrOpen}
}

// recordSuccess records that the server works.
func (b *breaker) recordSuccess(ctx context.Context) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if !b.probeAt.IsZero() {
		b.log.Info(ctx, "Redis is back", slog.String("breaker", "closed"), telemetry.Count("BreakerOpen", 0))
	}
	b.failures = 0
	b.signInBackoff = 0
	b.probeAt = time.Time{}
}

// recordOutage records that the server cannot work. One refused sign-in opens the breaker, since
// a server that throttles sign-ins counts each further try against the limit.
func (b *breaker) recordOutage(ctx context.Context, outage *failure) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.failures++
	b.cause = outage.cause
	longestWait := probeAfter
	if outage.cause == CauseSignIn {
		b.signInBackoff = min(max(probeAfter, 2*b.signInBackoff), maxSignInBackoff)
		longestWait = b.signInBackoff
	} else if b.failures < failuresToOpen {
		return
	}
	if b.probeAt.IsZero() {
		b.log.Warn(ctx, "Redis is unreachable", slog.String("breaker", "open"), slog.String("cause", string(outage.cause)),
			telemetry.Error(outage), telemetry.Count("BreakerOpen", 1))
	}
	half := longestWait / 2
	b.probeAt = b.now().Add(half + time.Duration(b.random.Int64N(int64(half))))
}
