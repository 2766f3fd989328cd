package scenario

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/aws/aws-sdk-go-v2/aws"
	smithyhttp "github.com/aws/smithy-go/transport/http"
	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"seckill/shared/platform"
	"seckill/shared/seckill"
)

// The states of the link to Redis.
const (
	redisUp int32 = iota
	redisDown
	redisHanging
)

var errRedisDown = errors.New("connection refused")

// links stands between one stack's functions and its stores, which other tests may share.
type links struct {
	redis atomic.Int32
	// redisCalls has a counter of commands for each function.
	redisCalls sync.Map
	// withoutSQS has the functions whose calls to SQS are refused.
	withoutSQS sync.Map
}

func (l *links) attach(function string, host *platform.Host) {
	opened := host.Opened
	host.Opened = func(pool io.Closer) {
		if client, ok := pool.(redis.UniversalClient); ok {
			client.AddHook(redisHook{links: l, calls: l.redisCallsOf(function)})
		}
		opened(pool)
	}
	next := host.AWS.HTTPClient
	host.AWS.HTTPClient = aws.HTTPClient(smithyhttp.ClientDoFunc(func(request *http.Request) (*http.Response, error) {
		if _, cut := l.withoutSQS.Load(function); cut && strings.HasPrefix(request.Header.Get("X-Amz-Target"), "AmazonSQS") {
			// A temporary fault that the SDK does not spend seconds retrying.
			return &http.Response{StatusCode: http.StatusTooManyRequests, Header: http.Header{}, Body: http.NoBody}, nil
		}
		return next.Do(request)
	}))
}

func (l *links) redisCallsOf(function string) *atomic.Int64 {
	calls, _ := l.redisCalls.LoadOrStore(function, new(atomic.Int64))
	return calls.(*atomic.Int64) //nolint:errcheck // The map holds nothing else.
}

// cutSQS loses what a function sends, until restore is called.
func (l *links) cutSQS(function string) (restore func()) {
	l.withoutSQS.Store(function, true)
	return func() { l.withoutSQS.Delete(function) }
}

type redisHook struct {
	links *links
	calls *atomic.Int64
}

func (h redisHook) DialHook(next redis.DialHook) redis.DialHook {
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		if h.links.redis.Load() == redisDown {
			return nil, errRedisDown
		}
		conn, err := next(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return redisLink{Conn: conn, state: &h.links.redis}, nil
	}
}

func (h redisHook) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, command redis.Cmder) error {
		h.calls.Add(1)
		return next(ctx, command)
	}
}

func (redisHook) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return next
}

type redisLink struct {
	net.Conn
	state *atomic.Int32
}

func (l redisLink) Write(data []byte) (int, error) {
	switch l.state.Load() {
	case redisDown:
		return 0, io.ErrUnexpectedEOF
	case redisHanging:
		return len(data), nil
	default:
		return l.Conn.Write(data)
	}
}

// redis returns the test's own client, which no cut link affects.
func (w *world) redis() *redis.Client {
	options, err := redis.ParseURL(w.Options.RedisURL)
	require.NoError(w.t, err)
	options.ReadTimeout = patience
	client := redis.NewClient(options)
	w.t.Cleanup(func() { _ = client.Close() })
	return client
}

// gateKey names the hash that has the state of the sale's group.
func (w *world) gateKey(sale string) string {
	return w.Options.Name + ":{" + seckill.SaleID(sale).GroupTag() + "}:state"
}

// flushGate is FLUSHALL for this stack's keys alone.
func (w *world) flushGate() {
	client := w.redis()
	keys, err := client.Keys(w.t.Context(), w.Options.Name+":*").Result()
	require.NoError(w.t, err)
	require.NoError(w.t, client.Del(w.t.Context(), keys...).Err())
}

// snapshotGate returns a function that rolls the sale's group back to its present state.
func (w *world) snapshotGate(sale string) (rollBack func()) {
	client, ctx, key := w.redis(), w.t.Context(), w.gateKey(sale)
	state, err := client.HGetAll(ctx, key).Result()
	require.NoError(w.t, err)
	return func() {
		_, err := client.TxPipelined(ctx, func(pipe redis.Pipeliner) error {
			pipe.Del(ctx, key)
			return pipe.HSet(ctx, key, state).Err()
		})
		require.NoError(w.t, err)
	}
}
