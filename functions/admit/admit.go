// Package admit gives out challenges and passes, and tells buyers their position in line.
package admit

import (
	"context"
	"net/http"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"seckill/shared/antibot/blocklist"
	"seckill/shared/antibot/blocks"
	"seckill/shared/antibot/challenge"
	"seckill/shared/antibot/suspects"
	"seckill/shared/gate"
	"seckill/shared/ledger"
	"seckill/shared/line"
	"seckill/shared/notify/webhooks"
	"seckill/shared/platform"
	"seckill/shared/platform/cache"
	"seckill/shared/platform/httpapi"
	"seckill/shared/platform/httpapi/rest"
	"seckill/shared/platform/ratelimit"
	"seckill/shared/platform/token"
	"seckill/shared/sales"
	"seckill/shared/seckill"
)

type function struct {
	key        *token.Key
	entrants   *line.Entrants
	sales      *sales.Service
	cache      *cache.Cache
	challenges *challenge.Challenges
	blocks     *blocklist.List
	suspects   *suspects.Watch
	checks     gate.Checks
	now        func() time.Time

	cachedSales   *simplelru.LRU[seckill.SaleID, *cachedSale]
	cachedTickets *simplelru.LRU[string, seckill.Ticket]
}

// New returns the function.
func New(host *platform.Host) (httpapi.Handler, error) {
	l := ledger.New(host, webhooks.NewStore(host))
	f := &function{
		key:           token.FromEnv(host.Env, token.Buyer),
		entrants:      line.NewEntrants(host),
		sales:         sales.New(host, l, gate.New(host)),
		cache:         cache.New(host),
		challenges:    challenge.New(host),
		blocks:        blocklist.New(host),
		suspects:      suspects.New(host),
		checks:        gate.NewChecks(host),
		now:           host.Now,
		cachedSales:   platform.NewLRU[seckill.SaleID, *cachedSale](maxCachedSales),
		cachedTickets: platform.NewLRU[string, seckill.Ticket](maxCachedTickets),
	}
	f.blocks.OnLoss(blocks.New(host, l).TryRepair)
	api := rest.New()
	api.ShareLimits(ratelimit.New(host).Count)
	f.routes(api)
	return api.Handler(host, rest.Buyer), host.Env.Err()
}

// Describe adds the function's operations to an API that is only described, never served.
func Describe(api *rest.API) { new(function).routes(api) }

func (f *function) routes(api *rest.API) {
	rest.Route(api, rest.Operation{
		ID: "createChallenge", Route: "POST /api/sales/{id}/challenges", Access: rest.Buyer, Status: http.StatusCreated, Summary: "Get a challenge",
		Details: "It allows one answer. 409 not_started before passesFrom, ended, or wrong_state if the sale has no challenge. 403 blocked.",
	}, f.createChallenge)
	rest.Route(api, rest.Operation{
		ID: "createPass", Route: "POST /api/sales/{id}/passes", Access: rest.Buyer, Status: http.StatusCreated, Summary: "Get a pass, and in a queue sale a position in line",
		Details: "Asking again gives the same place. 409 not_started before passesFrom, or ended. 403 wrong_answer or blocked.",
	}, f.createPass)
	rest.Route(api, rest.Operation{
		ID: "getPlace", Route: "GET /api/sales/{id}/place", Access: rest.Buyer, Summary: "Read your position in line",
		Details: "404 until you have joined. To wait for your turn, poll the sale instead, which is cached, and compare your ticket with its turn.",
	}, f.getPosition)
}

// visit does what every route needs around serve: it refuses a blocked caller, finds the sale, and
// afterwards records the request for the search for suspects.
func visit[Reply any](ctx context.Context, f *function, id string, serve func(*cachedSale, *suspects.Visit) (Reply, error)) (reply Reply, err error) {
	visitor := suspects.Visit{Buyer: rest.Subject(ctx), Network: rest.ClientNetwork(ctx)}
	if err := f.blocks.Check(ctx, visitor.Buyer, visitor.Network, f.now()); err != nil {
		return reply, err
	}
	cached, err := f.findSale(ctx, id)
	if err != nil {
		return reply, err
	}
	reply, err = serve(cached, &visitor)
	visitor.Failed = seckill.CodeOf(err) == seckill.CodeWrongAnswer
	f.suspects.Note(ctx, cached.sale, visitor)
	return reply, err
}
