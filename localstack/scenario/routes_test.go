package scenario

import (
	"regexp"
	"strings"

	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
)

// documentedRoute is an operation of the served OpenAPI document. Tests that walk these cover a new
// route at once.
type documentedRoute struct {
	Method, Template string
	OperationID      string
	Security         []map[string]any
	Scopes           []string `json:"x-scopes"`
	RateLimit        struct {
		Calls  int
		Shared bool
		SetBy  string
	} `json:"x-rate-limit"`
}

var pathParameter = regexp.MustCompile(`\{\w+\}`)

// path has the id in place of each parameter.
func (r documentedRoute) path(id string) string {
	return pathParameter.ReplaceAllString(r.Template, id)
}

// routesFor returns the routes that need a kind of token: "buyer" or "admin", or "" for none.
func (w *world) routesFor(access string) (routes []documentedRoute) {
	w.t.Helper()
	document := stacktest.Read[struct {
		Paths map[string]map[string]documentedRoute
	}](w.Anonymous().Get("/api/openapi.json"))
	for template, operations := range document.Paths {
		for method, route := range operations {
			route.Method, route.Template = strings.ToUpper(method), template
			if (access == "" && len(route.Security) == 0) || (len(route.Security) > 0 && route.Security[0][access] != nil) {
				routes = append(routes, route)
			}
		}
	}
	require.NotEmpty(w.t, routes)
	return routes
}
