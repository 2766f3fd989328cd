package localstack

import (
	"encoding/base64"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"sync/atomic"
	"unicode/utf8"

	"github.com/aws/aws-lambda-go/events"

	"seckill/shared/platform/httpapi"
	"seckill/shared/seckill"
)

var lastRequestID atomic.Uint64

// Route returns the function that serves a request, and the event that API Gateway would give it.
// Every error is a refusal to send to the client.
func (d *Deployment) Route(request *http.Request) (function string, event *events.APIGatewayProxyRequest, err error) {
	event = newEvent()
	function, err = d.fillEvent(event, request)
	return function, event, err
}

func newEvent() *events.APIGatewayProxyRequest {
	return &events.APIGatewayProxyRequest{Headers: map[string]string{}, PathParameters: map[string]string{}}
}

// resetEvent makes a used event as new, but keeps the memory of its maps.
func resetEvent(event *events.APIGatewayProxyRequest) {
	clear(event.Headers)
	clear(event.PathParameters)
	*event = events.APIGatewayProxyRequest{Headers: event.Headers, PathParameters: event.PathParameters}
}

func (d *Deployment) fillEvent(event *events.APIGatewayProxyRequest, request *http.Request) (function string, err error) {
	event.HTTPMethod, event.Path = request.Method, request.URL.EscapedPath()
	route, err := d.findRoute(event.HTTPMethod, event.Path)
	if err != nil {
		return "", err
	}
	event.Resource = route.Path
	route.match(event.Path, event.PathParameters)

	event.MultiValueHeaders = request.Header
	event.Headers["Host"] = request.Host
	for name, values := range request.Header {
		event.Headers[name] = values[len(values)-1]
	}
	event.RequestContext.RequestID = strconv.FormatUint(lastRequestID.Add(1), 10)
	event.RequestContext.Identity.SourceIP, _, _ = net.SplitHostPort(request.RemoteAddr)

	if err := fillQuery(event, request.URL.RawQuery); err != nil {
		return "", err
	}
	return route.function, fillBody(event, request)
}

func fillQuery(event *events.APIGatewayProxyRequest, query string) error {
	if query == "" {
		return nil
	}
	parsed, err := url.ParseQuery(query)
	if err != nil {
		return seckill.Errorf(seckill.CodeInvalid, "the query string is malformed: %v", err)
	}
	event.MultiValueQueryStringParameters = parsed
	event.QueryStringParameters = make(map[string]string, len(parsed))
	for name, values := range parsed {
		event.QueryStringParameters[name] = values[len(values)-1]
	}
	return nil
}

// fillBody applies the limit that every function has, so that a body past it is never held in memory.
func fillBody(event *events.APIGatewayProxyRequest, request *http.Request) error {
	if request.ContentLength > httpapi.MaxBodyBytes {
		return httpapi.ErrBodyTooLarge
	}
	if request.Body == nil || request.Body == http.NoBody {
		return nil
	}
	body, err := io.ReadAll(io.LimitReader(request.Body, httpapi.MaxBodyBytes+1))
	switch {
	case err != nil:
		return seckill.Errorf(seckill.CodeInvalid, "the body did not arrive in full: %v", err)
	case len(body) > httpapi.MaxBodyBytes:
		return httpapi.ErrBodyTooLarge
	case utf8.Valid(body):
		event.Body = string(body)
	default:
		event.Body, event.IsBase64Encoded = base64.StdEncoding.EncodeToString(body), true
	}
	return nil
}
