package search

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/opensearch-project/opensearch-go/v2/opensearchtransport"
	"github.com/opensearch-project/opensearch-go/v2/signer/awsv2"
	"github.com/sony/gobreaker/v2"

	"seckill/shared/platform"
)

const (
	callTimeout   = 5 * time.Second
	maxReplyBytes = 32 << 20
)

// object is a JSON object.
type object = map[string]any

// Engine is one instance's access to OpenSearch. Every method is safe to repeat.
type Engine struct {
	client *opensearchtransport.Client
	alias  string
	// outdated are the aliases that earlier releases searched, whose indexes have other terms.
	outdated []string
	breaker  *gobreaker.CircuitBreaker[[]hit]
}

// NewEngine returns the OpenSearch that the environment names, or nil if the deployment has none.
func NewEngine(host *platform.Host) *Engine {
	const urlVariable = "SECKILL_OPENSEARCH_URL"
	if host.Env.Optional(urlVariable) == "" {
		return nil
	}
	signed := platform.Parse(host.Env, "SECKILL_OPENSEARCH_SIGV4", strconv.ParseBool)
	client := platform.Parse(host.Env, urlVariable, func(address string) (*opensearchtransport.Client, error) {
		return connect(address, signed, host)
	})
	aliases := aliasesOf(host.Env.Required("SECKILL_STACK"))
	return &Engine{client: client, alias: aliases[termsVersion-1], outdated: aliases[:termsVersion-1], breaker: newBreaker(host.Log())}
}

// aliasesOf returns a stack's alias for each version of the terms, from the first.
func aliasesOf(stack string) []string {
	first := strings.ToLower(stack) + "-products"
	aliases := []string{first}
	for version := 2; version <= termsVersion; version++ {
		aliases = append(aliases, first+"-v"+strconv.Itoa(version))
	}
	return aliases
}

func connect(address string, signed bool, host *platform.Host) (*opensearchtransport.Client, error) {
	parsed, err := url.Parse(strings.TrimRight(address, "/"))
	if err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		// Not quoted, since it may hold a password.
		return nil, errors.New("not a URL such as http://127.0.0.1:9200")
	}
	connections := pool{&http.Transport{IdleConnTimeout: time.Minute}}
	host.Opened(connections)
	// The library's retry would sign a body that has already been read.
	config := opensearchtransport.Config{URLs: []*url.URL{parsed}, Transport: connections, DisableRetry: true}
	if signed {
		config.Signer, err = awsv2.NewSigner(host.AWS)
		if err != nil {
			return nil, err
		}
	}
	return opensearchtransport.New(config)
}

// pool lets the host close the transport's connections.
type pool struct{ *http.Transport }

func (p pool) Close() error {
	p.CloseIdleConnections()
	return nil
}

// refusal is an error that OpenSearch has answered with.
type refusal struct {
	Type   string `json:"type"`
	Reason string `json:"reason"`
}

func (r refusal) String() string { return fmt.Sprintf("%s: %.300s", r.Type, r.Reason) }

type statusError struct {
	status int
	refusal
}

func (e *statusError) Error() string {
	return fmt.Sprintf("OpenSearch answered %d %s", e.status, e.refusal)
}

// HTTPStatusCode lets platform.IsTemporary tell an outage from a bad request.
func (e *statusError) HTTPStatusCode() int { return e.status }

func refusedWith(err error, kind string) bool {
	refused, ok := errors.AsType[*statusError](err)
	return ok && refused.Type == kind
}

// call sends each of lines as a line of JSON, and decodes the answer into reply unless that is nil.
func (e *Engine) call(ctx context.Context, method, path string, reply any, lines ...any) error {
	var body bytes.Buffer
	for _, line := range lines {
		if err := json.NewEncoder(&body).Encode(line); err != nil {
			return err
		}
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, path, &body)
	if err != nil {
		return err
	}
	if len(lines) == 0 {
		request.Body = nil // The signer would turn http.NoBody into an empty chunked one.
	}
	request.Header.Set("Content-Type", "application/json")
	// This lets net/http replace a connection that the server closed while the function was frozen.
	request.Header.Set("Idempotency-Key", "repeatable")
	response, err := e.client.Perform(request)
	if err != nil {
		return fmt.Errorf("OpenSearch: %s %s: %w", method, path, err)
	}
	defer response.Body.Close()
	decoder := json.NewDecoder(io.LimitReader(response.Body, maxReplyBytes))
	if response.StatusCode >= http.StatusMultipleChoices {
		var answer struct{ Error refusal }
		_ = decoder.Decode(&answer) // A proxy's error has only its status.
		return &statusError{status: response.StatusCode, refusal: answer.Error}
	}
	if reply == nil {
		return nil
	}
	return decoder.Decode(reply)
}
