package faults

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestInstancesThatRedisThrottlesBackOffAndAllGetIn(t *testing.T) {
	const instances, perSecond = 20, 5
	w := New(t, 1, nil)
	w.Profile.Latency, w.Profile.SignInsPerSecond = Span{latency, latency}, perSecond
	w.Run(func(a *Actor) {
		a.Fork(instances, func(a *Actor, _ int) {
			shop := w.newInstance("ShopFunction")
			_, event, err := w.Route(httptest.NewRequestWithContext(background, http.MethodGet, "/api/health", nil))
			if !assert.NoError(t, err) { //nolint:testifylint // This is not the test's goroutine.
				return
			}
			for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); a.Sleep(latency) {
				if response, _ := shop.handler.API(background, event); response.StatusCode == http.StatusOK {
					break
				}
			}
			shop.close()
		})
	})
	assert.Len(t, w.cache.signedIn, instances)
	assert.GreaterOrEqual(t, w.Injected["throttled sign-in"], instances-perSecond)
	assert.Less(t, w.Injected["throttled sign-in"], 3*instances, "each asks 25 times a second, but backs off from signing in")
}
