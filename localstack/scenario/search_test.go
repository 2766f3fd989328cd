package scenario

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/aws/aws-lambda-go/events"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/platform"
	"seckill/shared/search"
	"seckill/shared/seckill"
)

func TestSearchWorksWithoutOpenSearch(t *testing.T) {
	s := startShopfront(t)
	s.CreateProduct(fields{"sku": "phone", "name": "Apple iPhone 15 手机"})
	s.CreateProduct(fields{"sku": "tea", "name": "Green tea"})
	for _, text := range []string{"手机", "机", "IPHONE", "iph", `"iphone" /手机*`} {
		assert.Equal(t, []string{"phone"}, s.search(text), text)
	}
	for _, text := range []string{"iphnoe", `"`, "*", "/.*/", `\`, "tea OR iphone", "\x00", "\xff"} {
		assert.Empty(t, s.search(text), text)
	}
	listing := stacktest.Read[search.Products](s.Anonymous().Get("/api/products?q=+"))
	assert.Equal(t, []string{"phone", "tea"}, skusOf(listing.Items))
	assert.False(t, listing.Degraded)

	for query, cause := range map[string]string{
		"q=" + strings.Repeat("x", 201): "200", "q=" + url.QueryEscape(strings.Repeat("茶", 101)): "100", "q=tea&cursor=x": "cursor", "cursor=x": "cursor",
	} {
		stacktest.AssertProblem(t, s.Anonymous().Get("/api/products?"+query), http.StatusUnprocessableEntity, "invalid", cause)
	}
	assert.JSONEq(t, `{"index": "", "indexed": 0}`, string(s.Admin().Post("/api/admin/reindex", nil).Expect(http.StatusOK).Body))
}

func TestSearchFindsOtherFormsOfAWordAndForAdminsTheStartOfASKU(t *testing.T) {
	s := startShopfront(t)
	s.CreateProduct(fields{"sku": "KT-1700", "name": "Kettle"})
	s.CreateProduct(fields{"sku": "KT-2000", "name": "Żółty"})
	s.CreateProduct(fields{"sku": "TS-1", "name": "Men's T-Shirt"})
	for text, want := range map[string]string{"kettles": "KT-1700", "zolty": "KT-2000", "mens tshirt": "TS-1", "\ufeffｔｓ－１": "TS-1"} {
		assert.Equal(t, []string{want}, s.search(text), text)
	}
	assert.Empty(t, s.search("kt-"))
	assert.Equal(t, []string{"KT-2000", "KT-1700"}, skusOf(stacktest.ListAll[seckill.Product](s.Admin(), "/api/admin/products?limit=1&q=kt-")))
	assert.Len(t, stacktest.Read[search.Products](s.Anonymous().Get("/api/products?q=%E2%80%8B")).Items, 3, "a blank search is a listing")
}

func TestPagesOfLargeProductsFitLambdasReply(t *testing.T) {
	bulky(t)
	s := startShopfront(t, stacktest.Racing())
	var want []string
	for i := range 100 {
		want = append(want, s.CreateProduct(fields{"sku": fmt.Sprintf("%03d", i), "description": strings.Repeat("<", 10_000)}))
	}
	for _, path := range []string{"/api/products?limit=200", "/api/products?limit=200&q=trail"} {
		event, err := json.Marshal(string(s.Anonymous().Get(path).Expect(http.StatusOK).Body))
		require.NoError(t, err)
		assert.Less(t, len(event), 6<<20)
		assert.Equal(t, want, skusOf(stacktest.ListAll[seckill.Product](s.Anonymous(), path)))
	}
}

func TestACrowdOfSearchersReadsTheCatalogueOnce(t *testing.T) {
	bulky(t)
	s := startShopfront(t, stacktest.Racing())
	want := s.seedProducts(600)
	statuses := together(30, func(i int) int { return s.Anonymous().Get(fmt.Sprint("/api/products?q=widget+", i)).Status })
	assert.Equal(t, []int{http.StatusOK}, slices.Compact(statuses))
	assert.LessOrEqual(t, s.reads.Load(), int64(6), "there are three pages")
	assert.Equal(t, want, skusOf(stacktest.ListAll[seckill.Product](s.Anonymous(), "/api/products?limit=200&q="+url.QueryEscape("widg 部件"))))

	s.Clock.Advance(time.Minute)
	s.reads.Store(0)
	s.editProduct("p-00000", fields{"name": "Gadget"})
	assert.Equal(t, []string{"p-00000"}, s.search("gadget"))
	assert.EqualValues(t, 1, s.reads.Load(), "only the changes are read")
}

func TestSearchIsLimitedForEachAddress(t *testing.T) {
	s := startShopfront(t)
	searchFrom := func(address string) int {
		request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/api/products?q=tea", nil)
		request.RemoteAddr = address
		recorder := httptest.NewRecorder()
		s.ServeHTTP(recorder, request)
		return recorder.Code
	}
	for range 100 {
		s.search("tea")
	}
	// Redis expires the allowance by the real clock, which a slow machine may have reached.
	var refused stacktest.Response
	stacktest.Eventually(t, "a search is refused", func() bool {
		refused = s.Anonymous().With("X-Forwarded-For", "192.0.2.9").Get("/api/products?q=tea")
		return refused.Status != http.StatusOK
	})
	stacktest.AssertProblem(t, refused, http.StatusTooManyRequests, "rate_limited")
	assert.Equal(t, http.StatusOK, searchFrom("192.0.2.1:1"))
	s.Anonymous().Get("/api/products").Expect(http.StatusOK)
	s.Clock.Advance(50 * time.Millisecond)
	s.search("tea")

	s.Links.Redis.Store(stacktest.RedisDown)
	for range 100 {
		s.search("tea")
	}
	assert.Equal(t, http.StatusTooManyRequests, searchFrom("192.0.2.1:1"))
}

// standIn answers in OpenSearch's place, for faults that a real one cannot be made to have.
func standIn(t *testing.T, answer http.HandlerFunc) string {
	t.Helper()
	server := httptest.NewServer(answer)
	t.Cleanup(server.Close)
	return server.URL
}

func TestAHangingOpenSearchDelaysNoWriteAndFewSearches(t *testing.T) {
	var searches, others atomic.Int64
	s := startShopfront(t, stacktest.Parameter("OpenSearchUrl", standIn(t, func(_ http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/_search") {
			searches.Add(1)
		} else {
			others.Add(1)
		}
		<-t.Context().Done()
	})))
	s.Pause("IndexFunction")
	sku := s.CreateProduct(nil)
	s.editProduct(sku, fields{"name": "Kettle"})
	s.PlaceOrder(s.Buyer("ann"), s.CreateSale(fields{"sku": sku}), nil)
	assert.Zero(t, others.Load())
	for i := range 30 {
		assert.Equal(t, []string{sku}, s.search("kettle"+strings.Repeat(" ", i)))
	}
	assert.InDelta(t, 3, searches.Load(), 1, "two to notice the outage, and perhaps a probe")
}

func TestTheStreamIsRetriedFromTheFirstRecordThatMaySucceed(t *testing.T) {
	s := startShopfront(t, stacktest.Parameter("OpenSearchUrl", standIn(t, func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprint(w, `{"errors": true, "items": [{"index": {"status": 201}}, {"index": {"status": 409}},
			{"index": {"status": 400}}, {"index": {"status": 429}}, {"index": {"status": 200}}]}`)
	})))
	var event events.DynamoDBEvent
	for i, document := range []string{"not JSON", `{"sku": "written"}`, `{"sku": "stale"}`, `{"sku": "rejected"}`, `{"sku": "throttled"}`, `{"sku": "written"}`} {
		event.Records = append(event.Records, events.DynamoDBEventRecord{Change: events.DynamoDBStreamRecord{
			SequenceNumber: fmt.Sprint(i),
			NewImage: map[string]events.DynamoDBAttributeValue{
				"pk": events.NewStringAttribute("products"), "schemaVersion": events.NewNumberAttribute("1"), "doc": events.NewStringAttribute(document),
			},
		}})
	}
	payload, err := json.Marshal(event)
	require.NoError(t, err)
	answer, err := s.Invoke(t.Context(), "IndexFunction", payload)
	require.NoError(t, err)
	assert.JSONEq(t, `{"batchItemFailures": [{"itemIdentifier": "4"}]}`, string(answer))
}

func TestOpenSearchCallsAreSignedOnlyWhenTheDeploymentSaysSo(t *testing.T) {
	s := startShopfront(t)
	authorizations := make(chan string, 1)
	address := standIn(t, func(w http.ResponseWriter, r *http.Request) {
		authorizations <- r.Header.Get("Authorization")
		_, _ = fmt.Fprint(w, "{}")
	})
	for signed, want := range map[string]string{"false": `^$`, "true": `^AWS4-HMAC-SHA256 Credential=test/\d+/us-east-1/es/aws4_request`} {
		variables := map[string]string{"SECKILL_STACK": "s", "SECKILL_OPENSEARCH_URL": address, "SECKILL_OPENSEARCH_SIGV4": signed}
		host := s.Host("ShopFunction")
		host.Env = platform.NewEnv(func(name string) string { return variables[name] })
		engine := search.NewEngine(host)
		_, err := engine.Search(t.Context(), search.Query{})
		require.NoError(t, err)
		assert.Regexp(t, want, <-authorizations)
	}
}
