// Package platform is what a function gets from its host, be that Lambda, the local runner or a test.
// The packages under it wrap one AWS service or one piece of plumbing each.
package platform

import (
	cryptorand "crypto/rand"
	"io"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"reflect"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"

	"seckill/shared/platform/telemetry"
)

// Host is one function instance's access to the world. An instance handles one event at a time.
// Host holds no service client, so a function links only the SDKs that it calls.
// A test may replace its fields before it builds anything from it.
type Host struct {
	Env    *Env
	AWS    aws.Config
	Logger *slog.Logger
	Now    func() time.Time
	// Rand is unpredictable unless a simulation seeds it. Instances must not share one.
	Rand *rand.Rand
	// HTTP carries calls to the internet, such as to Stripe. Nil is the caller's own default.
	HTTP http.RoundTripper
	// Opened is told of each connection pool that the instance opens, such as a
	// redis.UniversalClient, so that a runner that outlives the instance can close the pool.
	Opened func(pool io.Closer)

	shared map[reflect.Type]any
}

// NewHost returns a host with the real clock and fresh randomness.
func NewHost(env *Env, config aws.Config, logger *slog.Logger) *Host {
	var seed [32]byte
	_, _ = cryptorand.Read(seed[:]) // Documented never to fail.
	return &Host{
		Env:    env,
		AWS:    config,
		Logger: logger,
		Now:    time.Now,
		Rand:   rand.New(rand.NewChaCha8(seed)), //nolint:gosec // ChaCha8 is a cryptographic generator.
		Opened: func(io.Closer) {},
		shared: map[reflect.Type]any{},
	}
}

// Log returns the instance's log.
func (h *Host) Log() telemetry.Log {
	return Shared(h, func() telemetry.Log { return telemetry.New(h.Logger, h.Env.Required("SECKILL_STACK"), h.Now) })
}

// Shared returns the instance's one value of type T, which the first call builds. It is how all
// the parts of a function use the same connections.
func Shared[T any](h *Host, build func() T) T {
	key := reflect.TypeFor[T]()
	value, built := h.shared[key].(T)
	if !built {
		value = build()
		h.shared[key] = value
	}
	return value
}
