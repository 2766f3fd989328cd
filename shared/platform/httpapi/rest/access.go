package rest

import (
	"cmp"
	"context"

	"github.com/danielgtaylor/huma/v2"

	"seckill/shared/platform/httpapi"
	"seckill/shared/platform/token"
	"seckill/shared/seckill"
)

// Access says whose token an operation needs.
type Access struct {
	name string
	role token.Role
}

// The kinds of access.
var (
	Public = Access{name: "public"}
	Buyer  = Access{name: "buyer", role: token.Buyer}
	Admin  = Access{name: "admin", role: token.Admin}
)

var securitySchemes = map[string]*huma.SecurityScheme{
	Buyer.name: {Type: "http", Scheme: "bearer", BearerFormat: "JWT", Description: "HS256 with sub, exp, and aud `seckill`."},
	Admin.name: {Type: "http", Scheme: "bearer", BearerFormat: "JWT", Description: "HS256 with sub, exp, and aud `seckill-admin`. With no `scope` it is the owner's, and may call everything. An operation's x-scopes lists the other roles that may call it."},
}

// Subject is the buyer or admin whose token the request carries.
func Subject(ctx context.Context) string { return callOf(ctx).subject }

// ClientNetwork is the unit of rate limiting that the request came from.
func ClientNetwork(ctx context.Context) string { return httpapi.ClientNetwork(callOf(ctx).request) }

// authorize makes the checks that come before an operation reads its input. limiter may be nil.
func (c *call) authorize(ctx huma.Context, operation Operation, limiter *httpapi.Limiter) error {
	if operation.Access == Public {
		return nil
	}
	now := c.server.host.Now()
	caller, err := c.server.keys[operation.Access].Verify(httpapi.Header(c.request, "Authorization"), now)
	if err != nil {
		return err
	}
	c.subject = caller.Subject
	if operation.Access == Admin {
		return cmp.Or(operation.checkRole(caller), checkQuery(ctx.Operation(), c.request.MultiValueQueryStringParameters))
	}
	if limiter == nil {
		return nil
	}
	return limiter.Allow(ctx.Context(), caller.Subject, now)
}

// Idempotent is embedded in the input of an operation that must take effect once.
type Idempotent struct {
	Key string `header:"Idempotency-Key" maxLength:"255" doc:"A repeat with this key has no second effect, and gets the first success again."`
}

// IdempotencyKey identifies this call by its caller, operation, target and key.
func (i Idempotent) IdempotencyKey(ctx context.Context, target string, request any) (seckill.IdempotencyKey, error) {
	call := callOf(ctx)
	return seckill.NewIdempotencyKey(request, call.subject, call.operation, target, seckill.KeyOrRandom(i.Key, call.server.host.Rand))
}
