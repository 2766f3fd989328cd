// Package shop serves what anyone may read: sales, products, the time and health.
package shop

import (
	"context"
	"encoding/json"
	"time"

	"golang.org/x/time/rate"

	assets "seckill"
	"seckill/shared/catalog"
	"seckill/shared/gate"
	"seckill/shared/ledger"
	"seckill/shared/notify/webhooks"
	"seckill/shared/platform"
	"seckill/shared/platform/cache"
	"seckill/shared/platform/httpapi"
	"seckill/shared/platform/httpapi/rest"
	"seckill/shared/platform/ratelimit"
	"seckill/shared/platform/redisconn"
	"seckill/shared/sales"
	"seckill/shared/search"
	"seckill/shared/seckill"
)

// What one instance may ask of the ledger, so that a crowd cannot slow the placing of orders
// while the cache is down, or with made-up ids.
const (
	ledgerReadsPerSecond = 20
	ledgerReadBurst      = 200
)

var errBusy = seckill.Errorf(seckill.CodeUnavailable, "too many reads are reaching the database; try again in a second")

type function struct {
	gate        *gate.Gate
	redis       *redisconn.Conn
	ledger      *ledger.Ledger
	catalog     *catalog.Catalog
	cache       *cache.Cache
	limiter     ratelimit.Limiter
	search      *search.Service
	sales       *sales.Service
	hasStripe   bool
	pollSeconds int
	now         func() time.Time
	ledgerReads *rate.Limiter
	searches    *rate.Limiter
	replies     *replyCache
}

// New returns the function.
func New(host *platform.Host) (httpapi.Handler, error) {
	f := &function{
		gate:        gate.New(host),
		redis:       redisconn.Open(host),
		ledger:      ledger.New(host, webhooks.NewStore(host)),
		catalog:     catalog.New(host),
		cache:       cache.New(host),
		limiter:     ratelimit.New(host),
		hasStripe:   host.Env.HasStripe(),
		pollSeconds: readPollSeconds(host.Env),
		now:         host.Now,
		ledgerReads: rate.NewLimiter(ledgerReadsPerSecond, ledgerReadBurst),
		searches:    rate.NewLimiter(rate.Every(searchInterval), searchBurst),
	}
	f.search = search.NewService(host, f.catalog, f.cache)
	f.sales = sales.New(host, f.ledger, f.gate)
	api := rest.New()
	f.routes(api)
	f.replies = newReplyCache(host.Now, api.Handler(host))
	return f.replies.handle, host.Env.Err()
}

// Describe adds the function's operations to an API that is only described, never served.
func Describe(api *rest.API) { new(function).routes(api) }

func (f *function) routes(api *rest.API) {
	rest.Route(api, rest.Operation{ID: "getHealth", Route: "GET /api/health", Access: rest.Public, Summary: "Check that the gate and the ledger answer"}, f.getHealth)
	rest.Route(api, rest.Operation{ID: "getTime", Route: "GET /api/time", Access: rest.Public, Summary: "Read the server's clock"}, f.getTime)
	rest.RouteRaw(api, rest.Operation{ID: "getOpenAPI", Route: "GET /api/openapi.json", Access: rest.Public, Summary: "Read this document"}, getOpenAPI)
	f.saleRoutes(api)
	f.productRoutes(api)
}

const cacheForOneSecond = "public, max-age=1"

// cacheable is an answer that any cache may keep for a while.
type cacheable[Body any] struct {
	CacheControl string `header:"Cache-Control"`
	Body         Body
}

func forOneSecond[Body any](body Body) *cacheable[Body] {
	return &cacheable[Body]{CacheControl: cacheForOneSecond, Body: body}
}

func (f *function) mayReadLedger() error {
	if !f.ledgerReads.AllowN(f.now(), 1) {
		return errBusy
	}
	return nil
}

type clock struct {
	Now time.Time `json:"now"`
}

func (f *function) getTime(context.Context, *struct{}) (clock, error) {
	f.replies.doNotCache()
	return clock{Now: seckill.Instant(f.now())}, nil
}

func getOpenAPI(context.Context, *struct{}) (*cacheable[json.RawMessage], error) {
	return forOneSecond(json.RawMessage(assets.OpenAPI)), nil
}
