package localstack

import (
	"context"
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"

	"github.com/aws/aws-lambda-go/events"

	"seckill/shared/platform/httpapi"
)

var eventPool = sync.Pool{New: func() any { return newEvent() }}

var badGateway = httpapi.Response{
	StatusCode: http.StatusBadGateway,
	Headers:    map[string]string{"Content-Type": httpapi.ProblemType},
	Body:       `{"title":"Bad Gateway","status":502,"code":"unavailable","detail":"the function failed; the log says why"}`,
}

// ServeHTTP does API Gateway's job. Benchmarks measure this path, so it allocates little.
func (s *Stack) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	if s.Options.DevPages != nil && strings.HasPrefix(request.URL.Path, "/dev/") {
		s.Options.DevPages.ServeHTTP(w, request)
		return
	}
	event := eventPool.Get().(*events.APIGatewayProxyRequest) //nolint:errcheck // The pool holds nothing else.
	response := s.answer(request, event)
	resetEvent(event)
	eventPool.Put(event)

	header := w.Header()
	values := make([]string, 0, len(response.Headers)) // One allocation for all.
	for name, value := range response.Headers {
		values = append(values, value)
		header[http.CanonicalHeaderKey(name)] = values[len(values)-1 : len(values) : len(values)]
	}
	for name, more := range response.MultiValueHeaders {
		for _, value := range more {
			header.Add(name, value)
		}
	}
	w.WriteHeader(response.StatusCode)
	_, _ = io.WriteString(w, response.Body) // It fails only when the client has gone.
}

func (s *Stack) answer(request *http.Request, event *events.APIGatewayProxyRequest) httpapi.Response {
	function, err := s.fillEvent(event, request)
	if err != nil {
		refusal := httpapi.Problem(err)
		if request.ContentLength != 0 {
			// To keep the connection, net/http would wait for the rest of the body before it answers.
			refusal.Headers["Connection"] = "close"
		}
		return refusal
	}
	response, err := invoke(request.Context(), s.pools[function], func(ctx context.Context, handler Handler) (httpapi.Response, error) {
		return handler.API(ctx, event)
	})
	if err == nil {
		err = decodeResponse(&response)
	}
	if err != nil {
		if err != request.Context().Err() { //nolint:errorlint // Unwrapped, it is a client that left while waiting.
			s.Options.Log.Error("a request failed", "function", function, "error", err)
		}
		return badGateway
	}
	return response
}

func decodeResponse(response *httpapi.Response) error {
	if response.StatusCode < http.StatusOK || response.StatusCode > 599 {
		return fmt.Errorf("the answer has the status %d", response.StatusCode)
	}
	if !response.IsBase64Encoded {
		return nil
	}
	body, err := base64.StdEncoding.DecodeString(response.Body)
	response.Body = string(body)
	return err
}
