// Package faults runs the stack's real functions on the real emulators, and does to them what AWS
// does and emulators do not. It owns the clock, the order of store calls, message delivery and
// timers, so everything that happens follows from one seed.
package faults

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/alicebob/miniredis/v2"
	"github.com/sivchari/kumo"
	"github.com/stretchr/testify/require"

	"seckill/localstack"
	"seckill/shared/platform"
)

// kumo's state belongs to the process, so one server does for all worlds.
var sharedKumo = sync.OnceValue(kumo.NewServer)

// World is one deployment under simulated time. Only the actor whose turn it is may use it.
type World struct {
	*localstack.Deployment
	// Profile may be changed at any time.
	Profile Profile
	Rand    *rand.Rand
	// Redis is for looking at. Functions reach it through their hooks.
	Redis *miniredis.Miniredis
	// Equip may change the host of each new instance, such as to route HTTP through its Call.
	Equip []func(*Instance, *platform.Host)
	Watchers
	// Injected counts the faults so far, by name.
	Injected map[string]int
	// DeadLetters has the messages that failed as often as their queue allows.
	DeadLetters []string

	t       *testing.T
	clock   clock
	started time.Time
	trace   strings.Builder
	errands chan func()
	done    chan struct{}

	idle    map[string][]*Instance
	outages map[Service]outage
	tables  *tables
	queues  map[string]*queue
	cache   *cache
	limits  *limits
	timers  map[string]*timer
	// busy counts invocations and undelivered messages.
	busy int
}

// Watchers are told what reaches the stores, at the instant that it does.
type Watchers struct {
	// OnCommit gets the items of one successful write to DynamoDB.
	OnCommit []func([]Change)
	// OnSend gets each message that SQS has stored, with its queue's logical id.
	OnSend []func(queue, body string)
	// OnRedis follows each command that Redis has run.
	OnRedis []func()
	// OnRedisLoss follows each time that Redis has lost data.
	OnRedisLoss []func()
	// OnWarning gets each warning that a function logs.
	OnWarning []func(line string)
}

// New deploys a stack that is removed when the test ends.
func New(t *testing.T, seed uint64, parameters map[string]string) *World {
	t.Helper()
	// Not the deployment's own miniredis, whose keys expire by the real clock.
	server := miniredis.RunT(t)
	deployment, err := localstack.Deploy(t.Context(), localstack.Options{
		Name: localstack.RandomName(), AWSEndpoint: sharedKumo().URL, RedisURL: "redis://" + server.Addr(), Parameters: parameters,
		BuyerSecret: strings.Repeat("buyer", 8), AdminSecret: strings.Repeat("admin", 8),
	})
	require.NoError(t, err)
	t.Cleanup(deployment.Close)
	w := &World{
		Deployment: deployment, Rand: newRand(seed), Redis: server, Injected: map[string]int{},
		t: t, errands: make(chan func()), done: make(chan struct{}),
		idle: map[string][]*Instance{}, outages: map[Service]outage{}, timers: map[string]*timer{},
	}
	go w.runErrands()
	t.Cleanup(func() { close(w.errands) })
	w.AWS.HTTPClient = outsideHTTP{world: w, client: w.AWS.HTTPClient}
	w.tables, w.queues, w.cache, w.limits = newTables(w), newQueues(w), newCache(w), newLimits(w)
	t.Cleanup(w.deleteSchedules)
	return w
}

// Run gives main the first turn, and ends all actors when it returns.
func (w *World) Run(main func(*Actor)) {
	synctest.Test(w.t, func(*testing.T) {
		w.started, w.cache.at = time.Now(), time.Now()
		w.clock.arrived = make(chan struct{}, 1)
		w.Go("main", func(a *Actor) {
			defer w.clock.stopped.Store(true)
			main(a)
		})
		w.clock.run()
		for _, instances := range w.idle {
			for _, instance := range instances {
				instance.close()
			}
		}
		// A function that was killed inside an HTTP call has left that client's timer running.
		time.Sleep(time.Minute)
	})
}

// Settle waits until no function runs, no message waits and no timer is due within the horizon.
// It reports whether that came about within the limit.
func (a *Actor) Settle(horizon, limit time.Duration) bool {
	for deadline := time.Now().Add(limit); time.Now().Before(deadline); a.Sleep(100 * time.Millisecond) {
		if a.world.busy == 0 && !a.world.timerDueBy(time.Now().Add(horizon)) {
			return true
		}
	}
	return false
}

// Tracef adds a line to the trace.
func (w *World) Tracef(who, format string, args ...any) {
	fmt.Fprintf(&w.trace, "%11.6f %-13s %s\n", time.Since(w.started).Seconds(), who, fmt.Sprintf(format, args...))
}

// Trace is all that has happened. The same seed gives the same text.
func (w *World) Trace() string {
	return strings.ReplaceAll(w.trace.String(), w.Options.Name+"-", "")
}

// must is for the layer's own calls to an emulator, without which a run means nothing.
func must[T any](result T, err error) T {
	if err != nil {
		panic(fmt.Errorf("the fault layer's own call failed: %w", err))
	}
	return result
}

// The layer's own calls take no simulated time, and nothing cancels them.
var background = context.Background()

func newRand(seed uint64) *rand.Rand {
	return rand.New(rand.NewPCG(seed, 0x5ec4111)) //nolint:gosec // It must repeat.
}
