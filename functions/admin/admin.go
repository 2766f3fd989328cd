// Package admin serves the merchant's API.
package admin

import (
	"errors"
	"strings"
	"time"

	"github.com/bojanz/currency"

	"seckill/shared/blocking"
	"seckill/shared/cache"
	"seckill/shared/catalog"
	"seckill/shared/desk"
	"seckill/shared/finding"
	"seckill/shared/gate"
	"seckill/shared/httpapi"
	"seckill/shared/httpapi/rest"
	"seckill/shared/indexing"
	"seckill/shared/ledger"
	"seckill/shared/platform"
	"seckill/shared/queue"
	"seckill/shared/reconciling"
	"seckill/shared/repair"
	"seckill/shared/suspects"
	"seckill/shared/telemetry"
)

// Long work starts nothing new after this, so that a call ends within 20 seconds.
const workTime = 17 * time.Second

type function struct {
	ledger     *ledger.Ledger
	catalog    *catalog.Catalog
	cache      *cache.Cache
	finder     *finding.Service
	indexer    *indexing.Indexer
	gate       *gate.Gate
	desk       *desk.Service
	hasStripe  bool
	reconciler *repair.Reconciler
	checks     queue.Checks
	webhooks   webhookMaker
	blocks     *blocking.Service
	watch      *suspects.Watch
	currency   string
	now        func() time.Time
	log        telemetry.Log

	diagnostics diagnostics
}

// New returns the function.
func New(env *platform.Env, clients platform.Clients) (httpapi.Handler, error) {
	f := &function{
		ledger: ledger.New(env, clients), catalog: catalog.New(env, clients), gate: gate.New(env, clients),
		checks: queue.NewChecks(env, clients), currency: platform.Parse(env, "SECKILL_CURRENCY", parseCurrency),
		now: clients.Now, log: telemetry.New(env, clients),
	}
	f.desk, f.hasStripe = desk.New(env, clients, f.ledger), env.HasStripe()
	f.reconciler, f.webhooks = reconciling.NewOnDemand(env, clients, f.ledger, f.gate), newWebhookMaker(env, clients)
	conn := f.gate.Conn()
	f.cache = cache.New(env, clients, conn)
	f.finder, f.indexer = finding.NewService(env, clients, f.catalog, f.cache), indexing.New(env, clients, f.catalog)
	f.blocks, f.watch = blocking.New(env, clients, conn, f.ledger), suspects.New(env, clients, conn)
	f.diagnostics = newDiagnostics(env)
	api := rest.New()
	f.routes(api)
	return api.Handler(env, clients, rest.Admin), env.Err()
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
	f.webhookRoutes(api)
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
