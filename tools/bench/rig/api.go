// Package rig is what the benchmarks share: callers of the API, and a stack whose store calls are counted.
package rig

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"

	"seckill/cmd/seckill/apiclient"
	"seckill/shared/platform/token"
	"seckill/shared/seckill"
	"seckill/tools/servers"
)

// Connections is how many callers a crowd has at once.
const Connections = 64

// lifetime outlasts any run, so no token or sale ends in the middle of one.
const lifetime = 6 * time.Hour

var client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: Connections, IdleConnTimeout: time.Minute}}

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
	return API{URL: url, Admin: Caller{url, "bench", target.AdminKey}, buyerKey: target.BuyerKey}, err
}

// Caller is one user. It reaches any route, where apiclient has only those that the commands need.
type Caller struct {
	url, subject string
	key          *token.Key
}

// BuyerName names the buyer with this number.
func BuyerName(number int) string { return "buyer-" + strconv.Itoa(number) }

// Buyer returns the buyer with this number.
func (a API) Buyer(number int) Caller { return Caller{a.URL, BuyerName(number), a.buyerKey} }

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
	text, _, err := c.Send(ctx, method, path, body)
	if err != nil || reply == nil {
		return err
	}
	return json.Unmarshal(text, reply)
}

// Send returns an answer as it came. One other than 2xx is an *apiclient.Problem.
func (c Caller) Send(ctx context.Context, method, path string, body Fields) ([]byte, http.Header, error) {
	var sent []byte
	authorization, err := c.Authorization()
	if body != nil && err == nil {
		sent, err = json.Marshal(body)
	}
	request, requestErr := http.NewRequestWithContext(ctx, method, c.url+path, bytes.NewReader(sent))
	if err := errors.Join(err, requestErr); err != nil {
		return nil, nil, err
	}
	request.Header = http.Header{
		"Authorization": {authorization}, "Content-Type": {"application/json"}, "Idempotency-Key": {seckill.Digest(path, string(sent))},
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, nil, err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode >= http.StatusMultipleChoices {
		problem := &apiclient.Problem{Status: response.StatusCode}
		_ = json.Unmarshal(text, problem) // The status says enough without it.
		err = fmt.Errorf("%s %s: %w", method, path, problem)
	}
	return text, response.Header, err
}
