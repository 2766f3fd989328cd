package doctor

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/alicebob/miniredis/v2"
	"github.com/alicebob/miniredis/v2/server"
	"github.com/aws/aws-sdk-go-v2/aws"
	smithyhttp "github.com/aws/smithy-go/transport/http"
	"github.com/stretchr/testify/assert"

	"seckill/cmd/seckill/awsstack"
	"seckill/localstack"
	"seckill/localstack/stacktest"
	"seckill/shared/platform"
	"seckill/shared/platform/apiclient"
)

func answering(t *testing.T, status int, body string) string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestConcurrencyFailsOnANewAccount(t *testing.T) {
	run := func(status int, body string) Result {
		config := aws.Config{Region: "eu-west-1", Credentials: aws.AnonymousCredentials{}, BaseEndpoint: new(answering(t, status, body))}
		return checkConcurrency(t.Context(), &session{Target: Target{Stack: &awsstack.Stack{AWS: config}}})
	}
	const quotas = `{"Quotas": [{"QuotaName": "Concurrent executions", "Value": %d}]}`
	assertPasses(t, run(http.StatusOK, fmt.Sprintf(quotas, 1000)))
	assertFails(t, run(http.StatusOK, fmt.Sprintf(quotas, 10)), "may run 10 functions", "Service Quotas for eu-west-1")
	assertFails(t, run(http.StatusBadRequest, `{"__type": "AccessDeniedException"}`), "AccessDenied", "servicequotas:ListServiceQuotas")
}

// deployOnCache gives a stack a cache that refuses commands with these words.
func deployOnCache(t *testing.T, refusals map[string]string) *deployment {
	t.Helper()
	cache := miniredis.RunT(t)
	cache.RequireUserAuth("shop", "dummy")
	d := deploy(t, func(o *localstack.Options) { o.RedisURL = "redis://shop:dummy@" + cache.Addr() })
	cache.Server().SetPreHook(func(peer *server.Peer, command string, _ ...string) bool {
		refusal, refused := refusals[command]
		if refused {
			peer.WriteError(refusal)
		}
		return refused
	})
	return d
}

func TestCacheChecksTellTheFailuresApart(t *testing.T) {
	const (
		wrongPassword = "WRONGPASS invalid username-password pair or user is disabled."
		noScripts     = "NOPERM User shop has no permissions to run the 'evalsha' command"
		noMemory      = "OOM command not allowed when used memory > 'maxmemory'."
	)
	for name, test := range map[string]struct {
		refusals              map[string]string
		signInFix, scriptsFix string
	}{
		"healthy":         {},
		"sign-in refused": {map[string]string{"HELLO": wrongPassword, "AUTH": wrongPassword}, "elasticache:Connect", "Fix the sign-in"},
		"scripts refused": {map[string]string{"EVAL": noScripts, "EVALSHA": noScripts}, "", "access string"},
		"full":            {map[string]string{"EVAL": noMemory, "EVALSHA": noMemory}, "", "limit on stored data"},
	} {
		t.Run(name, func(t *testing.T) {
			s := deployOnCache(t, test.refusals).open(longPatience)
			// No local cache takes IAM tokens, but each refuses a sign-in in the same way.
			s.server.CacheUsesIAM = true
			expect := func(result Result, fix string) {
				if fix == "" {
					assertPasses(t, result)
				} else {
					assertFails(t, result, "the cache", fix)
				}
			}
			expect(checkCacheSignIn(t.Context(), s), test.signInFix)
			expect(checkScripts(t.Context(), s), test.scriptsFix)
		})
	}
}

func TestEncodedPathFailsBehindAProxyThatDecodes(t *testing.T) {
	d := deploy(t)
	for detail, decode := range map[string]*strings.Replacer{
		"was refused":             strings.NewReplacer("%2F", "/"),
		`arrived as "a/b c+dA 鞋"`: strings.NewReplacer("%25", "%"),
	} {
		d.putBehind(func(w http.ResponseWriter, r *http.Request) {
			decoded := httptest.NewRequestWithContext(r.Context(), r.Method, decode.Replace(r.RequestURI), r.Body)
			decoded.Header = r.Header
			d.ServeHTTP(w, decoded)
		})
		assertFails(t, d.run(encodedPathCheck, longPatience), detail, "decodes the path")
	}
}

// edge marks replies as CloudFront does.
type edge struct {
	// viewer is the address that it passes on, if any.
	viewer string
	// cached starts the paths that it answers from its cache.
	cached string
}

func (d *deployment) putBehindEdge(e edge) {
	d.putBehind(func(w http.ResponseWriter, r *http.Request) {
		r.Header.Set("CloudFront-Viewer-Address", e.viewer)
		w.Header().Set("X-Amz-Cf-Id", "an id")
		w.Header().Set("X-Cache", "Miss from cloudfront")
		if e.cached != "" && strings.HasPrefix(r.URL.Path, e.cached) {
			w.Header().Set("X-Cache", "Hit from cloudfront")
		}
		d.ServeHTTP(w, r)
	})
}

func TestClientAddressFailsUnlessItIsTheViewers(t *testing.T) {
	d := deploy(t)
	d.putBehindEdge(edge{viewer: "127.0.0.1:50000"})
	assertPasses(t, d.run(clientAddressCheck, longPatience))

	d.putBehindEdge(edge{})
	assertFails(t, d.run(clientAddressCheck, longPatience), "does not pass on", "origin request policies")

	d.putBehindEdge(edge{viewer: "198.51.100.7:50000"})
	assertFails(t, d.run(clientAddressCheck, longPatience), "count you as 127.0.0.1", "origin secret")

	d.putBehind(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Amz-Cf-Id", "an id")
		r.RemoteAddr = cmp.Or(r.Header.Get("CloudFront-Viewer-Address"), r.RemoteAddr)
		d.ServeHTTP(w, r)
	})
	assertFails(t, d.run(clientAddressCheck, longPatience), "can choose the address", "not believe them")
}

func TestAViewerIsFoundInAnIPv6Network(t *testing.T) {
	assert.True(t, isInNetwork("2001:db8:1:2::7:443", "2001:db8:1:2::/64"))
	assert.False(t, isInNetwork("2001:db8:1:3::7:443", "2001:db8:1:2::/64"))
}

func TestEdgeCachingFailsWithTooLittleOrTooMuch(t *testing.T) {
	d := deploy(t)
	d.putBehindEdge(edge{cached: "/api/sales/"})
	assertPasses(t, d.run(edgeCachingCheck, longPatience))

	d.putBehindEdge(edge{})
	assertFails(t, d.run(edgeCachingCheck, shortPatience), "never answered", "infra/edge.yaml")

	d.putBehindEdge(edge{cached: "/api/"})
	assertFails(t, d.run(edgeCachingCheck, longPatience), "keeps private replies", "infra/edge.yaml")

	d.putBehind(d.ServeHTTP)
	d.target.Stack = &awsstack.Stack{}
	assertFails(t, d.run(edgeCachingCheck, longPatience), "do not come through CloudFront", "EdgeDomainName")
}

func TestStripeModeFailsWithATestKey(t *testing.T) {
	for key, outcome := range map[string]Outcome{"sk_test_dummy": Fail, "rk_live_dummy": Pass} {
		t.Run(key, func(t *testing.T) {
			d := deploy(t, stacktest.Parameter("StripeSecretKey", key), stacktest.Parameter("StripeWebhookSecret", "whsec_dummy"),
				stacktest.Parameter("StripeApiUrl", answering(t, http.StatusNotFound, "")), stacktest.Parameter("PublicUrl", "http://127.0.0.1"))
			assert.NotEqual(t, Fail, d.run(stripeCheck, longPatience).Outcome, "a local stack may have a test key")
			d.target.Stack = &awsstack.Stack{}
			result := d.run(stripeCheck, longPatience)
			assert.Equal(t, outcome, result.Outcome, "%+v", result)
			assert.Contains(t, result.Detail, "Stripe's key is a")
		})
	}
}

func TestOrderFailsWhileNothingPlacesIt(t *testing.T) {
	d := deploy(t)
	d.Pause("PlaceFunction")
	assertFails(t, d.run(orderCheck, shortPatience), "still queued", "place function")
}

func TestSearchFailsUnlessOpenSearchFindsTheProduct(t *testing.T) {
	t.Run("it never arrives", func(t *testing.T) {
		d := deploy(t, stacktest.Parameter("OpenSearchUrl", answering(t, http.StatusOK, `{"hits": {"hits": []}}`)))
		d.Pause("IndexFunction")
		assertFails(t, d.run(searchCheck, shortPatience), "had not reached OpenSearch", "stream")
	})
	t.Run("only the plain match finds it", func(t *testing.T) {
		d := deploy(t, stacktest.Parameter("OpenSearchUrl", answering(t, http.StatusForbidden, "{}")))
		assertFails(t, d.run(searchCheck, shortPatience), "plain match", "seckill reindex")
	})
}

// withoutTimers makes Scheduler accept each schedule and then lose it.
func withoutTimers(_ string, host *platform.Host) {
	next := host.AWS.HTTPClient
	host.AWS.HTTPClient = smithyhttp.ClientDoFunc(func(r *http.Request) (*http.Response, error) {
		if strings.HasPrefix(r.URL.Path, "/schedules/") {
			return httptest.NewRecorder().Result(), nil
		}
		return next.Do(r)
	})
}

func TestTimerFailsWhenNothingClosesTheOrder(t *testing.T) {
	d := deploy(t)
	d.Pause("ExpireFunction")
	assertFails(t, d.run(timerCheck, shortPatience), "had not expired", "expire functions")
}

func TestTimerIsNotFooledByReconcile(t *testing.T) {
	d := deploy(t, stacktest.Customize(withoutTimers))
	d.putBehind(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, "/api/orders/") {
			_, err := d.Invoke(r.Context(), "ReconcileFunction", nil)
			assert.NoError(t, err)
		}
		d.ServeHTTP(w, r)
	})
	assertFails(t, d.run(timerCheck, longPatience), "only when reconcile ran", "CreateSchedule")
}

func TestARunThatIsNotListedYetCountsAsNear(t *testing.T) {
	second := func(n int) time.Time { return time.Unix(1_800_000_000+int64(n), 0) }
	runs := []apiclient.ReconcileRun{{StartedAt: second(0), FinishedAt: second(1)}}
	assert.Equal(t, second(4), lastOverlapEnd(span{second(-20), second(1)}, runs))
	assert.Zero(t, lastOverlapEnd(span{second(5), second(50)}, runs))
	assert.Equal(t, second(64), lastOverlapEnd(span{second(5), second(60)}, runs))
}
