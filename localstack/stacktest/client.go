package stacktest

import (
	"encoding/json"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/platform/apiclient"
	"seckill/shared/platform/token"
)

// Enough connections to race, and few enough for the usual limit on open files.
var httpClient = &http.Client{
	Transport: &http.Transport{MaxConnsPerHost: 128, MaxIdleConnsPerHost: 128},
	Timeout:   2 * time.Minute,
}

// Client calls the API as one caller. Any goroutine may use it: a call that gets no answer
// fails the test without ending it, and has the status 0.
type Client struct {
	t   testing.TB
	api apiclient.Client
}

// Anonymous returns a client with no token.
func (s *Stack) Anonymous() Client {
	return Client{t: s.t, api: apiclient.NewWithHTTP(s.URL, httpClient)}
}

// Buyer returns a client with a buyer's token.
func (s *Stack) Buyer(id string) Client {
	return s.As(token.Buyer, token.Caller{Subject: id})
}

// Admin returns a client with an admin's token.
func (s *Stack) Admin() Client {
	return s.As(token.Admin, token.Caller{Subject: "admin"})
}

// As returns a client for any caller. The token lasts a year, so that a test may move the clock.
func (s *Stack) As(role token.Role, caller token.Caller) Client {
	return s.Anonymous().With("Authorization", "Bearer "+s.Token(role, caller, time.Now().AddDate(1, 0, 0)))
}

// Token signs a token with the stack's secret for the role.
func (s *Stack) Token(role token.Role, caller token.Caller, expires time.Time) string {
	secret := s.Options.BuyerSecret
	if role == token.Admin {
		secret = s.Options.AdminSecret
	}
	key, err := token.NewKey(role, secret)
	if !assert.NoError(s.t, err) { //nolint:testifylint // Any goroutine may call this.
		return ""
	}
	minted, err := key.Mint(caller, expires)
	assert.NoError(s.t, err)
	return minted
}

// With returns a client that also sends a header.
func (c Client) With(name, value string) Client {
	c.api = c.api.With(name, value)
	return c
}

// WithKey returns a client that sends an Idempotency-Key.
func (c Client) WithKey(key string) Client { return c.With("Idempotency-Key", key) }

// Get sends a GET.
func (c Client) Get(path string) Response { return c.Do(http.MethodGet, path, nil) }

// Post sends a POST.
func (c Client) Post(path string, body any) Response { return c.Do(http.MethodPost, path, body) }

// Patch sends a PATCH.
func (c Client) Patch(path string, body any) Response { return c.Do(http.MethodPatch, path, body) }

// Delete sends a DELETE.
func (c Client) Delete(path string) Response { return c.Do(http.MethodDelete, path, nil) }

// Do sends a request. A nil body is none, a string or []byte goes as it is, and the rest as JSON.
func (c Client) Do(method, path string, body any) Response {
	reply, err := c.api.Send(c.t.Context(), method, path, body)
	assert.NoError(c.t, err, "%s %s", method, path)
	return Response{Status: reply.Status, Header: reply.Header, Body: reply.Body, Request: reply.Request, t: c.t}
}

// Response is the API's answer.
type Response struct {
	Status int
	Header http.Header
	Body   []byte
	// Request is what was sent. Its body has been read.
	Request *http.Request
	t       testing.TB
}

// Code returns a problem's code, or "" for another answer.
func (r Response) Code() string { return r.Text("code") }

// Text returns a string at the top of a JSON answer, such as id, or "" if there is none.
func (r Response) Text(field string) string {
	var fields map[string]any
	_ = json.Unmarshal(r.Body, &fields) // Any other body has no fields.
	text, _ := fields[field].(string)
	return text
}

// Expect ends the test unless the answer has the status. Call it from the test's goroutine.
func (r Response) Expect(status int) Response {
	r.t.Helper()
	require.Equal(r.t, status, r.Status, "%s", r.Body)
	return r
}

// Decode reads the JSON body into a value, and fails the test if it cannot.
func (r Response) Decode(into any) {
	r.t.Helper()
	assert.NoError(r.t, json.Unmarshal(r.Body, into), "%d %s", r.Status, r.Body)
}
