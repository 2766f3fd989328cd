package rest_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/platform"
	"seckill/shared/platform/httpapi"
	"seckill/shared/platform/httpapi/rest"
	"seckill/shared/platform/platformtest"
	"seckill/shared/seckill"
)

type logLine struct{ Level, Operation, OrderID, RequestID, Error string }

// callOnce builds a function, and returns its answer to a GET and the one line that it logs.
func callOnce(t *testing.T, path string, build func(*platform.Host) httpapi.Handler) (httpapi.Response, logLine) {
	t.Helper()
	var log bytes.Buffer
	host := platformtest.Host(nil)
	host.Logger = slog.New(slog.NewJSONHandler(&log, nil))
	handle := build(host)
	request := &httpapi.Request{HTTPMethod: http.MethodGet, Path: path}
	request.RequestContext.RequestID = "r-1"
	response, err := handle(t.Context(), request)
	require.NoError(t, err)
	var line logLine
	require.NoError(t, json.Unmarshal(log.Bytes(), &line))
	return response, line
}

func failingWith(fail func() error) func(*platform.Host) httpapi.Handler {
	type input struct {
		ID string `path:"id"`
	}
	return func(host *platform.Host) httpapi.Handler {
		api := rest.New()
		rest.Route(api, rest.Operation{ID: "getThing", Route: "GET /things/{id}", Access: rest.Public},
			func(context.Context, *input) (string, error) { return "", fail() })
		return api.Handler(host)
	}
}

func TestOnlyAFaultThatARetryCanMendAsksForOne(t *testing.T) {
	order := string(seckill.NewOrderID(seckill.NewSaleID("", "key"), "ann", "key"))
	for name, test := range map[string]struct {
		fail   func() error
		status int
	}{
		"a plain error":     {func() error { return errors.New("the cause") }, 500},
		"a panic":           {func() error { panic("the cause") }, 500},
		"the code internal": {func() error { return seckill.Errorf(seckill.CodeInternal, "the cause") }, 500},
		"a temporary fault": {func() error { return platform.Temporary(errors.New("the cause")) }, 503},
	} {
		t.Run(name, func(t *testing.T) {
			response, line := callOnce(t, "/things/"+order, failingWith(test.fail))
			assert.Equal(t, test.status, response.StatusCode)
			assert.Contains(t, line.Error, "the cause")
			level := map[int]string{500: "ERROR", 503: "WARN"}[test.status]
			assert.Equal(t, logLine{Level: level, Operation: "getThing", OrderID: order, RequestID: "r-1", Error: line.Error}, line)
			if test.status == http.StatusInternalServerError {
				assert.Contains(t, response.Body, `"code":"internal"`)
				assert.Contains(t, response.Body, "request r-1")
				assert.NotContains(t, response.Headers, "Retry-After")
			}
		})
	}
}

func TestAPanicOutsideTheRouterIsInternalToo(t *testing.T) {
	response, line := callOnce(t, "/", func(host *platform.Host) httpapi.Handler {
		return httpapi.Recovering(host.Log(), "buy", func(context.Context, *httpapi.Request) (httpapi.Response, error) {
			panic("the cause")
		})
	})
	assert.Equal(t, http.StatusInternalServerError, response.StatusCode)
	assert.NotContains(t, response.Body, "panic")
	assert.Equal(t, "buy", line.Operation)
	assert.Contains(t, line.Error, "fault_test.go", "the stack shows where")
}
