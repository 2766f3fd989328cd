package scenario

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	smithyhttp "github.com/aws/smithy-go/transport/http"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack"
	"seckill/localstack/stacktest"
	"seckill/shared/platform"
	"seckill/shared/platform/token"
)

// limitedWorld has a clock that stands still for the functions that serve buyers, so that no window
// of a limit ends during a test. It counts their calls to DynamoDB.
type limitedWorld struct {
	*world
	ahead, dynamoCalls atomic.Int64
}

func startLimited(t *testing.T, options ...stacktest.Option) *limitedWorld {
	t.Helper()
	// Counts in Redis expire by the real clock, so the window must have all its time left.
	w, began := &limitedWorld{}, time.Now().Truncate(time.Minute)
	w.world = start(t, append(options, stacktest.Customize(func(function string, host *platform.Host) {
		if !slices.Contains([]string{"OrdersFunction", "AdmitFunction", "WebFunction"}, function) {
			return
		}
		host.Now = func() time.Time { return began.Add(time.Duration(w.ahead.Load())) }
		next := host.AWS.HTTPClient
		host.AWS.HTTPClient = aws.HTTPClient(smithyhttp.ClientDoFunc(func(request *http.Request) (*http.Response, error) {
			if strings.HasPrefix(request.Header.Get("X-Amz-Target"), "DynamoDB") {
				w.dynamoCalls.Add(1)
			}
			return next.Do(request)
		}))
	}))...)
	return w
}

func TestEveryBuyerRouteHasALimit(t *testing.T) {
	w := startLimited(t)
	for _, route := range w.routesFor("buyer") {
		if route.OperationID == "buy" {
			continue // TestEachRateLimitRefusesItsOwnCrowdAndNoOther tries the sale's own limits.
		}
		t.Run(route.OperationID, func(t *testing.T) {
			require.Positive(t, route.RateLimit.Calls, "the route has no limit")
			assert.Equal(t, route.Method != http.MethodGet, route.RateLimit.Shared)
			// The limit comes before the input is read, and a bad limit or body keeps the calls cheap.
			call := func(buyer string) stacktest.Response {
				return w.Buyer(buyer).Do(route.Method, route.path("none")+"?limit=0", "{")
			}
			for range route.RateLimit.Calls {
				require.NotEqual(t, http.StatusTooManyRequests, call("ann").Status)
			}
			before := w.dynamoCalls.Load()
			for range 10 {
				stacktest.AssertProblem(t, call("ann"), http.StatusTooManyRequests, "rate_limited", "this route")
			}
			assert.Equal(t, before, w.dynamoCalls.Load(), "a refused call costs DynamoDB nothing")
			assert.NotEqual(t, http.StatusTooManyRequests, call("bob").Status)
			w.ahead.Add(int64(time.Minute))
			assert.NotEqual(t, http.StatusTooManyRequests, call("ann").Status)
		})
	}
}

// statusesOnInstances sends a request to each of three new instances of a function in turn, and
// counts the answers by status.
func (w *limitedWorld) statusesOnInstances(function string, calls int, request *http.Request) map[int]int {
	w.t.Helper()
	_, event, err := w.Route(request)
	require.NoError(w.t, err)
	instances := make([]localstack.Handler, instancesInFlood)
	for i := range instances {
		instances[i], err = w.Build(function, w.Host(function))
		require.NoError(w.t, err)
	}
	statuses := map[int]int{}
	for i := range calls {
		response, err := instances[i%len(instances)].API(w.t.Context(), event)
		require.NoError(w.t, err)
		statuses[response.StatusCode]++
	}
	return statuses
}

// Each instance lets a caller's first call through without counting it.
const instancesInFlood = 3

func TestInstancesShareTheLimitOnABuyersWrites(t *testing.T) {
	const limit, flood = 120, 300
	w := startLimited(t)
	authorization := "Bearer " + w.Token(token.Buyer, token.Caller{Subject: "ann"}, time.Now().Add(time.Hour))
	for function, path := range map[string]string{
		"AdmitFunction": "/api/sales/none/passes",
	} {
		request := httptest.NewRequestWithContext(t.Context(), http.MethodPost, path, nil)
		request.Header.Set("Authorization", authorization)
		before := w.dynamoCalls.Load()
		statuses := w.statusesOnInstances(function, flood, request)
		assert.Equal(t, map[int]int{404: limit + instancesInFlood, 429: flood - limit - instancesInFlood}, statuses, function)
		assert.LessOrEqual(t, w.dynamoCalls.Load()-before, int64(limit+instancesInFlood), function)
	}
}

func TestInstancesShareTheLimitOnSignIns(t *testing.T) {
	bulky(t)
	const limit, flood = 600, 700
	provider := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(provider.Close)
	w := startLimited(t, stacktest.Parameter("OidcIssuer", provider.URL), stacktest.Parameter("OidcClientId", "shop"),
		stacktest.Parameter("PublicUrl", "http://127.0.0.1"))
	request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/auth/callback?state=buyer-1&code=made-up", nil)
	request.Header.Set("Cookie", "login-buyer-1=nonce.verifier")
	statuses := w.statusesOnInstances("WebFunction", flood, request)
	assert.Equal(t, map[int]int{303: limit + instancesInFlood, 429: flood - limit - instancesInFlood}, statuses)
}
