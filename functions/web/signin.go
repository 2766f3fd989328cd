package web

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/oauth2"

	"seckill/shared/platform"
	"seckill/shared/platform/dynamo"
	"seckill/shared/platform/httpapi"
	"seckill/shared/platform/telemetry"
	"seckill/shared/platform/token"
	"seckill/shared/seckill"
)

const (
	signInPath   = "/auth/"
	callbackStep = "callback"

	loginLifetime = 15 * time.Minute
	tokenLifetime = 12 * time.Hour
)

// Each step of a sign-in has this limit for each address. A campus or a mobile carrier has many
// buyers behind one.
var signInLimit = httpapi.Limit{Calls: 600, Window: time.Minute}

// refusal is why a sign-in failed, as site/lib/session.js names it.
type refusal string

func (r refusal) Error() string { return string(r) }

const (
	errStale       refusal = "stale"
	errDenied      refusal = "denied"
	errNotAdmin    refusal = "not_admin"
	errUnavailable refusal = "unavailable"
)

// signIn sends people to the OIDC provider, and back to their page with a token of ours. It only
// ever redirects to those two: the route to return to stays in the browser.
type signIn struct {
	// provider is nil without OIDC.
	provider *provider
	// loginURL is the merchant's own login. With one, OIDC signs in admins only.
	loginURL  string
	publicURL string
	admins    admins
	keys      map[app]*token.Key
	starts    *httpapi.Limiter
	callbacks *httpapi.Limiter
	now       func() time.Time
	log       telemetry.Log
}

func newSignIn(host *platform.Host) *signIn {
	s := &signIn{loginURL: optional(host.Env, "SECKILL_LOGIN_URL", parseLoginURL), now: host.Now, log: host.Log()}
	issuer := optional(host.Env, "SECKILL_OIDC_ISSUER", parseSecureURL)
	if issuer == "" {
		return s
	}
	s.publicURL = strings.TrimRight(platform.Parse(host.Env, "SECKILL_PUBLIC_URL", parseSecureURL), "/")
	s.admins = readAdmins(host.Env)
	// Only the callback costs calls to the provider, so only it is counted by all instances together.
	s.starts = httpapi.NewLimiter("startSignIn", signInLimit, nil)
	s.callbacks = httpapi.NewLimiter("finishSignIn", signInLimit, dynamo.NewCallCounter(host).Count)
	s.provider = newProvider(host, issuer, s.publicURL+signInPath+callbackStep)
	s.keys = map[app]*token.Key{console: token.FromEnv(host.Env, console.role)}
	// Buyers come from one source only. With two, an id from one could open an account of the other.
	if s.loginURL == "" {
		s.keys[storefront] = token.FromEnv(host.Env, storefront.role)
	}
	return s
}

// startURL is where an app's sign-in button leads. It is empty if tokens come only in links.
func (s *signIn) startURL(app app) string {
	switch {
	case s.keys[app] != nil:
		return s.publicURL + signInPath + app.roleName
	case app == storefront:
		return s.loginURL
	}
	return ""
}

func (s *signIn) serve(ctx context.Context, step string, request *httpapi.Request) httpapi.Response {
	if step == callbackStep && s.provider != nil {
		return s.finish(ctx, request)
	}
	if app, ok := s.appOf(step); ok {
		return s.start(ctx, app, request)
	}
	return httpapi.Problem(errNoPage)
}

func (s *signIn) appOf(roleName string) (app, bool) {
	for app := range s.keys {
		if app.roleName == roleName {
			return app, true
		}
	}
	return storefront, false
}

func (s *signIn) start(ctx context.Context, app app, request *httpapi.Request) httpapi.Response {
	if err := s.starts.Allow(ctx, httpapi.ClientNetwork(request), s.now()); err != nil {
		return s.refuse(ctx, app, err)
	}
	login := login{state: app.roleName + "-" + rand.Text(), nonce: rand.Text(), verifier: oauth2.GenerateVerifier()}
	location, err := s.provider.loginURL(ctx, login)
	if err != nil {
		return s.refuse(ctx, app, err)
	}
	response := redirect(location)
	response.Headers["Set-Cookie"] = s.cookie(login.state, login.nonce+"."+login.verifier, int(loginLifetime.Seconds())).String()
	return response
}

func (s *signIn) finish(ctx context.Context, request *httpapi.Request) httpapi.Response {
	login := login{state: request.QueryStringParameters["state"]}
	roleName, _, _ := strings.Cut(login.state, "-")
	app, known := s.appOf(roleName)
	expiredCookie := s.cookie(login.state, "", -1)
	// Only the browser that started this login has the cookie that its state names.
	sent, err := (&http.Request{Header: http.Header{"Cookie": {httpapi.Header(request, "Cookie")}}}).Cookie(expiredCookie.Name)
	if err != nil || !known {
		return s.refuse(ctx, app, fmt.Errorf("%w: the browser has no cookie for this login", errStale))
	}
	// The cookie is kept, so that a reload after the wait finishes the sign-in.
	if err := s.callbacks.Allow(ctx, httpapi.ClientNetwork(request), s.now()); err != nil {
		return s.refuse(ctx, app, err)
	}
	login.nonce, login.verifier, _ = strings.Cut(sent.Value, ".")
	var response httpapi.Response
	minted, err := s.exchange(ctx, app, login, request.QueryStringParameters)
	if err != nil {
		response = s.refuse(ctx, app, err)
	} else {
		response = redirect(s.publicURL + app.path + "#token=" + minted)
	}
	response.Headers["Set-Cookie"] = expiredCookie.String()
	return response
}

// exchange returns a token of ours for the provider's answer.
func (s *signIn) exchange(ctx context.Context, app app, login login, answer map[string]string) (string, error) {
	if answer["code"] == "" {
		return "", fmt.Errorf("%w: the provider refused the login with %s", errDenied, errorCode(answer["error"]))
	}
	person, err := s.provider.identify(ctx, login, answer["code"])
	if err != nil {
		return "", err
	}
	subject := person.subject
	if app == console {
		subject, err = s.adminName(ctx, person)
		if err != nil {
			return "", err
		}
	}
	return s.keys[app].Mint(token.Caller{Subject: subject}, s.now().Add(tokenLifetime))
}

// adminName returns the name under which a person uses the console, if they may.
func (s *signIn) adminName(ctx context.Context, person person) (string, error) {
	if s.admins.needUserInfo(person) {
		info, err := s.provider.userInfo(ctx, person)
		if err != nil {
			return "", err
		}
		s.admins.complete(person, info)
	}
	if !s.admins.include(person) {
		return "", fmt.Errorf("%w: %s", errNotAdmin, s.admins.whyNot(person))
	}
	return person.name(), nil
}

// cookie holds one login's secrets. Each login has its own, so two tabs can sign in at once.
func (s *signIn) cookie(state, value string, maxAge int) *http.Cookie {
	cookie := &http.Cookie{Name: "login-" + state, Value: value, Path: "/", MaxAge: maxAge, HttpOnly: true, SameSite: http.SameSiteLaxMode}
	if strings.HasPrefix(s.publicURL, "https:") {
		// With the prefix, a sibling domain cannot plant one.
		cookie.Name = "__Host-" + cookie.Name
		cookie.Secure = true
	}
	return cookie
}

// refuse logs why a sign-in failed, and sends the browser back to its page with the reason.
func (s *signIn) refuse(ctx context.Context, app app, err error) httpapi.Response {
	s.log.Warn(ctx, "sign-in failed", slog.String("role", app.roleName), telemetry.Error(err))
	if seckill.CodeOf(err) == seckill.CodeRateLimited {
		return httpapi.Problem(err)
	}
	reason, expected := errors.AsType[refusal](err)
	if !expected {
		reason = errUnavailable
	}
	return redirect(s.publicURL + app.path + "#" + url.Values{"error": {string(reason)}}.Encode())
}
