package rest

import (
	"context"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"strings"

	"seckill/shared/platform"
	"seckill/shared/platform/httpapi"
	"seckill/shared/platform/telemetry"
	"seckill/shared/platform/token"
	"seckill/shared/seckill"
)

type server struct {
	mux  *http.ServeMux
	keys map[Access]*token.Key
	host *platform.Host
	log  telemetry.Log
}

// call is one request on its way through the router.
type call struct {
	server    *server
	request   *httpapi.Request
	operation string
	// target is the id in the path, if it has one.
	target  string
	subject string
	// err, once set, is the reply, whatever the router has written.
	err error
}

type callKey struct{}

func callOf(ctx context.Context) *call { return ctx.Value(callKey{}).(*call) } //nolint:errcheck // handle sets it.

// Handler serves the API's operations as a Lambda function that verifies these kinds of token.
func (a *API) Handler(host *platform.Host, accesses ...Access) httpapi.Handler {
	s := &server{mux: a.mux, keys: map[Access]*token.Key{}, host: host, log: host.Log()}
	for _, access := range accesses {
		s.keys[access] = token.FromEnv(host.Env, access.role)
	}
	return s.handle
}

func (s *server) handle(ctx context.Context, event *httpapi.Request) (httpapi.Response, error) {
	ctx, cancel := platform.WithReplyTime(telemetry.WithRequest(ctx, event.RequestContext.RequestID))
	defer cancel()
	call := &call{server: s, request: event}
	recorder := &recorder{header: http.Header{}, status: http.StatusOK}
	err := s.route(context.WithValue(ctx, callKey{}, call), recorder)
	if httpapi.IsInternal(err) {
		return httpapi.ReportInternal(ctx, s.log, event, call.operation, err, call.ids()...), nil
	}
	response := recorder.response()
	if err != nil {
		response = httpapi.Problem(err)
	}
	// The operation is logged and not the path, which may name a buyer.
	attrs := []slog.Attr{slog.String("operation", call.operation), slog.Int("status", response.StatusCode)}
	if err != nil && seckill.CodeOf(err) == "" {
		attrs = append(attrs, call.ids()...)
		s.log.Warn(ctx, "request failed", append(attrs, telemetry.Error(err), telemetry.Count("RequestsFailed", 1))...)
	} else if event.HTTPMethod != http.MethodGet {
		s.log.Info(ctx, "request", attrs...)
	}
	return response, nil
}

// route runs the call's operation. If it returns an error, that is the reply.
func (s *server) route(ctx context.Context, recorder *recorder) (err error) {
	defer func() {
		if recovered := recover(); recovered != nil {
			err = httpapi.PanicError(recovered)
		}
	}()
	call := callOf(ctx)
	request, err := newRequest(ctx, call.request)
	if err != nil {
		return err
	}
	s.mux.ServeHTTP(recorder, request)
	return call.err
}

// ids names the order or sale that the call is about. Any other text in a path may be personal.
func (c *call) ids() []slog.Attr {
	order, err := seckill.ParseOrderID(c.target)
	if err == nil {
		return []slog.Attr{slog.String("orderId", string(order))}
	}
	sale, err := seckill.ParseSaleID(c.target)
	if err == nil {
		return []slog.Attr{slog.String("saleId", string(sale))}
	}
	return nil
}

func newRequest(ctx context.Context, event *httpapi.Request) (*http.Request, error) {
	body, err := httpapi.Body(event)
	if err != nil {
		return nil, err
	}
	// API Gateway passes the path still escaped, and the query decoded.
	path, err := url.PathUnescape(event.Path)
	if err != nil {
		return nil, seckill.Errorf(seckill.CodeInvalid, "the path has a %% that is not followed by two hex digits")
	}
	header := make(http.Header, len(event.Headers))
	for name, value := range event.Headers {
		header.Set(name, value)
	}
	// Every body is JSON, also when curl's -d has labelled it a form.
	header.Set("Content-Type", "application/json")
	request := http.Request{
		Method: event.HTTPMethod, Header: header, Body: io.NopCloser(strings.NewReader(body)), ContentLength: int64(len(body)),
		URL: &url.URL{Path: path, RawPath: event.Path, RawQuery: url.Values(event.MultiValueQueryStringParameters).Encode()},
	}
	return request.WithContext(ctx), nil
}
