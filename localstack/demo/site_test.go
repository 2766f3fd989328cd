package demo

import (
	"context"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/platform/httpapi"
	"seckill/shared/platform/token"
	"seckill/shared/seckill"
)

func get(t *testing.T, key *token.Key, path, host, from string) httpapi.Response {
	t.Helper()
	request := &httpapi.Request{Path: path, Headers: map[string]string{"Host": host}}
	request.RequestContext.Identity.SourceIP = from
	response, err := Site(key)(func(context.Context, *httpapi.Request) (httpapi.Response, error) {
		return httpapi.Problem(seckill.Errorf(seckill.CodeNotFound, "web has no such page")), nil
	})(t.Context(), request)
	require.NoError(t, err)
	return response
}

func TestBuyersAreOfferedOnlyOnThisMachine(t *testing.T) {
	key, err := token.NewKey(token.Buyer, strings.Repeat("s", token.MinSecretBytes))
	require.NoError(t, err)
	for _, test := range []struct {
		host, from string
		status     int
	}{
		{"127.0.0.1:8080", "127.0.0.1", http.StatusOK},
		{"localhost:8080", "::1", http.StatusOK},
		{"[::1]:8080", "::1", http.StatusOK},
		{"rebound.example.com:8080", "127.0.0.1", http.StatusForbidden},
		{"localhost.example.com", "127.0.0.1", http.StatusForbidden},
		{"localhost:8080", "203.0.113.7", http.StatusForbidden},
	} {
		assert.Equal(t, test.status, get(t, key, SignInPath, test.host, test.from).StatusCode, "%+v", test)
	}

	page := get(t, key, SignInPath, "localhost", "127.0.0.1")
	assert.Contains(t, page.Headers["Content-Security-Policy"], "frame-ancestors 'none'")
	var offered []string
	for _, link := range regexp.MustCompile(`#token=([^"]+)`).FindAllStringSubmatch(page.Body, -1) {
		caller, err := key.Verify("Bearer "+link[1], time.Now())
		require.NoError(t, err)
		offered = append(offered, caller.Subject)
	}
	assert.Equal(t, Buyers, offered)
	assert.Equal(t, http.StatusNotFound, get(t, nil, SignInPath, "localhost", "127.0.0.1").StatusCode, "with another source of buyers")
}

func TestEveryProductHasAPicture(t *testing.T) {
	for _, product := range products {
		assert.Equal(t, "image/svg+xml", get(t, nil, picturesPath+product.SKU+".svg", "", "").Headers["Content-Type"], product.SKU)
	}
}
