// Package redisconn is a connection to Redis or Valkey behind a deadline and a breaker.
package redisconn

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
	"github.com/sony/gobreaker/v2"

	"seckill/shared/platform"
	"seckill/shared/telemetry"
)

const (
	failuresToOpen = 2
	probeAfter     = time.Second
	// handshakeCalls is about how many round trips TLS, signing in and finding the slots take.
	handshakeCalls = 4
)

var outagePrefixes = []string{
	"LOADING", "READONLY", "CLUSTERDOWN", "MASTERDOWN", "TRYAGAIN", "BUSY", "OOM", "max number of clients", "WRONGPASS", "NOAUTH", "NOPERM",
}

// ErrOpen is returned without trying while the breaker is open.
var ErrOpen = gobreaker.ErrOpenState

// go-redis would print each failed dial as plain text; callers log the errors that matter.
func init() { logging.Disable() }

// Conn is one instance's connection.
type Conn struct {
	client  redis.UniversalClient
	breaker *gobreaker.CircuitBreaker[struct{}]
	timeout time.Duration
	prefix  string
}

// New prepares a connection. One with TLS is dialled now, since its handshake could pass the deadline
// of a call; any other on first use.
func New(env *platform.Env, clients platform.Clients) *Conn {
	timeout := platform.Parse(env, "SECKILL_REDIS_TIMEOUT", time.ParseDuration)
	server := platform.Parse(env, "SECKILL_REDIS_URL", parseURL)
	if server == nil {
		return nil
	}
	client := server.newClient(clients, timeout)
	clients.Opened(client)
	if server.TLSConfig != nil {
		ctx, cancel := context.WithTimeout(context.Background(), handshakeCalls*timeout)
		defer cancel()
		client.Ping(ctx) // A server that is down must not stop the start. The first call reports it.
	}
	return &Conn{client: client, breaker: newBreaker(telemetry.New(env, clients)), timeout: timeout, prefix: env.Required("SECKILL_STACK")}
}

// Key names a key of this stack. Keys with the same tag are in one cluster slot.
func (c *Conn) Key(tag, name string) string { return c.prefix + ":{" + tag + "}:" + name }

// Broken reports whether the breaker is open, or has yet to see its probe succeed.
func (c *Conn) Broken() bool { return c.breaker.State() != gobreaker.StateClosed }

// Do runs one round trip. A server that hangs fails it like one that is down. go-redis may send
// a command twice, so it must be safe to repeat.
func (c *Conn) Do(ctx context.Context, call func(context.Context, redis.Cmdable) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	_, err := c.breaker.Execute(func() (struct{}, error) {
		ctx, cancel := context.WithTimeout(ctx, c.timeout)
		defer cancel()
		err := call(ctx, c.client)
		// A primary that hangs sends no redirect, and go-redis would keep asking it for up to a minute.
		if cluster, ok := c.client.(*redis.ClusterClient); ok && isOutage(err) {
			cluster.ReloadState(ctx)
		}
		return struct{}{}, err
	})
	if isOutage(err) {
		err = platform.Temporary(err)
	}
	if err != nil {
		return fmt.Errorf("redis: %w", err)
	}
	return nil
}

func newBreaker(log telemetry.Log) *gobreaker.CircuitBreaker[struct{}] {
	return gobreaker.NewCircuitBreaker[struct{}](gobreaker.Settings{
		Timeout:      probeAfter,
		ReadyToTrip:  func(counts gobreaker.Counts) bool { return counts.ConsecutiveFailures >= failuresToOpen },
		IsSuccessful: func(err error) bool { return !isOutage(err) },
		IsExcluded:   func(err error) bool { return errors.Is(err, context.Canceled) },
		OnStateChange: func(_ string, from, to gobreaker.State) {
			if from == gobreaker.StateClosed {
				log.Warn(context.Background(), "Redis is unreachable", slog.String("breaker", "open"), telemetry.Count("BreakerOpen", 1))
			} else if to == gobreaker.StateClosed {
				log.Info(context.Background(), "Redis is back", slog.String("breaker", "closed"), telemetry.Count("BreakerOpen", 0))
			}
		},
	})
}

// isOutage tells a server that cannot work from one that answered a command with an error.
func isOutage(err error) bool {
	if _, answered := errors.AsType[redis.Error](err); !answered {
		return err != nil
	}
	return slices.ContainsFunc(outagePrefixes, func(prefix string) bool { return redis.HasErrorPrefix(err, prefix) })
}
