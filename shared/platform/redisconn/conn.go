// Package redisconn is a connection to Redis or Valkey behind a deadline and a breaker.
package redisconn

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"

	"seckill/shared/platform"
)

// handshakeCalls is about how many round trips TLS, signing in and finding the slots take.
const handshakeCalls = 4

// go-redis would print each failed dial as plain text; callers log the errors that matter.
func init() { logging.Disable() }

// Conn is one instance's connection.
type Conn struct {
	client  redis.UniversalClient
	breaker *breaker
	timeout time.Duration
	prefix  string
}

// Open returns the instance's one connection. With TLS it connects now, since the handshake could
// outlast the deadline of a call. Without TLS it connects on first use.
func Open(host *platform.Host) *Conn {
	return platform.Shared(host, func() *Conn { return connect(host) })
}

func connect(host *platform.Host) *Conn {
	timeout := platform.Parse(host.Env, "SECKILL_REDIS_TIMEOUT", time.ParseDuration)
	server := platform.Parse(host.Env, "SECKILL_REDIS_URL", parseURL)
	if server == nil {
		return nil
	}
	conn := &Conn{
		client: server.newClient(host, timeout), timeout: timeout, prefix: host.Env.Required("SECKILL_STACK"),
		breaker: &breaker{now: host.Now, random: host.Rand, log: host.Log()},
	}
	host.Opened(conn.client)
	if server.TLSConfig != nil {
		// A server that is down must not stop the start. The first call reports it.
		_ = conn.do(context.Background(), handshakeCalls*timeout, func(ctx context.Context, client redis.Cmdable) error {
			return client.Ping(ctx).Err()
		})
	}
	return conn
}

// Key names a key of this stack. Keys with the same tag are in one cluster slot.
func (c *Conn) Key(tag, name string) string { return c.prefix + ":{" + tag + "}:" + name }

// Broken reports whether the breaker is open, or has yet to see its probe succeed.
func (c *Conn) Broken() bool { return c.breaker.isOpen() }

// Do runs one round trip. A server that hangs fails it like one that is down. go-redis may send
// a command twice, so it must be safe to repeat.
func (c *Conn) Do(ctx context.Context, call func(context.Context, redis.Cmdable) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := c.do(ctx, c.timeout, call); err != nil {
		return fmt.Errorf("redis: %w", err)
	}
	return nil
}

func (c *Conn) do(ctx context.Context, timeout time.Duration, call func(context.Context, redis.Cmdable) error) error {
	if err := c.breaker.allow(); err != nil {
		return platform.Temporary(err)
	}
	ctx, inHandshake := watchHandshake(ctx)
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	err := call(ctx, c.client)
	if errors.Is(err, context.Canceled) {
		// The caller has left, which says nothing about the server.
		return err
	}
	outage := outageOf(err, inHandshake.Load())
	if outage == nil {
		c.breaker.recordSuccess(ctx)
		return err
	}
	c.breaker.recordOutage(ctx, outage)
	// A primary that hangs sends no redirect, and go-redis would keep asking it for up to a minute.
	// After a refused sign-in, asking for the slots would only be one more sign-in.
	if cluster, ok := c.client.(*redis.ClusterClient); ok && outage.cause != CauseSignIn {
		cluster.ReloadState(ctx)
	}
	return platform.Temporary(outage)
}
