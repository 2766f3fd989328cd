package rest

import (
	"net/http"
	"slices"
	"strings"

	"seckill/shared/platform/token"
	"seckill/shared/seckill"
)

// rights is what one admin role may call.
type rights struct {
	everyRead bool
	// operations has the ids of what it may call besides.
	operations []string
}

// rightsOfScope says which role may call which admin operation. The owner may call them all, so a
// new operation that writes is the owner's alone until it is added here.
var rightsOfScope = map[string]rights{
	token.ScopeRead: {everyRead: true},
	token.ScopeSupport: {
		everyRead:  true,
		operations: []string{"editOrder", "extendOrder", "cancelOrder", "refundOrder", "createBlock", "deleteBlock"},
	},
	token.ScopeWarehouse: {operations: []string{"listOrders", "getOrder", "exportOrders", "fulfilOrder"}},
}

var errUnknownScope = seckill.Errorf(seckill.CodeForbidden,
	"the token's scope names no role: use %s, or no scope for the owner", strings.Join(token.Scopes, ", "))

// scopesAllowed returns the scopes that may call an admin operation.
func (o Operation) scopesAllowed() []string {
	allowed := []string{}
	for _, scope := range token.Scopes {
		granted := rightsOfScope[scope]
		if (granted.everyRead && o.method() == http.MethodGet) || slices.Contains(granted.operations, o.ID) {
			allowed = append(allowed, scope)
		}
	}
	return allowed
}

// checkRole refuses an admin none of whose roles may call the operation.
func (o Operation) checkRole(admin token.Caller) error {
	if admin.IsOwner() {
		return nil
	}
	scopes := admin.KnownScopes()
	if len(scopes) == 0 {
		return errUnknownScope
	}
	for _, allowed := range o.scopesAllowed() {
		if slices.Contains(scopes, allowed) {
			return nil
		}
	}
	return seckill.Errorf(seckill.CodeForbidden, "the token's scope is %s, which does not allow this call", strings.Join(scopes, " and "))
}
