package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"seckill/shared/platform"
)

const providerTimeout = 4 * time.Second

// login is what binds a provider's answer to the browser that asked for it.
type login struct{ state, nonce, verifier string }

// provider is the OIDC provider.
type provider struct {
	issuer string
	oauth  oauth2.Config
	client *http.Client
	now    func() time.Time
	// These are nil until the first login, so that pages never wait for the provider.
	verifier  *oidc.IDTokenVerifier
	endpoints *oidc.Provider
}

func newProvider(host *platform.Host, issuer, callbackURL string) *provider {
	return &provider{
		issuer: issuer, now: host.Now,
		client: &http.Client{Transport: host.HTTP, Timeout: providerTimeout},
		oauth: oauth2.Config{
			ClientID:     strings.TrimSpace(host.Env.Required("SECKILL_OIDC_CLIENT_ID")),
			ClientSecret: strings.TrimSpace(host.Env.Optional("SECKILL_OIDC_CLIENT_SECRET")),
			RedirectURL:  callbackURL,
			Scopes:       append([]string{oidc.ScopeOpenID}, splitList(host.Env.Optional("SECKILL_OIDC_SCOPES"))...),
		},
	}
}

func (p *provider) discover(ctx context.Context) error {
	if p.verifier != nil {
		return nil
	}
	found, err := oidc.NewProvider(oidc.ClientContext(ctx, p.client), p.issuer)
	if err != nil {
		return fmt.Errorf("read the provider's configuration: %w", err)
	}
	p.endpoints = found
	p.oauth.Endpoint = found.Endpoint()
	if p.oauth.ClientSecret == "" {
		// Left to guess, oauth2 first tries an empty password, and a strict provider then voids the code.
		p.oauth.Endpoint.AuthStyle = oauth2.AuthStyleInParams
	}
	p.verifier = found.Verifier(&oidc.Config{ClientID: p.oauth.ClientID, Now: p.now})
	return nil
}

func (p *provider) loginURL(ctx context.Context, login login) (string, error) {
	if err := p.discover(ctx); err != nil {
		return "", err
	}
	return p.oauth.AuthCodeURL(login.state, oidc.Nonce(login.nonce), oauth2.S256ChallengeOption(login.verifier)), nil
}

// identify redeems a login's code.
func (p *provider) identify(ctx context.Context, login login, code string) (person, error) {
	if err := p.discover(ctx); err != nil {
		return person{}, err
	}
	tokens, err := p.oauth.Exchange(oidc.ClientContext(ctx, p.client), code, oauth2.VerifierOption(login.verifier))
	if err != nil {
		return person{}, fmt.Errorf("redeem the code: %w", withoutProvidersText(err))
	}
	text, _ := tokens.Extra("id_token").(string)
	identity, err := p.verifier.Verify(ctx, text)
	if err != nil {
		return person{}, fmt.Errorf("verify the ID token: %w", err)
	}
	if login.nonce == "" || identity.Nonce != login.nonce {
		return person{}, errors.New("the ID token has another login's nonce")
	}
	found := person{subject: identity.Subject, access: tokens}
	if err := identity.Claims(&found.claims); err != nil {
		return person{}, fmt.Errorf("read the ID token's claims: %w", err)
	}
	return found, nil
}

// userInfo returns the claims that the provider's UserInfo endpoint has of a person. Some providers,
// such as Okta, give email_verified or groups only there. It is nil if there is no such endpoint.
func (p *provider) userInfo(ctx context.Context, who person) (map[string]any, error) {
	if p.endpoints.UserInfoEndpoint() == "" {
		return nil, nil
	}
	info, err := p.endpoints.UserInfo(oidc.ClientContext(ctx, p.client), oauth2.StaticTokenSource(who.access))
	if err != nil {
		return nil, fmt.Errorf("call UserInfo: %w", withoutProvidersText(err))
	}
	var claims map[string]any
	if err := info.Claims(&claims); err != nil {
		return nil, fmt.Errorf("read UserInfo's claims: %w", err)
	}
	// OIDC requires this check: nothing else ties the answer to the ID token.
	if claims["sub"] != who.subject {
		return nil, errors.New("UserInfo has another sub than the ID token")
	}
	return claims, nil
}

var (
	errorCodePattern = regexp.MustCompile(`^[a-z_]{1,64}$`)
	// go-oidc reports a refusal as its status line, a colon and the whole body.
	refusedPattern = regexp.MustCompile(`^\d{3} `)
)

// errorCode returns an OAuth error's code, such as access_denied, if the text has the form of one.
func errorCode(text string) string {
	if !errorCodePattern.MatchString(text) {
		return "no error code"
	}
	return text
}

// withoutProvidersText keeps only the status and code of a refusal. The rest may name the person.
func withoutProvidersText(err error) error {
	if refused, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		return fmt.Errorf("status %d, %s", refused.Response.StatusCode, errorCode(refused.ErrorCode))
	}
	status := refusedPattern.FindString(err.Error())
	if status != "" {
		return fmt.Errorf("status %s", strings.TrimSpace(status))
	}
	return err
}
