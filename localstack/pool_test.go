package localstack_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack"
	"seckill/localstack/stacktest"
	"seckill/shared/platform"
)

type countedPool struct{ closed *atomic.Int32 }

func (p countedPool) Close() error {
	p.closed.Add(1)
	return nil
}

func TestEachInstanceHasOneEventAtATime(t *testing.T) {
	stacktest.Parallel(t)
	const bound, requests = 4, 40
	var built, closed atomic.Int32
	entered, release := make(chan struct{}, requests+2), make(chan struct{})
	stack := start(t, func(o *localstack.Options) { o.MaxInstances = bound },
		webInstances(func(host *platform.Host) webHandler {
			name := strconv.Itoa(int(built.Add(1)))
			host.Opened(countedPool{&closed})
			var inside atomic.Int32
			return func(context.Context, *request) (response, error) {
				assert.EqualValues(t, 1, inside.Add(1))
				defer inside.Add(-1)
				entered <- struct{}{}
				<-release
				return response{StatusCode: http.StatusOK, Body: name}, nil
			}
		}))
	client := stack.Anonymous()
	var rush sync.WaitGroup
	for range requests {
		rush.Go(func() { assert.Equal(t, http.StatusOK, client.Get("/").Status) })
	}
	for range bound {
		next(t, entered)
	}
	close(release)
	rush.Wait()

	assert.EqualValues(t, bound, built.Load())
	warm := client.Get("/").Body
	assert.Equal(t, warm, client.Get("/").Body, "the warm instance is used again")
	stack.Close()
	assert.EqualValues(t, bound, closed.Load())
}

func TestAFunctionSeesOnlyItsDeclaredVariables(t *testing.T) {
	t.Setenv("UNDECLARED", "leak")
	t.Setenv("DECLARED", "leak")
	stack := start(t, webInstances(func(host *platform.Host) webHandler {
		return func(context.Context, *request) (response, error) {
			return response{StatusCode: http.StatusOK, Body: host.Env.Optional("DECLARED") + "," + host.Env.Optional("UNDECLARED")}, nil
		}
	}))
	assert.Equal(t, "local,", string(stack.Anonymous().Get("/").Body))
	assert.Empty(t, stack.Host("Worker").Env.Optional("DECLARED"))
}

func TestAPanicOrATimeoutEndsTheInstance(t *testing.T) {
	stacktest.Parallel(t)
	var closed atomic.Int32
	client := start(t, stacktest.Parameter("Timeout", "1"),
		webInstances(func(host *platform.Host) webHandler {
			host.Opened(countedPool{&closed})
			return func(ctx context.Context, event *request) (response, error) {
				switch event.Body {
				case "panic":
					panic("on purpose")
				case "hang":
					<-ctx.Done()
				}
				return ok, nil
			}
		})).Anonymous()
	client.Post("/items/1", "panic").Expect(http.StatusBadGateway)
	client.Post("/items/1", "hang").Expect(http.StatusBadGateway)
	assert.EqualValues(t, 2, closed.Load())
	client.Get("/").Expect(http.StatusOK)
}

func TestAnInvocationOutlivesItsClient(t *testing.T) {
	stacktest.Parallel(t)
	client, leave := context.WithCancel(t.Context())
	stack := start(t, web(func(ctx context.Context, _ *request) (response, error) {
		leave()
		return ok, ctx.Err()
	}))
	got := httptest.NewRecorder()
	stack.ServeHTTP(got, httptest.NewRequestWithContext(client, http.MethodGet, "/", nil))
	assert.Equal(t, http.StatusOK, got.Code)
}

func TestInvokeTakesAndGivesJSON(t *testing.T) {
	stacktest.Parallel(t)
	stack := start(t, web(func(_ context.Context, event *request) (response, error) {
		return response{StatusCode: http.StatusOK, Body: event.Path}, nil
	}))
	answer, err := stack.Invoke(t.Context(), "Web", []byte(`{"path": "/sent"}`))
	require.NoError(t, err)
	assert.Contains(t, string(answer), `"body":"/sent"`)
	_, err = stack.Invoke(t.Context(), "Web", []byte(`[]`))
	assert.ErrorContains(t, err, "not the function's kind of event")
}
