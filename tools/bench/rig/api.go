// Package rig is what the benchmarks share: callers of the API, and a stack whose store calls are counted.
package rig

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"seckill/shared/platform/apiclient"
	"seckill/shared/platform/token"
	"seckill/shared/seckill"
	"seckill/tools/servers"
)

// Connections is how many callers a crowd has at once.
const Connections = 64

// lifetime outlasts any run, so no token or sale ends in the middle of one.
const lifetime = 6 * time.Hour

// Fields is a JSON object.
type Fields = map[string]any

// API is a running system.
type API struct {
	URL      string
	Admin    Caller
	buyerKey *token.Key
}

// NewAPI takes the secrets that the system at this URL has.
func NewAPI(url string, secrets servers.Seckill) (API, error) {
	target, err := secrets.Target(url)
	return API{URL: url, Admin: Caller{target.API, "bench", target.AdminKey}, buyerKey: target.BuyerKey}, err
}

// Caller is one user. It signs a token for each call, so that a large crowd need not keep any.
type Caller struct {
	api     apiclient.Client
	subject string
	key     *token.Key
}

// BuyerName names the buyer with this number.
func BuyerName(number int) string { return "buyer-" + strconv.Itoa(number) }

// Buyer returns the buyer with this number.
func (a API) Buyer(number int) Caller { return Caller{a.Admin.api, BuyerName(number), a.buyerKey} }

// Authorization returns the caller's header of that name.
func (c Caller) Authorization() (string, error) {
	minted, err := c.key.Mint(token.Caller{Subject: c.subject}, time.Now().Add(lifetime))
	return "Bearer " + minted, err
}

// Get decodes the answer into reply, unless that is nil.
func (c Caller) Get(ctx context.Context, path string, reply any) error {
	return c.Call(ctx, http.MethodGet, path, nil, reply)
}

// Post is Get with a body, which may be nil. The same caller, path and body make a repeat.
func (c Caller) Post(ctx context.Context, path string, body Fields, reply any) error {
	return c.Call(ctx, http.MethodPost, path, body, reply)
}

// Call is Post with any method.
func (c Caller) Call(ctx context.Context, method, path string, body Fields, reply any) error {
	answer, err := c.Send(ctx, method, path, body)
	if err != nil {
		return err
	}
	return answer.Decode(reply)
}

// Send returns an answer as it came. One other than 2xx is an *apiclient.Problem.
func (c Caller) Send(ctx context.Context, method, path string, body Fields) (apiclient.Reply, error) {
	authorization, err := c.Authorization()
	if err != nil {
		return apiclient.Reply{}, err
	}
	var payload []byte
	if body != nil {
		payload, err = json.Marshal(body)
		if err != nil {
			return apiclient.Reply{}, err
		}
	}
	api := c.api.With("Authorization", authorization).WithKey(seckill.Digest(path, string(payload)))
	answer, err := api.Send(ctx, method, path, payload)
	if answer.Problem != nil {
		err = fmt.Errorf("%s %s: %w", method, path, answer.Problem)
	}
	return answer, err
}
