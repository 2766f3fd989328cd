// Package rest routes, validates and describes the API's operations with huma.
package rest

import (
	"context"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"seckill/shared/platform/httpapi"
	"seckill/shared/seckill"
)

// API is a set of operations.
type API struct {
	huma.API
	mux     *http.ServeMux
	counter httpapi.SharedCounter
}

// New returns an API with no operations.
func New() *API {
	config := huma.DefaultConfig("Seckill", "1")
	config.Info.Description = "A flash-sale engine. Money is an integer of minor units. Times are RFC 3339 with an offset."
	// The committed document is served instead, since no one function knows all operations.
	config.OpenAPIPath, config.DocsPath, config.SchemasPath = "", "", ""
	config.CreateHooks = nil
	config.Components.SecuritySchemes = securitySchemes
	mux := http.NewServeMux()
	mux.HandleFunc("/", func(_ http.ResponseWriter, r *http.Request) {
		callOf(r.Context()).err = seckill.Errorf(seckill.CodeNotFound, "there is no such route for %s", r.Method)
	})
	return &API{API: humago.New(mux, config), mux: mux}
}

// Operation describes a route.
type Operation struct {
	ID string
	// Route is a method and a path, as in "GET /api/sales/{id}".
	Route   string
	Access  Access
	Summary string
	Details string
	// Status is that of success; 200 by default.
	Status int
	// LimitedBy names the setting by which a buyer's operation limits its callers itself.
	// Without it, the operation has the limit that all buyers' operations have.
	LimitedBy string
}

func (o Operation) method() string {
	method, _, _ := strings.Cut(o.Route, " ")
	return method
}

// Reply is an answer with a JSON body, which no cache may keep.
type Reply[Body any] struct{ Body Body }

// Route adds an operation that answers with JSON.
func Route[In, Body any](api *API, operation Operation, handle func(context.Context, *In) (Body, error)) {
	RouteRaw(api, operation, func(ctx context.Context, in *In) (*Reply[Body], error) {
		body, err := handle(ctx, in)
		return &Reply[Body]{Body: body}, err
	})
}

// RouteRaw adds an operation whose output, in huma's terms, has its own headers or no body.
func RouteRaw[In, Out any](api *API, operation Operation, handle func(context.Context, *In) (*Out, error)) {
	huma.Register(api.API, api.describe(operation), func(ctx context.Context, in *In) (*Out, error) {
		out, err := handle(ctx, in)
		if err != nil {
			return nil, callOf(ctx).fail(err)
		}
		return out, nil
	})
}

func (a *API) describe(o Operation) huma.Operation {
	method, path, _ := strings.Cut(o.Route, " ")
	described := huma.Operation{
		OperationID: o.ID, Method: method, Path: path, Summary: o.Summary, Description: o.Details,
		DefaultStatus: o.Status, Tags: []string{o.Access.name}, Extensions: map[string]any{},
	}
	if o.Access != Public {
		described.Security = []map[string][]string{{o.Access.name: {}}}
	}
	var limiter *httpapi.Limiter
	switch o.Access {
	case Buyer:
		limiter, described.Extensions["x-rate-limit"] = a.limitOf(o)
	case Admin:
		described.Extensions["x-scopes"] = o.scopesAllowed()
	}
	described.Middlewares = huma.Middlewares{func(ctx huma.Context, next func(huma.Context)) {
		call := callOf(ctx.Context())
		call.operation = o.ID
		call.target = ctx.Param("id")
		call.err = call.authorize(ctx, o, limiter)
		if call.err == nil {
			next(ctx)
		}
	}}
	return described
}
