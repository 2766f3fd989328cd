package httpapi_test

import (
	"context"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/platform"
	"seckill/shared/platform/httpapi"
	"seckill/shared/platform/platformtest"
)

var originSecret = strings.Repeat("s", 32)

// behindEdge builds a function that answers with the client's network.
func behindEdge(variables map[string]string) (httpapi.Handler, error) {
	return httpapi.BehindEdge(func(*platform.Host) (httpapi.Handler, error) {
		return func(_ context.Context, request *httpapi.Request) (httpapi.Response, error) {
			return httpapi.Response{StatusCode: http.StatusOK, Body: httpapi.ClientNetwork(request)}, nil
		}, nil
	})(platformtest.Host(variables))
}

func askFrom(t *testing.T, variables map[string]string, secret, viewer string) httpapi.Response {
	t.Helper()
	handle, err := behindEdge(variables)
	require.NoError(t, err)
	request := &httpapi.Request{Headers: map[string]string{
		"seckill-origin-secret": secret, "cloudfront-viewer-address": viewer, "X-Forwarded-For": "203.0.113.66",
	}}
	request.RequestContext.Identity.SourceIP = "192.0.2.1"
	response, err := handle(t.Context(), request)
	require.NoError(t, err)
	return response
}

func TestTheViewersAddressCountsOnlyWithTheOriginSecret(t *testing.T) {
	for _, test := range []struct{ name, set, sent, viewer, want string }{
		{"IPv4", originSecret, originSecret, "198.51.100.10:46532", "198.51.100.10"},
		{"IPv6", originSecret, originSecret, "2001:db8:1:2:3:4:5:6:443", "2001:db8:1:2::/64"},
		{"short IPv6", originSecret, originSecret, "2001:db8::7:443", "2001:db8::/64"},
		{"IPv6 in brackets", originSecret, originSecret, "[2001:db8::7]:443", "2001:db8::/64"},
		{"no address", originSecret, originSecret, "", "192.0.2.1"},
		{"no secret sent", originSecret, "", "198.51.100.10:1", "192.0.2.1"},
		{"a part of the secret", originSecret, originSecret[1:], "198.51.100.10:1", "192.0.2.1"},
		{"no edge", "", "", "198.51.100.10:1", "192.0.2.1"},
	} {
		assert.Equal(t, test.want, askFrom(t, map[string]string{"SECKILL_ORIGIN_SECRET": test.set}, test.sent, test.viewer).Body, test.name)
	}
}

func TestAFirewallCannotBeBypassed(t *testing.T) {
	variables := map[string]string{"SECKILL_ORIGIN_SECRET": originSecret, "SECKILL_EDGE_ONLY": "true"}
	assert.Equal(t, http.StatusOK, askFrom(t, variables, originSecret, "198.51.100.10:1").StatusCode)
	refused := askFrom(t, variables, "", "198.51.100.10:1")
	assert.Equal(t, http.StatusForbidden, refused.StatusCode)
	assert.Contains(t, refused.Body, `"code":"forbidden"`)
}

func TestAWeakOriginSecretStopsTheFunction(t *testing.T) {
	_, err := behindEdge(map[string]string{"SECKILL_ORIGIN_SECRET": "short"})
	require.EqualError(t, err, "SECKILL_ORIGIN_SECRET: the secret has 5 bytes and needs 32 or more")
	_, err = behindEdge(map[string]string{"SECKILL_EDGE_ONLY": "true"})
	require.EqualError(t, err, "SECKILL_ORIGIN_SECRET: not set")
}
