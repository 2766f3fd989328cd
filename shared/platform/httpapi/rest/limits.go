package rest

import (
	"net/http"
	"time"

	"seckill/shared/platform/httpapi"
)

// Every buyer's route has one of these limits, for each buyer. The storefront polls at most three
// times a second and writes once for each click, so they leave room for many tabs and for retries.
var (
	// Each instance counts reads alone: a shared count would cost more than the read.
	buyerReads = httpapi.Limit{Calls: 500, Window: 10 * time.Second}
	// Any other call may write to the ledger or reach a provider, so all instances count together.
	buyerWrites = httpapi.Limit{Calls: 120, Window: time.Minute}
)

// ShareLimits gives the counter in which all instances count buyers' writes.
// Call it before adding operations.
func (a *API) ShareLimits(counter httpapi.SharedCounter) { a.counter = counter }

// limitDescription is an operation's x-rate-limit in the OpenAPI document.
type limitDescription struct {
	Calls   int64 `json:"calls,omitempty"`
	Seconds int64 `json:"seconds,omitempty"`
	Shared  bool  `json:"shared"`
	// SetBy names the setting, where the limit is not a fixed one.
	SetBy string `json:"setBy,omitempty"`
}

// limitOf returns the limiter of a buyer's operation and its description. The limiter is nil if the
// operation applies a limit of its own.
func (a *API) limitOf(o Operation) (*httpapi.Limiter, limitDescription) {
	if o.LimitedBy != "" {
		return nil, limitDescription{Shared: true, SetBy: o.LimitedBy}
	}
	limit, counter := buyerWrites, a.counter
	if o.method() == http.MethodGet {
		limit, counter = buyerReads, nil
	}
	description := limitDescription{Calls: limit.Calls, Seconds: int64(limit.Window.Seconds()), Shared: limit == buyerWrites}
	return httpapi.NewLimiter(o.ID, limit, counter), description
}
