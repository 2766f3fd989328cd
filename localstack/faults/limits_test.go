package faults

import (
	"context"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"seckill/localstack"
)

func TestAFloodedRouteTakesNothingFromAnother(t *testing.T) {
	w := New(t, 1, map[string]string{"OtherRateLimit": "3"})
	w.Profile.RouteThrottles = true
	passed := func(a *Actor, path string) (count int) {
		for range 10 {
			if a.Serve(httptest.NewRequestWithContext(background, http.MethodGet, path, nil)).StatusCode != http.StatusTooManyRequests {
				count++
			}
		}
		return count
	}
	w.Run(func(a *Actor) {
		assert.Equal(t, 3, passed(a, "/api/time"))
		assert.Equal(t, 3, passed(a, "/api/orders"))
		assert.Equal(t, 10, passed(a, "/api/orders/1"))
		a.Sleep(time.Second / 2)
		assert.Equal(t, 1, passed(a, "/api/time"))
	})
}

func TestConcurrencyIsSharedUnlessItIsReserved(t *testing.T) {
	for reserve, want := range map[string]struct{ buys, places int }{"false": {500, 0}, "true": {185, 60}} {
		w := New(t, 1, map[string]string{"ReserveConcurrency": reserve})
		w.Profile.Concurrency = 500
		admitted := func(function string) (count int) {
			for w.takeConcurrency("test", function) != nil {
				count++
			}
			return count
		}
		w.Run(func(*Actor) {
			assert.Equal(t, want.buys, admitted("BuyFunction"))
			assert.Equal(t, want.places, admitted("PlaceFunction"))
		})
	}
}

func TestOnlyProvisionedInstancesStartAtOnce(t *testing.T) {
	w := New(t, 1, map[string]string{"BuyInstances": "2"})
	w.Profile.StartTime = Span{time.Second, time.Second}
	var waits []time.Duration
	w.Run(func(a *Actor) {
		start := time.Now()
		a.Fork(3, func(a *Actor, _ int) {
			assert.NoError(t, a.invoke("BuyFunction", func(context.Context, localstack.Handler) error {
				waits = append(waits, time.Since(start))
				a.Sleep(latency)
				return nil
			}))
		})
	})
	assert.Equal(t, []time.Duration{0, 0, time.Second}, waits)
}

func TestPollersRampUpUnlessTheyAreProvisioned(t *testing.T) {
	for provisioned, want := range map[string][]int{"0": {5, 10}, "2": {20, 20}} {
		w := New(t, 1, map[string]string{"PlacePollers": provisioned})
		w.Profile.Latency, w.Profile.PollerRamp = Span{100 * time.Millisecond, 100 * time.Millisecond}, true
		var pollers []int
		w.Run(func(a *Actor) {
			orders := w.queues[w.Queues["OrderQueue"].URL]
			for range 2000 {
				orders.accept("unreadable", 0)
			}
			for _, wait := range []time.Duration{time.Millisecond, 1100 * time.Millisecond} {
				a.Sleep(wait)
				pollers = append(pollers, orders.pollers)
			}
		})
		assert.Equal(t, want, pollers, provisioned)
	}
}
