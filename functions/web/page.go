package web

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"strings"

	"seckill/shared/platform/token"
)

// app is one side of the site. Its directory has main.js and main.css.
type app struct {
	path      string
	directory string
	roleName  string
	role      token.Role
}

var (
	storefront = app{path: "/", directory: "shop", roleName: "buyer", role: token.Buyer}
	console    = app{path: "/admin", directory: "admin", roleName: "admin", role: token.Admin}
	apps       = []app{storefront, console}
)

//go:embed page.html
var pageText string

// The bundler writes the notice, in every language that the site has.
var pageTemplate = template.Must(template.Must(template.New("").Parse(pageText)).ParseFS(bundles, "dist/notice.html"))

// beforeAppStyle is for the notice that a page shows until its script has run, perhaps with no
// style sheet. "Loading" appears after a moment, so that it does not flash on a fast connection.
const beforeAppStyle = `#before-app{padding:20vh 1rem 0;text-align:center;font:1rem/2 system-ui,sans-serif}` +
	`#before-app:has(#load-failed[hidden]){animation:before-app .5s step-end}` +
	`#before-app button{padding:.5rem 1.5rem;font:inherit}@keyframes before-app{from{opacity:0}}`

// pageConfig is what site/lib/config.js reads.
type pageConfig struct {
	Role      string `json:"role"`
	Name      string `json:"name"`
	LogoURL   string `json:"logoUrl"`
	Currency  string `json:"currency"`
	Digits    uint8  `json:"digits"`
	SignInURL string `json:"signInUrl"`
}

func renderPage(app app, shop shop, signInURL string, assets *assets) (file, error) {
	loader := assets.files["lib/loader.js"].body
	style := shop.colour.style() + beforeAppStyle
	var body strings.Builder
	err := pageTemplate.Execute(&body, map[string]any{
		"Config": pageConfig{
			Role: app.roleName, Name: shop.name, LogoURL: shop.logoURL, Currency: shop.currency, Digits: shop.digits, SignInURL: signInURL,
		},
		"Root": assets.root, "Directory": app.directory,
		//nolint:gosec // Our own script, and colours that we have formatted. The policy has their hashes.
		"Inline": template.HTML("<script>" + loader + "</script>\n<style>" + style + "</style>"),
	})
	// One second is enough for a CDN to absorb a crowd, and a page outlives its release by no more.
	page := newFile(body.String(), "text/html; charset=utf-8", cacheForOneSecond)
	page.headers["Content-Security-Policy"] = strings.Join([]string{
		"default-src 'none'",
		"script-src 'self' " + sourceHash(loader),
		"style-src 'self' " + sourceHash(style),
		strings.TrimSpace("img-src 'self' https: data: " + shop.origin),
		"connect-src 'self'", "base-uri 'none'", "form-action 'none'", "frame-ancestors 'none'",
	}, "; ")
	page.headers["Cross-Origin-Opener-Policy"] = "same-origin"
	page.headers["Permissions-Policy"] = "camera=(), geolocation=(), microphone=()"
	return page, err
}

func sourceHash(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
