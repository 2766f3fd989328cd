// Package apiclient calls Seckill's HTTP API, for the commands, the demo, the tests and the tools.
// Send and Call reach any route, and the routes that the commands need have typed methods.
// It declares its own request and reply types, so it sees what any other client would.
package apiclient

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"
)

const (
	// API Gateway gives up after 29 s.
	callTimeout = 35 * time.Second
	// Lambda cannot send more.
	maxReplyBytes = 6 << 20
)

// ErrNoAnswer marks a call whose connection failed or timed out. It may still have taken effect.
var ErrNoAnswer = errors.New("no answer")

// Client calls one deployment as one caller. It is safe for concurrent use.
type Client struct {
	base   string
	http   *http.Client
	header http.Header
}

// New returns an anonymous client for an address as people type it. It keeps up to this many connections open.
func New(address string, connections int) (Client, error) {
	base, err := parseBase(address)
	if err != nil {
		return Client{}, err
	}
	return NewWithHTTP(base, &http.Client{
		Timeout: callTimeout,
		Transport: &http.Transport{
			Proxy:               http.ProxyFromEnvironment,
			MaxIdleConnsPerHost: connections,
			IdleConnTimeout:     time.Minute,
		},
		// Following a redirect would turn a POST into a GET.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}), nil
}

// NewWithHTTP returns an anonymous client that sends through httpClient. base has no trailing slash.
func NewWithHTTP(base string, httpClient *http.Client) Client {
	return Client{base: base, http: httpClient, header: http.Header{}}
}

// URL returns the deployment's address, without a trailing slash.
func (c Client) URL() string { return c.base }

// With returns a client that also sends this header, over the same connections.
func (c Client) With(name, value string) Client {
	c.header = c.header.Clone()
	c.header.Set(name, value)
	return c
}

// As returns a client that sends this bearer token.
func (c Client) As(token string) Client { return c.withOptional("Authorization", "Bearer ", token) }

// WithKey returns a client that sends this idempotency key.
func (c Client) WithKey(key string) Client { return c.withOptional("Idempotency-Key", "", key) }

// WithPass returns a client that shows this pass when it buys.
func (c Client) WithPass(pass string) Client { return c.withOptional("Sale-Pass", "", pass) }

// withOptional leaves the header out if its value is empty.
func (c Client) withOptional(name, prefix, value string) Client {
	c = c.With(name, prefix+value)
	if value == "" {
		c.header.Del(name)
	}
	return c
}

// Reply is an answer as it came, whatever its status.
type Reply struct {
	Status int
	Header http.Header
	Body   []byte
	// Problem is nil for a success.
	Problem *Problem
	// Request is what was sent. Its body has been read.
	Request *http.Request
}

// Decode returns the problem, if there is one. Otherwise it reads the body into a value, unless that is nil.
func (r Reply) Decode(into any) error {
	if r.Problem != nil {
		return r.Problem
	}
	if into == nil {
		return nil
	}
	if err := json.Unmarshal(r.Body, into); err != nil {
		url := r.Request.URL
		return fmt.Errorf("%s://%s%s does not answer as Seckill's API does: %w", url.Scheme, url.Host, url.Path, err)
	}
	return nil
}

// Send sends one request, and fails only if no answer comes. path may have a query.
// A nil body is none, a string or []byte goes as it is, and any other goes as JSON.
func (c Client) Send(ctx context.Context, method, path string, body any) (Reply, error) {
	payload, err := encode(body)
	if err != nil {
		return Reply{}, err
	}
	request, err := http.NewRequestWithContext(ctx, method, c.base+path, bytes.NewReader(payload))
	if err != nil {
		return Reply{}, err
	}
	request.Header = c.header.Clone()
	if body != nil && request.Header.Get("Content-Type") == "" {
		request.Header.Set("Content-Type", "application/json")
	}
	response, err := c.http.Do(request)
	if err != nil {
		return Reply{}, c.noAnswer(ctx, errors.Unwrap(err)) // The wrapper only repeats the URL.
	}
	defer response.Body.Close()
	text, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	if err != nil {
		return Reply{}, c.noAnswer(ctx, err)
	}
	reply := Reply{Status: response.StatusCode, Header: response.Header, Body: text, Request: request}
	if reply.Status >= http.StatusMultipleChoices {
		reply.Problem = readProblem(response, text)
	}
	return reply, nil
}

// Call is Send followed by Decode, so a reply other than 2xx is a *Problem.
func (c Client) Call(ctx context.Context, method, path string, body, into any) error {
	reply, err := c.Send(ctx, method, path, body)
	if err != nil {
		return err
	}
	return reply.Decode(into)
}

// call is Call for the typed methods.
func call[T any](ctx context.Context, c Client, method, path string, body any) (T, error) {
	var reply T
	err := c.Call(ctx, method, path, body, &reply)
	return reply, err
}

func encode(body any) ([]byte, error) {
	switch body := body.(type) {
	case nil:
		return nil, nil
	case string:
		return []byte(body), nil
	case []byte:
		return body, nil
	}
	return json.Marshal(body)
}

func (c Client) noAnswer(ctx context.Context, cause error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return fmt.Errorf("%w from %s: %w", ErrNoAnswer, c.base, cause)
}
