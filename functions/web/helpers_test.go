package web

import (
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"

	"seckill/shared/platform/httpapi"
	"seckill/shared/platform/platformtest"
)

const publicURL = "https://drops.example.com"

type variables = map[string]string

var defaults = variables{
	"SECKILL_STACK":        "test",
	"SECKILL_BUYER_SECRET": "the buyers' secret, long enough to sign",
	"SECKILL_ADMIN_SECRET": "the admins' secret, long enough to sign",
	"SECKILL_CURRENCY":     "USD",
	"SECKILL_SHOP_NAME":    "Seckill",
	"SECKILL_BRAND_COLOR":  "#c2410c",
}

func build(overrides variables) (httpapi.Handler, error) {
	all := maps.Clone(defaults)
	maps.Copy(all, overrides)
	return New(platformtest.Host(all))
}

// visitor calls the function without a network.
type visitor struct {
	t      *testing.T
	handle httpapi.Handler
}

func visit(t *testing.T, overrides variables) visitor {
	t.Helper()
	handle, err := build(overrides)
	require.NoError(t, err)
	return visitor{t: t, handle: handle}
}

// get takes an address, which may be relative to the root, and headers as names and values in turn.
func (v visitor) get(address string, headers ...string) httpapi.Response {
	v.t.Helper()
	parsed, err := (&url.URL{Path: "/"}).Parse(address)
	require.NoError(v.t, err)
	request := &httpapi.Request{HTTPMethod: http.MethodGet, Path: parsed.Path, Headers: variables{}, QueryStringParameters: variables{}}
	for name := range parsed.Query() {
		request.QueryStringParameters[name] = parsed.Query().Get(name)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Headers[headers[i]] = headers[i+1]
	}
	response, err := v.handle(v.t.Context(), request)
	require.NoError(v.t, err)
	return response
}

func (v visitor) config(path string) (config pageConfig) {
	v.t.Helper()
	text := regexp.MustCompile(`id="config">(.*?)</script>`).FindStringSubmatch(v.get(path).Body)[1]
	require.NoError(v.t, json.Unmarshal([]byte(text), &config))
	return config
}

// links returns the files that a page asks for as it loads.
func (v visitor) links(path string) (addresses []string) {
	v.t.Helper()
	for _, link := range regexp.MustCompile(`<(?:link|script) [^>]*(?:href|src)="([^"]+)"`).FindAllStringSubmatch(v.get(path).Body, -1) {
		addresses = append(addresses, link[1])
	}
	return addresses
}
