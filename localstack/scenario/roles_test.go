package scenario

import (
	"net/http"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/platform/token"
)

func (w *world) adminWith(scope string) stacktest.Client {
	return w.As(token.Admin, token.Caller{Subject: "staff", Scope: scope})
}

func TestEachAdminRoleMayCallOnlyItsOwnRoutes(t *testing.T) {
	w := start(t)
	// Written as routes, apart from the product's table of operations.
	support := []string{
		"PATCH /api/admin/orders/{id}", "POST /api/admin/orders/{id}/extend", "POST /api/admin/orders/{id}/cancel",
		"POST /api/admin/orders/{id}/refund", "POST /api/admin/blocks", "DELETE /api/admin/blocks/{id}",
	}
	warehouse := []string{"GET /api/admin/orders", "GET /api/admin/orders/{id}", "GET /api/admin/orders.csv", "POST /api/admin/orders/{id}/fulfil"}
	var walked []string
	for _, route := range w.routesFor("admin") {
		name, reads := route.Method+" "+route.Template, route.Method == http.MethodGet
		walked = append(walked, name)
		isSupports, isWarehouses := reads || slices.Contains(support, name), slices.Contains(warehouse, name)
		for scope, allowed := range map[string]bool{
			"": true, "read": reads, "support": isSupports, "warehouse": isWarehouses,
			"warehouse support": isSupports || isWarehouses, "support Read-Only": reads, "intern": false,
		} {
			// The role is judged before the query, whose refusal keeps an allowed call from doing anything.
			response := w.adminWith(scope).Do(route.Method, route.path("none")+"?stop=here", nil)
			assert.Equal(t, map[bool]string{true: "invalid", false: "forbidden"}[allowed], response.Code(), "%s with the scope %q", name, scope)
			if slices.Contains(token.Scopes, scope) {
				assert.Equal(t, allowed, slices.Contains(route.Scopes, scope), "x-scopes of %s, for %s", name, scope)
			}
		}
	}
	assert.Subset(t, walked, slices.Concat(support, warehouse))
}

func TestAnUnknownScopeCreditsNothing(t *testing.T) {
	w := start(t)
	refused := w.adminWith("intern").Post("/api/admin/accounts/ann/credits", fields{"amount": 100})
	stacktest.AssertProblem(t, refused, http.StatusForbidden, "forbidden", "read, support, warehouse")
	require.Zero(t, stacktest.Read[struct{ Balance int }](w.Buyer("ann").Get("/api/account")).Balance)
}

func TestSupportAndWarehouseCanDoTheirWork(t *testing.T) {
	w := start(t)
	ann := w.Buyer("ann")
	order := w.PlaceOrder(ann, w.CreateSale(fields{"price": 100}), nil)
	w.Admin().Post("/api/admin/accounts/ann/credits", fields{"amount": 100}).Expect(http.StatusCreated)
	ann.Post("/api/orders/"+order+"/payments", fields{"method": "balance"}).Expect(http.StatusCreated)
	w.adminWith("warehouse").Post("/api/admin/orders/"+order+"/fulfil", nil).Expect(http.StatusOK)
	w.adminWith("support").Post("/api/admin/orders/"+order+"/refund", nil).Expect(http.StatusOK)
}
