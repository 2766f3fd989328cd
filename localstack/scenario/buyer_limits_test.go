package scenario

import (
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	smithyhttp "github.com/aws/smithy-go/transport/http"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/platform"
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
	w.world = start(t, append(options, stacktest.Customize(func(function string, clients *platform.Clients) {
		if !slices.Contains([]string{"OrdersFunction", "AdmitFunction", "WebFunction"}, function) {
			return
		}
		clients.Now = func() time.Time { return began.Add(time.Duration(w.ahead.Load())) }
		next := clients.AWS.HTTPClient
		clients.AWS.HTTPClient = aws.HTTPClient(smithyhttp.ClientDoFunc(func(request *http.Request) (*http.Response, error) {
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
				assertProblem(t, call("ann"), http.StatusTooManyRequests, "rate_limited", "this route")
			}
			assert.Equal(t, before, w.dynamoCalls.Load(), "a refused call costs DynamoDB nothing")
			assert.NotEqual(t, http.StatusTooManyRequests, call("bob").Status)
			w.ahead.Add(int64(time.Minute))
			assert.NotEqual(t, http.StatusTooManyRequests, call("ann").Status)
		})
	}
}
