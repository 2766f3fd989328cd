package web

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"net/http"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/platform/httpapi"
)

func gzipped(t *testing.T, text string) int {
	t.Helper()
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, err := writer.Write([]byte(text))
	require.NoError(t, err)
	require.NoError(t, writer.Close())
	return packed.Len()
}

func TestAFirstPageIsAtMostFourFiles(t *testing.T) {
	const maxFiles = 4
	maxCompressedBytes := map[app]int{storefront: 60_000, console: 100_000}
	v := visit(t, nil)
	for _, app := range apps {
		addresses := append(v.links(app.path), app.path)
		assert.LessOrEqual(t, len(addresses), maxFiles, addresses)
		total := 0
		for _, address := range addresses {
			response := v.get(address)
			require.Equal(t, http.StatusOK, response.StatusCode, address)
			assert.NotRegexp(t, `@import|\bimport\s*[({*]|\bimport"\.`, response.Body, "%s loads another file", address)
			total += gzipped(t, response.Body)
		}
		t.Logf("%s is %d bytes compressed, in %d files", app.path, total, len(addresses))
		assert.Less(t, total, maxCompressedBytes[app], app.path)
	}
}

func TestEveryAssetIsText(t *testing.T) {
	assets, err := loadAssets()
	require.NoError(t, err)
	for name, asset := range assets.files {
		assert.True(t, utf8.ValidString(asset.body), name)
	}
}

func TestScriptsPointToTheirLicences(t *testing.T) {
	assets, err := loadAssets()
	require.NoError(t, err)
	v := visit(t, nil)
	for _, app := range apps {
		assert.Contains(t, v.get(assets.root+app.directory+"/main.js").Body, "../licenses.txt")
	}
	licenses := v.get(assets.root + "licenses.txt").Body
	assert.Contains(t, licenses, "The MIT License")
	assert.Contains(t, licenses, "Apache License")
}

func TestCachesNeverMixReleases(t *testing.T) {
	v := visit(t, nil)
	page, script := v.get("/"), v.links("/")[1]
	assert.Equal(t, "public, max-age=1", page.Headers["Cache-Control"])
	assert.Contains(t, v.get(script).Headers["Cache-Control"], "immutable")

	// A CDN that compresses makes the tag weak.
	again := v.get("/", "if-none-match", "W/"+page.Headers["Etag"])
	assert.Equal(t, http.StatusNotModified, again.StatusCode)
	assert.Empty(t, again.Body)
	rebranded := visit(t, variables{"SECKILL_BRAND_COLOR": "#00f"}).get("/", "If-None-Match", page.Headers["Etag"])
	assert.Equal(t, http.StatusOK, rebranded.StatusCode)

	for path, cacheControl := range map[string]string{
		"/assets/000000000000/shop/main.css": "public, max-age=1",
		"/assets/shop/main.css":              "public, max-age=1",
		script + "/":                         "public, max-age=1",
		"/auth/buyer":                        "no-store",
		"/auth/callback":                     "no-store",
	} {
		missing := v.get(path)
		assert.Equal(t, http.StatusNotFound, missing.StatusCode, path)
		assert.Equal(t, httpapi.ProblemType, missing.Headers["Content-Type"], path)
		assert.Equal(t, cacheControl, missing.Headers["Cache-Control"], path)
	}
	assert.Equal(t, "../admin", v.get("/admin/").Headers["Location"])
}

func TestPagesHaveAStrictPolicy(t *testing.T) {
	for _, app := range apps {
		headers := visit(t, variables{"SECKILL_PUBLIC_URL": publicURL + "/"}).get(app.path).Headers
		policy := headers["Content-Security-Policy"]
		assert.Regexp(t, `^default-src 'none'; script-src 'self' 'sha256-[^']+'; style-src 'self' 'sha256-[^']+';`, policy)
		assert.Contains(t, policy, "frame-ancestors 'none'")
		assert.NotContains(t, policy, "unsafe")
		assert.Equal(t, "nosniff", headers["X-Content-Type-Options"])
		assert.Equal(t, "no-referrer", headers["Referrer-Policy"])
	}
}

func TestBrandingStaysText(t *testing.T) {
	const markup = `</title></script><script>alert("x")</script>`
	v := visit(t, variables{"SECKILL_SHOP_NAME": markup, "SECKILL_LOGO_URL": `https://cdn.example.com/"><script>.png`})
	assert.Equal(t, strings.Count(visit(t, nil).get("/").Body, "<script"), strings.Count(v.get("/").Body, "<script"))
	assert.Equal(t, markup, v.config("/").Name)
}

func TestPagesKnowTheCurrencysExponent(t *testing.T) {
	// Browsers write IQD and IDR with no decimals.
	for code, digits := range map[string]uint8{"USD": 2, " jpy": 0, "KWD": 3, "IQD": 3, "IDR": 2} {
		assert.Equal(t, digits, visit(t, variables{"SECKILL_CURRENCY": code}).config("/").Digits, code)
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	for _, test := range []struct{ name, value, blamed string }{
		{"SECKILL_BRAND_COLOR", "red;}body{display:none", ""},
		{"SECKILL_BRAND_COLOR", "#12345678", ""},
		{"SECKILL_LOGO_URL", "http://cdn.example.com/logo.png", ""},
		{"SECKILL_LOGIN_URL", "javascript:alert(1)", ""},
		{"SECKILL_LOGIN_URL", "//example.com", ""},
		{"SECKILL_PUBLIC_URL", "drops.example.com", ""},
		{"SECKILL_CURRENCY", "ABC", ""},
		{"SECKILL_OIDC_ISSUER", "http://login.example.com", ""},
		{"SECKILL_OIDC_ISSUER", "https://login.example.com", "SECKILL_PUBLIC_URL"},
		{"SECKILL_OIDC_ISSUER", "https://login.example.com", "SECKILL_OIDC_CLIENT_ID"},
	} {
		_, err := build(variables{test.name: test.value})
		assert.ErrorContains(t, err, cmp.Or(test.blamed, test.name), test.value)
	}
}
