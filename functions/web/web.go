// Package web serves the storefront and the console, and exchanges an OIDC login for our own token.
package web

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"seckill/shared/platform"
	"seckill/shared/platform/httpapi"
	"seckill/shared/platform/telemetry"
	"seckill/shared/seckill"
)

const cacheForOneSecond = "public, max-age=1"

var errNoPage = seckill.Errorf(seckill.CodeNotFound, "there is no such page")

type function struct {
	pages  map[string]file
	assets *assets
	signIn *signIn
}

// New returns the function.
func New(host *platform.Host) (httpapi.Handler, error) {
	assets, err := loadAssets()
	if err != nil {
		return nil, err
	}
	f := &function{pages: map[string]file{}, assets: assets, signIn: newSignIn(host)}
	shop := readShop(host.Env)
	if err := host.Env.Err(); err != nil {
		return nil, err
	}
	for _, app := range apps {
		f.pages[app.path], err = renderPage(app, shop, f.signIn.startURL(app), assets)
		if err != nil {
			return nil, fmt.Errorf("render the page %s: %w", app.path, err)
		}
	}
	return httpapi.Recovering(host.Log(), "web", f.handle), nil
}

func (f *function) handle(ctx context.Context, request *httpapi.Request) (httpapi.Response, error) {
	ctx, cancel := platform.WithReplyTime(telemetry.WithRequest(ctx, request.RequestContext.RequestID))
	defer cancel()
	response := f.route(ctx, request)
	response.Headers["X-Content-Type-Options"] = "nosniff"
	response.Headers["Referrer-Policy"] = "no-referrer"
	response.Headers["Strict-Transport-Security"] = "max-age=31536000"
	if request.HTTPMethod == http.MethodHead {
		response.Body = ""
	}
	return response, nil
}

func (f *function) route(ctx context.Context, request *httpapi.Request) httpapi.Response {
	if request.HTTPMethod != http.MethodGet && request.HTTPMethod != http.MethodHead {
		return httpapi.Problem(seckill.Errorf(seckill.CodeNotFound, "this path takes GET; the API is under /api"))
	}
	if page, ok := f.pages[request.Path]; ok {
		return page.serve(request)
	}
	if asset, ok := f.assets.find(request.Path); ok {
		return asset.serve(request)
	}
	if step, ok := strings.CutPrefix(request.Path, signInPath); ok {
		return f.signIn.serve(ctx, step, request)
	}
	if request.Path == console.path+"/" {
		return redirect(".." + console.path) // The page's links are relative.
	}
	// Just after a release, a crowd may ask for files of the one before.
	missing := httpapi.Problem(errNoPage)
	missing.Headers["Cache-Control"] = cacheForOneSecond
	return missing
}

func redirect(location string) httpapi.Response {
	return httpapi.Response{StatusCode: http.StatusSeeOther, Headers: map[string]string{"Location": location, "Cache-Control": "no-store"}}
}
