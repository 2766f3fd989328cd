package demo

import (
	"context"
	"embed"
	"html/template"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"seckill/shared/platform/httpapi"
	"seckill/shared/platform/token"
	"seckill/shared/seckill"
)

// SignInPath is the demo's login page. It stands where a merchant's own login would.
const SignInPath = "/auth/demo"

const (
	stylePath     = "/assets/demo.css"
	picturesPath  = "/assets/demo/"
	tokenLifetime = 24 * time.Hour
)

//go:embed pictures signin.html checkout.html demo.css
var files embed.FS

var (
	signInPage = template.Must(template.ParseFS(files, "signin.html"))
	errNotHere = seckill.Errorf(seckill.CodeForbidden,
		"the demo buyers are only offered at localhost; elsewhere, open /#token=TOKEN with a token from `seckill token --buyer ID`")
)

// Site adds the demo's pictures and style to the web function and, given their key, its choice of buyers.
func Site(buyers *token.Key) func(web httpapi.Handler) httpapi.Handler {
	return func(web httpapi.Handler) httpapi.Handler {
		return func(ctx context.Context, request *httpapi.Request) (httpapi.Response, error) {
			if request.Path == SignInPath && buyers != nil {
				return offerBuyers(request, buyers)
			}
			if name, ok := strings.CutPrefix(request.Path, picturesPath); ok {
				if picture, err := files.ReadFile("pictures/" + name); err == nil {
					return reply("image/svg+xml", string(picture)), nil
				}
			}
			if request.Path == stylePath {
				style, err := files.ReadFile("demo.css")
				return reply("text/css", string(style)), err
			}
			return web(ctx, request)
		}
	}
}

// offerBuyers answers with a signed link for each buyer. Another site can neither read nor frame it.
func offerBuyers(request *httpapi.Request, key *token.Key) (httpapi.Response, error) {
	// A site that has pointed its own name at this machine is told by the Host that it sends.
	host := (&url.URL{Host: httpapi.Header(request, "Host")}).Hostname()
	if !isLoopback(request.RequestContext.Identity.SourceIP) || host != "localhost" && !isLoopback(host) {
		return httpapi.Problem(errNotHere), nil
	}
	tokens := map[string]string{}
	for _, buyer := range Buyers {
		minted, err := key.Mint(token.Caller{Subject: buyer}, time.Now().Add(tokenLifetime))
		if err != nil {
			return httpapi.Response{}, err
		}
		tokens[buyer] = minted
	}
	var page strings.Builder
	err := signInPage.Execute(&page, tokens)
	return reply("text/html; charset=utf-8", page.String()), err
}

func isLoopback(text string) bool {
	address, _ := netip.ParseAddr(text)
	return address.IsLoopback()
}

func reply(mediaType, body string) httpapi.Response {
	return httpapi.Response{StatusCode: http.StatusOK, Body: body, Headers: headers(mediaType)}
}

func headers(mediaType string) map[string]string {
	return map[string]string{
		"Content-Type": mediaType, "Cache-Control": "no-store", "X-Content-Type-Options": "nosniff",
		"Content-Security-Policy": "default-src 'none'; style-src 'self'; img-src data:; frame-ancestors 'none'",
	}
}
