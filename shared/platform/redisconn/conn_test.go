package redisconn_test

import (
	"context"
	"errors"
	"io"
	"sync/atomic"
	"testing"
	"time"

	"github.com/alicebob/miniredis/v2"
	"github.com/alicebob/miniredis/v2/server"
	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/platform"
	"seckill/shared/platform/platformtest"
	"seckill/shared/platform/redisconn"
)

// connect returns a connection whose clock stands still.
func connect(t *testing.T, url string) (*redisconn.Conn, error) {
	return connectAt(t, url, new(time.Now()))
}

func connectAt(t *testing.T, url string, now *time.Time) (*redisconn.Conn, error) {
	variables := map[string]string{"SECKILL_STACK": "test", "SECKILL_REDIS_TIMEOUT": "10s", "SECKILL_REDIS_URL": url}
	host := platformtest.Host(variables)
	host.Now = func() time.Time { return *now }
	host.Opened = func(pool io.Closer) { t.Cleanup(func() { _ = pool.Close() }) }
	return redisconn.Open(host), host.Env.Err()
}

func ping(ctx context.Context, client redis.Cmdable) error { return client.Ping(ctx).Err() }

func TestErrorsThatAreNoOutageLeaveTheBreakerClosed(t *testing.T) {
	conn, err := connect(t, "redis://"+miniredis.RunT(t).Addr())
	require.NoError(t, err)
	for name, call := range map[string]func(context.Context, redis.Cmdable) error{
		"a script's error": func(ctx context.Context, client redis.Cmdable) error {
			return client.Eval(ctx, "return nil + 1", nil).Err()
		},
		"a missing key":     func(ctx context.Context, client redis.Cmdable) error { return client.Get(ctx, "missing").Err() },
		"a caller who left": func(context.Context, redis.Cmdable) error { return context.Canceled },
	} {
		for range 5 {
			err := conn.Do(t.Context(), call)
			require.Error(t, err, name)
			require.NotErrorIs(t, err, redisconn.ErrOpen, name)
		}
	}
}

func TestAServerThatCannotWorkOpensTheBreakerUntilAProbeSucceeds(t *testing.T) {
	for refusal, cause := range map[string]redisconn.Cause{
		"LOADING Redis is loading the dataset in memory":          redisconn.CauseUnreachable,
		"READONLY You can't write against a read only replica.":   redisconn.CauseUnreachable,
		"OOM command not allowed when used memory > 'maxmemory'.": redisconn.CauseMemory,
	} {
		server, now := miniredis.RunT(t), time.Now()
		conn, err := connectAt(t, "redis://"+server.Addr(), &now)
		require.NoError(t, err)
		require.NoError(t, conn.Do(t.Context(), ping))
		server.SetError(refusal)
		for range 2 {
			require.ErrorContains(t, conn.Do(t.Context(), ping), refusal)
		}
		server.SetError("")
		now = now.Add(499 * time.Millisecond)
		err = conn.Do(t.Context(), ping)
		require.ErrorIs(t, err, redisconn.ErrOpen)
		assert.Equal(t, cause, redisconn.CauseOf(err))
		assert.True(t, platform.IsTemporary(err))
		now = now.Add(501 * time.Millisecond)
		require.NoError(t, conn.Do(t.Context(), ping))
		assert.False(t, conn.Broken())
	}
}

// refusingServer answers every handshake with the refusal, until that is empty.
func refusingServer(t *testing.T, refusal *atomic.Value) *miniredis.Miniredis {
	running := miniredis.RunT(t)
	running.RequireUserAuth("gate", "right")
	running.Server().SetPreHook(func(peer *server.Peer, command string, _ ...string) bool {
		text, _ := refusal.Load().(string)
		refuses := text != "" && (command == "HELLO" || command == "AUTH")
		if refuses {
			peer.WriteError(text)
		}
		return refuses
	})
	return running
}

func TestAnyRefusedHandshakeOpensTheBreakerAtOnce(t *testing.T) {
	for _, text := range []string{
		"ERR Exceeded limit of IAM Authentication requests", "ERR service is not available",
		"WRONGPASS invalid username-password pair", "ERR something that no release has heard of",
	} {
		for _, query := range []string{"", "?cluster=true"} {
			var refusal atomic.Value
			refusal.Store(text)
			running := refusingServer(t, &refusal)
			conn, err := connect(t, "redis://gate:right@"+running.Addr()+query)
			require.NoError(t, err)
			require.ErrorContains(t, conn.Do(t.Context(), ping), text)
			for range 20 {
				err := conn.Do(t.Context(), ping)
				require.ErrorIs(t, err, redisconn.ErrOpen, text+query)
				require.Equal(t, redisconn.CauseSignIn, redisconn.CauseOf(err))
			}
			assert.LessOrEqual(t, running.TotalConnectionCount(), 2, text+query)
		}
	}
}

func TestAMissingPasswordIsARefusedSignIn(t *testing.T) {
	conn, err := connect(t, "redis://"+refusingServer(t, new(atomic.Value)).Addr())
	require.NoError(t, err)
	assert.Equal(t, redisconn.CauseSignIn, redisconn.CauseOf(conn.Do(t.Context(), ping)))
	assert.ErrorIs(t, conn.Do(t.Context(), ping), redisconn.ErrOpen)
}

func TestRefusedSignInsBackOffForLongerAndAtRandom(t *testing.T) {
	const step = 10 * time.Millisecond
	var refusal atomic.Value
	url, now := "redis://gate:right@"+refusingServer(t, &refusal).Addr(), time.Now()
	firstWaits := map[time.Duration]bool{}
	for range 10 {
		refusal.Store("ERR Exceeded limit of IAM Authentication requests")
		conn, err := connectAt(t, url, &now)
		require.NoError(t, err)
		require.Error(t, conn.Do(t.Context(), ping))
		for i, longest := range []time.Duration{time.Second, 2 * time.Second, 4 * time.Second, 8 * time.Second, 8 * time.Second} {
			var waited time.Duration
			for waited <= longest && errors.Is(conn.Do(t.Context(), ping), redisconn.ErrOpen) {
				now, waited = now.Add(step), waited+step
			}
			require.GreaterOrEqual(t, waited, longest/2)
			require.LessOrEqual(t, waited, longest)
			if i == 0 {
				firstWaits[waited] = true
			}
		}
		refusal.Store("")
		now = now.Add(8 * time.Second)
		require.NoError(t, conn.Do(t.Context(), ping))
	}
	assert.Greater(t, len(firstWaits), 1, "instances that were refused together come back apart")
}

func TestABadURLIsRefusedWithoutRepeatingItsPassword(t *testing.T) {
	for url, cause := range map[string]string{
		"redis://user:hunter2@127.0.0.1:port":            "not a valid",
		"redis://user:hunter2@127.0.0.1?cluster=maybe":   "cluster must be true or false",
		"redis://user:hunter2@127.0.0.1/3?cluster=true":  "only database 0",
		"redis://127.0.0.1?hunter2":                      "only cluster and iam_cache",
		"redis://user@127.0.0.1?iam_cache=gate":          "iam_cache needs rediss://",
		"rediss://127.0.0.1?iam_cache=gate":              "iam_cache needs rediss://",
		"rediss://user:hunter2@127.0.0.1?iam_cache=gate": "no password",
	} {
		_, err := connect(t, url)
		require.ErrorContains(t, err, "SECKILL_REDIS_URL", url)
		require.ErrorContains(t, err, cause, url)
		assert.NotContains(t, err.Error(), "hunter2")
	}
}
