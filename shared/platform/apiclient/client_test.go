package apiclient_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/platform/apiclient"
)

func serve(t *testing.T, handler http.HandlerFunc) apiclient.Client {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	client, err := apiclient.New(server.URL, 1)
	require.NoError(t, err)
	return client
}

func TestAddressesAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		"http://127.0.0.1:8080":       "http://127.0.0.1:8080",
		"\tHTTP://127.0.0.1:8080//\n": "http://127.0.0.1:8080",
		"127.0.0.1:8080":              "http://127.0.0.1:8080",
		"localhost:8080/api/":         "http://localhost:8080",
		"[::1]:8080":                  "http://[::1]:8080",
		"shop.example":                "https://shop.example",
		"https://shop.example/live/":  "https://shop.example/live",
		"http://api":                  "http://api",
	} {
		client, err := apiclient.New(typed, 1)
		require.NoError(t, err, typed)
		assert.Equal(t, want, client.URL())
	}
	for typed, want := range map[string]string{
		"":                               "has no host",
		":8080":                          "has no host",
		"redis://127.0.0.1":              "must start with http",
		"127.0.0.1:eighty":               "invalid port",
		"127.0.0.1/admin#token=a-secret": "only the deployment's address",
	} {
		_, err := apiclient.New(typed, 1)
		require.ErrorContains(t, err, want, typed)
		assert.NotContains(t, err.Error(), "a-secret")
	}
}

func TestFailures(t *testing.T) {
	for _, test := range []struct {
		status      int
		header      http.Header
		body, want  string
		transient   bool
		wantToPause time.Duration
	}{
		{409, nil, `{"code":"sold_out","detail":"none left"}`, "none left (409 sold_out)", false, 0},
		{429, http.Header{"Retry-After": {"3"}}, `{"code":"rate_limited"}`, "429 rate_limited", true, 3 * time.Second},
		{500, nil, `{"code":"internal","detail":"a fault"}`, "a fault (500 internal)", false, 0},
		{502, nil, "<html>", "502 Bad Gateway", true, 0},
		{301, http.Header{"Location": {"/elsewhere"}}, "", "redirects to /elsewhere", false, 0},
		{200, nil, "<html>", "does not answer as Seckill's API does", false, 0},
		{200, http.Header{"Content-Length": {"100"}}, "{", "no answer from", true, 0},
	} {
		client := serve(t, func(w http.ResponseWriter, _ *http.Request) {
			for name := range test.header {
				w.Header().Set(name, test.header.Get(name))
			}
			w.WriteHeader(test.status)
			_, _ = io.WriteString(w, test.body)
		})
		_, err := client.Buy(t.Context(), "sale", "key")
		require.ErrorContains(t, err, test.want)
		assert.Equal(t, test.transient, apiclient.Transient(err), test.want)
		assert.Equal(t, test.wantToPause, apiclient.ProblemOf(err).RetryAfter, test.want)
	}
}

func TestPaging(t *testing.T) {
	replies := map[string]string{
		"/api/admin/orders?limit=200&sale=a%26b":              `{"items":[{"id":"1"}],"nextCursor":"x+y"}`,
		"/api/admin/orders?cursor=x%2By&limit=200&sale=a%26b": `{"items":[],"nextCursor":"z"}`,
		"/api/admin/orders?cursor=z&limit=200&sale=a%26b":     `{"items":[{"id":"2"}]}`,
		"/api/admin/sales/a%2Fb/audit":                        `{"held":1,"problems":["not final"],"nextCursor":"z"}`,
		"/api/admin/sales/a%2Fb/audit?cursor=z":               `{"ok":true,"held":2}`,
		"/api/admin/sales?limit=200":                          `{"nextCursor":"z"}`,
		"/api/admin/sales?cursor=z&limit=200":                 `{"nextCursor":"z"}`,
	}
	client := serve(t, func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, replies[r.RequestURI]) })

	orders, err := client.SaleOrders(t.Context(), "a&b")
	require.NoError(t, err)
	assert.Equal(t, []apiclient.Order{{ID: "1"}, {ID: "2"}}, orders)

	audit, err := client.Audit(t.Context(), "a/b")
	require.NoError(t, err)
	assert.Equal(t, apiclient.Audit{OK: true, Held: 2}, audit)

	_, err = client.Sales(t.Context())
	require.ErrorContains(t, err, "same cursor twice")
}
