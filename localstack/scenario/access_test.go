package scenario

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/platform/token"
	"seckill/shared/seckill"
)

func TestEveryRouteAdmitsOnlyItsKindOfToken(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(nil)
	before := w.books(sale)
	admitted := func(route documentedRoute, client stacktest.Client) {
		t.Helper()
		refusals := []int{http.StatusUnauthorized, http.StatusForbidden, http.StatusInternalServerError, http.StatusBadGateway}
		assert.NotContains(t, refusals, client.Do(route.Method, route.path(sale), nil).Status, route.OperationID)
	}
	unauthorized := func(route documentedRoute, clients ...stacktest.Client) {
		t.Helper()
		for _, client := range clients {
			assert.Equal(t, "unauthorized", client.Do(route.Method, route.path(sale), nil).Code(), route.OperationID)
		}
	}
	for _, route := range w.routesFor("") {
		require.NotRegexp(t, `^/api/(admin|orders|account)`, route.Template, "this route must not be public")
		admitted(route, w.Anonymous())
	}
	for _, route := range w.routesFor("buyer") {
		require.NotContains(t, route.Template, "/api/admin/")
		unauthorized(route, w.Anonymous(), w.Admin())
	}
	for _, route := range w.routesFor("admin") {
		unauthorized(route, w.Anonymous(), w.Buyer("admin"))
		if route.Method == http.MethodGet {
			admitted(route, w.adminWith(token.ScopeRead))
		}
	}
	assert.Equal(t, before, w.books(sale))
}

func TestAnotherBuyersOrderLooksLikeNone(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(nil)
	ann, bob := w.Buyer("ann"), w.Buyer("bob")
	placed := w.PlaceOrder(ann, sale, nil)
	unplaced := string(seckill.NewOrderID(seckill.SaleID(sale), "ann", "never sent"))
	none := bob.Get("/api/orders/none").Expect(http.StatusNotFound).Body
	for _, id := range []string{placed, unplaced} {
		assert.Equal(t, none, bob.Get("/api/orders/"+id).Body)
		assert.Equal(t, none, bob.Post("/api/orders/"+id+"/cancel", nil).Body)
	}
	assert.JSONEq(t, `{"items":[]}`, string(bob.Get("/api/orders?buyer=ann").Body))
	assert.Equal(t, "pending_payment", w.Admin().Get("/api/admin/orders/"+placed).Text("status"))
	stacktest.AssertProblem(t, w.Admin().Get("/api/admin/orders/"+unplaced), http.StatusNotFound, "not_found")
}

func TestOnlyPublicAnswersMayBeCached(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(nil)
	ann := w.Buyer("ann")
	for _, path := range []string{"/api/sales", "/api/sales/" + sale} {
		response := ann.Get(path).Expect(http.StatusOK)
		assert.Equal(t, "public, max-age=1", response.Header.Get("Cache-Control"))
		assert.NotContains(t, string(response.Body), "rateLimits")
		assert.Empty(t, ann.With("If-None-Match", response.Header.Get("ETag")).Get(path).Expect(http.StatusNotModified).Body)
		ann.With("If-None-Match", `"other"`).Get(path).Expect(http.StatusOK)
	}
	accepted := ann.Buy(sale, nil).Expect(http.StatusAccepted)
	assert.Equal(t, "no-store", accepted.Header.Get("Cache-Control"))
	for _, path := range []string{"/api/time", "/api/health", "/api/orders", "/api/orders/" + accepted.Text("id")} {
		assert.Equal(t, "no-store", ann.Get(path).Expect(http.StatusOK).Header.Get("Cache-Control"), path)
	}
	assert.Equal(t, "no-store", w.Admin().Get(stacktest.AdminSale(sale)).Header.Get("Cache-Control"))
}
