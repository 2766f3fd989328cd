package scenario

import (
	"net/http"
	"testing"

	"seckill/localstack/stacktest"
)

func TestEveryAdminRouteRefusesAnUnknownQueryParameter(t *testing.T) {
	w := start(t)
	for _, route := range w.routesFor("admin") {
		t.Run(route.OperationID, func(t *testing.T) {
			response := w.Admin().Do(route.Method, route.path("none")+"?stauts=paid", nil)
			stacktest.AssertProblem(t, response, http.StatusUnprocessableEntity, "invalid", "stauts")
		})
	}
}

func TestAFilterIsNeverDroppedSilently(t *testing.T) {
	w := start(t)
	for query, causes := range map[string][]string{
		"Status=paid":                 {`"Status"`, "takes sale, buyer, status"},
		"status[]=paid":               {"status[]"},
		"paid":                        {`"paid"`},
		"status=paid&a=1&b=2":         {`"a" "b"`},
		"status=paid&status=refunded": {`"status"`, "2 times"},
		"status=&status=paid":         {`"status"`, "2 times"},
	} {
		stacktest.AssertProblem(t, w.Admin().Get("/api/admin/orders.csv?"+query), http.StatusUnprocessableEntity, "invalid", causes...)
	}
	w.Admin().Get("/api/admin/orders.csv?status=paid&").Expect(http.StatusOK)
	// Links to the shop carry whatever a campaign has added.
	w.Anonymous().Get("/api/sales?utm_source=mail").Expect(http.StatusOK)
}
