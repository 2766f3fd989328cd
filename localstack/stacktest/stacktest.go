// Package stacktest gives each test a stack of its own.
//
// By default the stores are kumo and miniredis. With the build tag `independent` they are moto and
// Valkey, at SECKILL_TEST_AWS_ENDPOINT and SECKILL_TEST_REDIS_URL.
package stacktest

import (
	"log/slog"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/sivchari/kumo"
	"github.com/stretchr/testify/require"

	"seckill/localstack"
	"seckill/shared/platform"
)

// kumo's state belongs to the process, so one server does for all tests.
var sharedKumo = sync.OnceValue(kumo.NewServer)

// Option changes a test's stack.
type Option func(*localstack.Options)

// Racing is for a test that races or loads the store. It runs on kumo even with the tag, since
// moto is slow and not thread-safe. Redis is still Valkey there.
func Racing() Option {
	return func(o *localstack.Options) { o.AWSEndpoint, o.WrapHTTP = sharedKumo().URL, nil }
}

// Parameter sets a parameter of the template.
func Parameter(name, value string) Option {
	return func(o *localstack.Options) { o.Parameters[name] = value }
}

// Customize changes the host of each new instance, after any earlier Customize.
func Customize(customize func(function string, host *platform.Host)) Option {
	return func(o *localstack.Options) {
		earlier := o.Customize
		o.Customize = func(function string, host *platform.Host) {
			if earlier != nil {
				earlier(function, host)
			}
			customize(function, host)
		}
	}
}

// RedeliverAfter brings failed messages back after so many whole seconds, not after minutes.
func RedeliverAfter(timeout time.Duration) Option {
	return func(o *localstack.Options) { o.VisibilityTimeout = timeout }
}

// Parallel is t.Parallel on the embedded stores. The independent ones get one test at a time.
func Parallel(t *testing.T) {
	t.Helper()
	if !Independent {
		t.Parallel()
	}
}

// Stack is a running stack that stops with its test.
type Stack struct {
	*localstack.Stack
	t testing.TB
}

// Start runs a whole stack. The test fails if a function makes a call that its role would deny.
// If the test fails, it prints the stack's warnings.
func Start(t testing.TB, options ...Option) *Stack {
	t.Helper()
	configured := configure(t, options)
	roles := WatchRoles(&configured)
	stack, err := localstack.Start(t.Context(), configured)
	require.NoError(t, err)
	t.Cleanup(func() { roles.Judge(t, stack.Deployment) })
	t.Cleanup(stack.Abort)
	return &Stack{Stack: stack, t: t}
}

// Stores only creates the stack's resources, for tests of adapters. Its Env and Clients give what
// an adapter's constructor takes.
func Stores(t testing.TB, options ...Option) *localstack.Deployment {
	t.Helper()
	configured := configure(t, options)
	roles := WatchRoles(&configured)
	deployment, err := localstack.Deploy(t.Context(), configured)
	require.NoError(t, err)
	t.Cleanup(func() { roles.Judge(t, deployment) })
	t.Cleanup(deployment.Close)
	return deployment
}

func configure(t testing.TB, options []Option) localstack.Options {
	t.Helper()
	configured := localstack.Options{
		Name: localstack.RandomName(),
		Log:  slog.New(slog.NewTextHandler(newFailureLog(t), &slog.HandlerOptions{Level: slog.LevelWarn})),
		// A busy machine must not look like an outage.
		Parameters: map[string]string{"RedisTimeout": "10s"},
	}
	if Independent {
		configured.RedisURL = requiredVariable(t, "SECKILL_TEST_REDIS_URL")
		configured.AWSEndpoint = requiredVariable(t, "SECKILL_TEST_AWS_ENDPOINT")
		configured.WrapHTTP = serialiseDynamoDB
	} else {
		configured.AWSEndpoint = sharedKumo().URL
	}
	for _, option := range options {
		option(&configured)
	}
	return configured
}

func requiredVariable(t testing.TB, name string) string {
	t.Helper()
	value := os.Getenv(name)
	require.NotEmpty(t, value, "the build tag `independent` needs %s", name)
	return value
}
