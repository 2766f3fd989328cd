package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	"maps"
	"net/http/httptest"
	"os"
	"time"

	"github.com/oauth2-proxy/mockoidc"

	"seckill/localstack"
	"seckill/localstack/demo"
	"seckill/localstack/fakestripe"
	"seckill/shared/platform"
	"seckill/shared/platform/token"
)

// options is what a test asks for. StackOptions in ../fixtures/stack.ts describes each field.
type options struct {
	Parameters map[string]string `json:"parameters"`
	DemoShop   bool              `json:"demoShop"`
	Stripe     string            `json:"stripe"`
	OIDC       bool              `json:"oidc"`
	DenyAWS    string            `json:"denyAws"`
}

// setup is a stack's settings and the mock services around it, which end with the process.
// A service that the test did not ask for is nil.
type setup struct {
	stack    localstack.Options
	demoShop bool
	redis    redisOutage
	checkout *demo.Checkout
	stripe   *fakestripe.Stripe
	oidc     *mockoidc.MockOIDC
}

func configure(wanted options) (*setup, error) {
	// A busy machine must not look like an outage.
	parameters := map[string]string{"RedisTimeout": "10s"}
	s := &setup{demoShop: wanted.DemoShop}
	s.stack = localstack.Options{
		Parameters:  parameters,
		BuyerSecret: rand.Text() + rand.Text(),
		Log:         slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn})),
		Customize: func(function string, host *platform.Host) {
			s.redis.attach(host)
			if function == wanted.DenyAWS {
				denyAWS(host)
			}
		},
	}

	switch wanted.Stripe {
	case "":
	case "checkout":
		s.checkout = demo.NewCheckout()
		s.checkout.Configure(&s.stack)
		// The checkout's page needs the demo's style sheet.
		s.stack.Code = localstack.WrapWeb(demo.Site(nil))
	case "scripted":
		s.stripe = fakestripe.New(time.Now)
		maps.Copy(parameters, fakestripe.Parameters(httptest.NewServer(s.stripe).URL))
	default:
		return nil, fmt.Errorf("the option stripe must be checkout or scripted, not %q", wanted.Stripe)
	}

	if wanted.DemoShop {
		buyers, err := token.NewKey(token.Buyer, s.stack.BuyerSecret)
		if err != nil {
			return nil, fmt.Errorf("make the demo buyers' key: %w", err)
		}
		parameters["LoginUrl"] = demo.SignInPath
		s.stack.Code = localstack.WrapWeb(demo.Site(buyers))
	}

	if wanted.OIDC {
		provider, err := mockoidc.Run()
		if err != nil {
			return nil, fmt.Errorf("start the OIDC provider: %w", err)
		}
		s.oidc = provider
		parameters["OidcIssuer"] = provider.Issuer()
		parameters["OidcClientId"] = provider.ClientID
		parameters["OidcClientSecret"] = provider.ClientSecret
	}

	maps.Copy(parameters, wanted.Parameters)
	return s, nil
}

// finish does the part of the setup that needs a running stack.
func (s *setup) finish(ctx context.Context, stack *localstack.Stack) error {
	if s.checkout != nil {
		s.checkout.Connect(stack)
	}
	if !s.demoShop {
		return nil
	}
	admins, err := token.NewKey(token.Admin, stack.Options.AdminSecret)
	if err != nil {
		return fmt.Errorf("make the admins' key: %w", err)
	}
	adminToken, err := admins.Mint(token.Caller{Subject: "demo"}, time.Now().Add(time.Hour))
	if err != nil {
		return fmt.Errorf("sign an admin's token: %w", err)
	}
	if _, err := demo.Load(ctx, stack, adminToken); err != nil {
		return fmt.Errorf("load the demo shop: %w", err)
	}
	return nil
}
