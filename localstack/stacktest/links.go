package stacktest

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

	"seckill/shared/platform"
)

// The states of the link to Redis.
const (
	RedisUp int32 = iota
	RedisDown
	RedisHanging
)

var errRedisDown = errors.New("connection refused")

// Links stands between one stack's functions and its stores, which other tests may share.
type Links struct {
	Redis atomic.Int32
	// redisCalls has a counter of commands for each function.
	redisCalls sync.Map
	// withoutSQS has the functions whose calls to SQS are refused.
	withoutSQS sync.Map
}

func (l *Links) attach(function string, host *platform.Host) {
	opened := host.Opened
	host.Opened = func(pool io.Closer) {
		if client, ok := pool.(redis.UniversalClient); ok {
			client.AddHook(redisHook{links: l, calls: l.RedisCallsOf(function)})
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

// RedisCallsOf returns the count of a function's commands.
func (l *Links) RedisCallsOf(function string) *atomic.Int64 {
	calls, _ := l.redisCalls.LoadOrStore(function, new(atomic.Int64))
	return calls.(*atomic.Int64) //nolint:errcheck // The map holds nothing else.
}

// CutSQS loses what a function sends, until restore is called.
func (l *Links) CutSQS(function string) (restore func()) {
	l.withoutSQS.Store(function, true)
	return func() { l.withoutSQS.Delete(function) }
}

type redisHook struct {
	links *Links
	calls *atomic.Int64
}

func (h redisHook) DialHook(next redis.DialHook) redis.DialHook {
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		if h.links.Redis.Load() == RedisDown {
			return nil, errRedisDown
		}
		conn, err := next(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return redisLink{Conn: conn, state: &h.links.Redis}, nil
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
	case RedisDown:
		return 0, io.ErrUnexpectedEOF
	case RedisHanging:
		return len(data), nil
	default:
		return l.Conn.Write(data)
	}
}
