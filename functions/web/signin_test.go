package web

import (
	"bytes"
	"log/slog"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/oauth2-proxy/mockoidc"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/platform"
	"seckill/shared/platform/httpapi"
	"seckill/shared/platform/token"
)

func withProvider(t *testing.T, overrides variables) (visitor, *mockoidc.MockOIDC) {
	t.Helper()
	v, provider, _ := withProviderAndLog(t, overrides)
	return v, provider
}

func withProviderAndLog(t *testing.T, overrides variables) (visitor, *mockoidc.MockOIDC, *bytes.Buffer) {
	t.Helper()
	provider, err := mockoidc.Run()
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, provider.Shutdown()) })
	settings := maps.Clone(defaults)
	maps.Copy(settings, variables{
		"SECKILL_PUBLIC_URL": publicURL + "/", "SECKILL_OIDC_ISSUER": provider.Issuer(),
		"SECKILL_OIDC_CLIENT_ID": provider.ClientID, "SECKILL_OIDC_CLIENT_SECRET": provider.ClientSecret,
		"SECKILL_OIDC_SCOPES": "email, groups", "SECKILL_OIDC_GROUPS_CLAIM": "groups", "SECKILL_LEDGER_TABLE": "ledger",
	})
	maps.Copy(settings, overrides)
	// The ledger refuses every call, so these tests also show that signing in does not depend on it.
	ledger := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(ledger.Close)
	config := aws.Config{Region: "us-east-1", BaseEndpoint: &ledger.URL, Credentials: aws.AnonymousCredentials{}}
	log := &bytes.Buffer{}
	env := platform.NewEnv(func(name string) string { return settings[name] })
	handle, err := New(platform.NewHost(env, config, slog.New(slog.NewJSONHandler(log, nil))))
	require.NoError(t, err)
	return visitor{t: t, handle: handle}, provider, log
}

// returning is a browser on its way back from the provider.
type returning struct {
	query  url.Values
	cookie *http.Cookie
}

func (v visitor) logIn(role string) returning {
	v.t.Helper()
	started := v.get("/auth/" + role)
	cookie, err := http.ParseSetCookie(started.Headers["Set-Cookie"])
	require.NoError(v.t, err)
	require.Contains(v.t, started.Headers["Location"], "code_challenge_method=S256")
	request, err := http.NewRequestWithContext(v.t.Context(), http.MethodGet, started.Headers["Location"], nil)
	require.NoError(v.t, err)
	response, err := http.DefaultTransport.RoundTrip(request)
	require.NoError(v.t, err)
	require.NoError(v.t, response.Body.Close())
	callback, err := response.Location()
	require.NoError(v.t, err)
	require.Equal(v.t, publicURL+"/auth/callback", "https://"+callback.Host+callback.Path)
	return returning{query: callback.Query(), cookie: cookie}
}

func (v visitor) comeBack(r returning) httpapi.Response {
	v.t.Helper()
	return v.get("/auth/callback?"+r.query.Encode(), "cookie", "other=1; "+r.cookie.Name+"="+r.cookie.Value)
}

func subjectOf(t *testing.T, response httpapi.Response, app app) string {
	t.Helper()
	minted, ok := strings.CutPrefix(response.Headers["Location"], publicURL+app.path+"#token=")
	require.True(t, ok, response.Headers["Location"])
	key, err := token.NewKey(app.role, defaults[app.role.SecretVariable])
	require.NoError(t, err)
	caller, err := key.Verify("Bearer "+minted, time.Now())
	require.NoError(t, err)
	return caller.Subject
}

func TestLoginIsTradedForABuyersToken(t *testing.T) {
	v, _ := withProvider(t, nil)
	back := v.logIn("buyer")
	assert.True(t, back.cookie.HttpOnly && back.cookie.Secure && strings.HasPrefix(back.cookie.Name, "__Host-"), back.cookie)
	back.query.Set("next", "https://elsewhere.example.com")
	response := v.comeBack(back)
	assert.Equal(t, mockoidc.DefaultUser().Subject, subjectOf(t, response, storefront))
	assert.Equal(t, "no-store", response.Headers["Cache-Control"])
	assert.Contains(t, response.Headers["Set-Cookie"], "Max-Age=0")
	assert.Equal(t, publicURL+"/#error=unavailable", v.comeBack(back).Headers["Location"], "a code works once")
}

func TestOnlyTheBrowserThatStartedALoginFinishesIt(t *testing.T) {
	v, _, log := withProviderAndLog(t, nil)
	for name, test := range map[string]struct {
		spoil  func(back *returning, other returning)
		want   refusal
		logged string
	}{
		"another login's cookie": {func(back *returning, other returning) { back.cookie = other.cookie }, errStale, "no cookie"},
		"another login's code":   {func(back *returning, other returning) { back.query["code"] = other.query["code"] }, errUnavailable, "redeem the code: status"},
		"another nonce":          {func(back *returning, _ returning) { back.cookie.Value = "X" + back.cookie.Value }, errUnavailable, "nonce"},
		"another verifier":       {func(back *returning, _ returning) { back.cookie.Value += "X" }, errUnavailable, "redeem the code: status"},
		"no state":               {func(back *returning, _ returning) { back.query.Del("state") }, errStale, "no cookie"},
		"no code":                {func(back *returning, _ returning) { back.query.Del("code") }, errDenied, "no error code"},
		"the provider's refusal": {func(back *returning, _ returning) {
			back.query = url.Values{"state": back.query["state"], "error": {"access_denied"}, "error_description": {"jane is not assigned"}}
		}, errDenied, "access_denied"},
	} {
		back := v.logIn("buyer")
		test.spoil(&back, v.logIn("buyer"))
		assert.Equal(t, publicURL+"/#error="+string(test.want), v.comeBack(back).Headers["Location"], name)
		assert.Contains(t, log.String(), test.logged, name)
		assert.NotContains(t, log.String(), "jane", name)
		log.Reset()
	}
}

func TestWhoIsAnAdmin(t *testing.T) {
	byEmail := variables{"SECKILL_ADMIN_EMAILS": "ann@example.com; Kim@Example.com ,"}
	pasted := variables{"SECKILL_ADMIN_EMAILS": "\u200bann@example.com\u202c，ｂｏｂ＠example.com"}
	byGroup := variables{"SECKILL_ADMIN_GROUP": "shop admins"}
	for name, test := range map[string]struct {
		settings variables
		user     mockoidc.MockUser
		want     string
	}{
		"listed":                 {byEmail, mockoidc.MockUser{Email: "KIM@example.com", EmailVerified: true}, "kim@example.com"},
		"listed, not verified":   {byEmail, mockoidc.MockUser{Email: "kim@example.com"}, ""},
		"not listed":             {byEmail, mockoidc.MockUser{Email: "im@example.com", EmailVerified: true}, ""},
		"a lookalike":            {byEmail, mockoidc.MockUser{Email: "\u212Aim@example.com", EmailVerified: true}, ""},
		"pasted with marks":      {pasted, mockoidc.MockUser{Email: "ann@example.com", EmailVerified: true}, "ann@example.com"},
		"pasted in full width":   {pasted, mockoidc.MockUser{Email: "bob@example.com", EmailVerified: true}, "bob@example.com"},
		"a mark at the provider": {pasted, mockoidc.MockUser{Email: "ann@example.com\u200b", EmailVerified: true}, ""},
		"in the group":           {byGroup, mockoidc.MockUser{Email: "kim@example.com", Groups: []string{"staff", "shop admins"}}, "user-1"},
		"in other groups":        {byGroup, mockoidc.MockUser{Groups: []string{"shop", "admins"}}, ""},
		"nothing is set":         {nil, mockoidc.MockUser{EmailVerified: true, Groups: []string{""}}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			v, provider := withProvider(t, test.settings)
			test.user.Subject = "user-1"
			provider.QueueUser(&test.user)
			response := v.comeBack(v.logIn("admin"))
			if test.want == "" {
				assert.Equal(t, publicURL+"/admin#error=not_admin", response.Headers["Location"])
			} else {
				assert.Equal(t, test.want, subjectOf(t, response, console))
			}
		})
	}
}

func TestBuyersHaveOneSource(t *testing.T) {
	const loginURL = "https://shop.example.com/login"
	v, _ := withProvider(t, variables{"SECKILL_LOGIN_URL": loginURL})
	assert.Equal(t, loginURL, v.config("/").SignInURL)
	assert.Equal(t, publicURL+"/auth/admin", v.config("/admin").SignInURL)
	assert.Equal(t, http.StatusNotFound, v.get("/auth/buyer").StatusCode)

	back := v.logIn("admin")
	back.query.Set("state", strings.Replace(back.query.Get("state"), "admin", "buyer", 1))
	back.cookie.Name = strings.Replace(back.cookie.Name, "admin", "buyer", 1)
	assert.Equal(t, publicURL+"/#error=stale", v.comeBack(back).Headers["Location"], "an admin's login is no way to a buyer's token")
}

func TestPagesOutliveTheProvider(t *testing.T) {
	v, provider := withProvider(t, nil)
	provider.QueueError(&mockoidc.ServerError{Code: http.StatusServiceUnavailable})
	assert.Equal(t, http.StatusOK, v.get("/").StatusCode)
	assert.Equal(t, publicURL+"/#error=unavailable", v.get("/auth/buyer").Headers["Location"])
	assert.NotEmpty(t, subjectOf(t, v.comeBack(v.logIn("buyer")), storefront))
}
