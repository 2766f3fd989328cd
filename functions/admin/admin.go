// Package admin serves the merchant's API.
package admin

import (
	"errors"
	"strings"
	"time"

	"github.com/bojanz/currency"

	"seckill/shared/antibot/blocks"
	"seckill/shared/antibot/suspects"
	"seckill/shared/catalog"
	"seckill/shared/gate"
	"seckill/shared/ledger"
	"seckill/shared/line"
	"seckill/shared/notify/webhooks"
	"seckill/shared/orders"
	"seckill/shared/platform"
	"seckill/shared/platform/cache"
	"seckill/shared/platform/httpapi"
	"seckill/shared/platform/httpapi/rest"
	"seckill/shared/repair"
	"seckill/shared/repair/reconcile"
	"seckill/shared/sales"
	"seckill/shared/search"
	"seckill/shared/search/indexing"
)

// Long work starts nothing new after this, so that a call ends within 20 seconds.
const workTime = 17 * time.Second

type function struct {
	ledger     *ledger.Ledger
	catalog    *catalog.Catalog
	cache      *cache.Cache
	search     *search.Service
	indexer    *indexing.Indexer
	sales      *sales.Editor
	orders     *orders.Service
	hasStripe  bool
	repairer   *repair.Repairer
	reconciler *reconcile.Reconciler
	webhooks   *webhookAPI
	blocks     *blocks.Service
	watch      *suspects.Watch
	entrants   *line.Entrants
	currency   string
	now        func() time.Time

	diagnostics diagnostics
}

// New returns the function.
func New(host *platform.Host) (httpapi.Handler, error) {
	f := &function{
		ledger:      ledger.New(host, webhooks.NewStore(host)),
		catalog:     catalog.New(host),
		cache:       cache.New(host),
		hasStripe:   host.Env.HasStripe(),
		webhooks:    newWebhookAPI(host),
		entrants:    line.NewEntrants(host),
		watch:       suspects.New(host),
		currency:    platform.Parse(host.Env, "SECKILL_CURRENCY", parseCurrency),
		now:         host.Now,
		diagnostics: newDiagnostics(host.Env),
	}
	g := gate.New(host)
	f.orders = orders.New(host, f.ledger)
	f.repairer = repair.NewRepairer(host, f.ledger, g)
	f.reconciler = reconcile.NewOnDemand(host, f.ledger, g)
	f.sales = sales.NewEditor(host, sales.New(host, f.ledger, g), f.repairer.Check, f.orders.CancelUnpaid)
	f.search = search.NewService(host, f.catalog, f.cache)
	f.indexer = indexing.New(host, f.catalog)
	f.blocks = blocks.New(host, f.ledger)
	api := rest.New()
	f.routes(api)
	return api.Handler(host, rest.Admin), host.Env.Err()
}

// Describe adds the function's operations to an API that is only described, never served.
func Describe(api *rest.API) { new(function).routes(api) }

func (f *function) routes(api *rest.API) {
	f.productRoutes(api)
	f.saleRoutes(api)
	f.repairRoutes(api)
	f.orderRoutes(api)
	f.moneyRoutes(api)
	f.accountRoutes(api)
	f.reportRoutes(api)
	f.webhooks.routes(api)
	f.blockRoutes(api)
	f.suspectRoutes(api)
	f.diagnostics.routes(api)
}

func (f *function) deadline() time.Time { return f.now().Add(workTime) }

type idInput struct {
	ID string `path:"id"`
}

func parseCurrency(text string) (string, error) {
	code := strings.ToUpper(strings.TrimSpace(text))
	if code == "" || !currency.IsValid(code) {
		return "", errors.New("not an ISO 4217 currency code, such as USD")
	}
	return code, nil
}
