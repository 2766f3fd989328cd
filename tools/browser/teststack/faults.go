package main

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync/atomic"

	smithyhttp "github.com/aws/smithy-go/transport/http"
	"github.com/redis/go-redis/v9"

	"seckill/shared/platform"
)

// denyAWS takes every permission from a function, which no retry fixes.
func denyAWS(host *platform.Host) {
	host.AWS.HTTPClient = smithyhttp.ClientDoFunc(func(*http.Request) (*http.Response, error) {
		body := io.NopCloser(strings.NewReader(`{"__type":"AccessDeniedException"}`))
		return &http.Response{StatusCode: http.StatusBadRequest, Header: http.Header{}, Body: body}, nil
	})
}

// redisOutage is a hook that fails every single command to Redis while down is set.
type redisOutage struct{ down atomic.Bool }

func (o *redisOutage) attach(host *platform.Host) {
	opened := host.Opened
	host.Opened = func(pool io.Closer) {
		if client, ok := pool.(redis.UniversalClient); ok {
			client.AddHook(o)
		}
		opened(pool)
	}
}

func (o *redisOutage) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, command redis.Cmder) error {
		if o.down.Load() {
			return errors.New("connection refused")
		}
		return next(ctx, command)
	}
}

func (*redisOutage) DialHook(next redis.DialHook) redis.DialHook { return next }

func (*redisOutage) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return next
}
