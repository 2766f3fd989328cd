package token

import (
	"slices"
	"strings"
	"unicode"
)

// The scopes that give an admin a role. An admin whose token has no scope is the owner.
const (
	ScopeRead      = "read"
	ScopeSupport   = "support"
	ScopeWarehouse = "warehouse"
)

// Scopes lists the scopes that give a role.
var Scopes = []string{ScopeRead, ScopeSupport, ScopeWarehouse}

// IsOwner reports whether the caller, as an admin, may do everything.
func (c Caller) IsOwner() bool { return c.Scope == "" }

// KnownScopes returns those of Scopes that the caller has, in any letter case. Other words give nothing.
//
// "read" counts wherever it stands, as in read-only or orders:read, and then it counts alone:
// whoever writes that does not mean a token that can refund.
func (c Caller) KnownScopes() []string {
	scope := strings.ToLower(c.Scope)
	if strings.Contains(scope, ScopeRead) {
		return []string{ScopeRead}
	}
	words := strings.FieldsFunc(scope, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	return slices.DeleteFunc(slices.Clone(Scopes), func(known string) bool { return !slices.Contains(words, known) })
}
