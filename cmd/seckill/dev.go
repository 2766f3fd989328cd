package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/bojanz/currency"

	"seckill/localstack"
	"seckill/localstack/demo"
	"seckill/shared/platform/token"
)

// One heap holds every function and the emulator, and at the default of 100 collecting it takes
// a fifth of the time in a rush.
const devGCPercent = 400

type devCommand struct {
	Addr        string `default:"127.0.0.1:8080" placeholder:"HOST:PORT" help:"Where the API listens (${default})."`
	Empty       bool   `help:"Start with no demo data."`
	Redis       string `placeholder:"URL" help:"Use this Redis or Valkey server instead of the embedded one."`
	AWSEndpoint string `name:"aws-endpoint" placeholder:"URL" help:"Use this AWS emulator instead of the embedded one. A restart then carries on."`
	OpenSearch  string `name:"opensearch" placeholder:"URL" help:"Search with this OpenSearch server instead of a plain match."`
	Currency    string `env:"SECKILL_CURRENCY" placeholder:"USD" help:"The ISO 4217 code of every price."`
	Verbose     bool   `help:"Print the functions' full JSON logs, not only warnings."`
}

// These parameters come from the environment and not from flags, because some are secrets,
// and other users of the machine can read a command line.
var parameterVariables = map[string]string{ //nolint:gosec // Names of variables.
	"StripeSecretKey":         "SECKILL_STRIPE_SECRET_KEY",
	"StripeWebhookSecret":     "SECKILL_STRIPE_WEBHOOK_SECRET",
	"StripeShippingCountries": "SECKILL_STRIPE_COUNTRIES",
	"StripeMethods":           "SECKILL_STRIPE_METHODS",
	"TopUps":                  "SECKILL_TOP_UPS",
	"PublicUrl":               "SECKILL_PUBLIC_URL",
	"StripeApiUrl":            "SECKILL_STRIPE_API_URL",
	"ShopName":                "SECKILL_SHOP_NAME",
	"LogoUrl":                 "SECKILL_LOGO_URL",
	"BrandColor":              "SECKILL_BRAND_COLOR",
	"LoginUrl":                "SECKILL_LOGIN_URL",
	"OidcIssuer":              "SECKILL_OIDC_ISSUER",
	"OidcClientId":            "SECKILL_OIDC_CLIENT_ID",
	"OidcClientSecret":        "SECKILL_OIDC_CLIENT_SECRET",
	"OidcScopes":              "SECKILL_OIDC_SCOPES",
	"OidcGroupsClaim":         "SECKILL_OIDC_GROUPS_CLAIM",
	"AdminEmails":             "SECKILL_ADMIN_EMAILS",
	"AdminGroup":              "SECKILL_ADMIN_GROUP",
}

func (c *devCommand) Run(ctx context.Context) error {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(devGCPercent)
	}
	return c.run(ctx, os.Stdout, os.Stderr)
}

func (c *devCommand) run(ctx context.Context, out, logs io.Writer) error {
	options, err := c.options(logs)
	if err != nil {
		return err
	}
	hello := welcome{Program: programName(), Kept: options.AWSEndpoint != "", Stock: demo.Stock, Buyers: demo.Buyers}
	hello.BuyerToken, err = mintToken(token.Buyer, token.Caller{Subject: demo.Buyers[0]}, 24*time.Hour)
	if err != nil {
		return err
	}
	hello.AdminToken, err = mintToken(token.Admin, token.Caller{Subject: "dev"}, 24*time.Hour)
	if err != nil {
		return err
	}
	var checkout *demo.Checkout
	if !c.Empty && options.Parameters["StripeSecretKey"] == "" {
		checkout = demo.NewCheckout()
		defer checkout.Close()
		checkout.Configure(&options)
		hello.TestCheckout = true
	}
	if !c.Empty {
		options.BeforeServing = func(ctx context.Context, api http.Handler) (err error) {
			stack := api.(*localstack.Stack) //nolint:errcheck,forcetypeassert // Start passes its stack.
			if checkout != nil {
				checkout.Connect(stack)
			}
			hello.Sale, err = loadDemo(ctx, stack)
			return err
		}
	}
	stack, err := localstack.Start(ctx, options)
	switch {
	case err == nil:
	case ctx.Err() != nil:
		return nil // Ctrl-C during the start is no fault.
	case errors.Is(err, syscall.EADDRINUSE):
		return fmt.Errorf("%s is in use: stop the program that has it, or choose another with --addr", c.Addr)
	default:
		return err
	}
	defer stack.Close()
	hello.URL = stack.URL
	hello.AWSEndpoint = stack.Options.AWSEndpoint
	hello.Name = stack.Options.Name
	if err := welcomeText.Execute(out, hello); err != nil {
		return err
	}
	<-ctx.Done()
	return nil
}

func (c *devCommand) options(logs io.Writer) (localstack.Options, error) {
	options := localstack.Options{
		Addr:        strings.TrimSpace(c.Addr),
		RedisURL:    strings.TrimSpace(c.Redis),
		AWSEndpoint: strings.TrimSpace(c.AWSEndpoint),
		// Here a rush shares the processor with Redis, and a slow answer is not an outage.
		Parameters: map[string]string{"RedisTimeout": "3s"},
		Log:        slog.New(slog.NewTextHandler(logs, &slog.HandlerOptions{Level: slog.LevelWarn})),
	}
	address := strings.TrimSpace(c.OpenSearch)
	if address != "" {
		if !strings.HasPrefix(address, "http://") && !strings.HasPrefix(address, "https://") {
			return options, errors.New("--opensearch must be a URL such as http://127.0.0.1:9200")
		}
		options.Parameters["OpenSearchUrl"] = address
	}
	for parameter, variable := range parameterVariables {
		value := strings.TrimSpace(os.Getenv(variable))
		if value != "" {
			options.Parameters[parameter] = value
		}
	}
	if c.Verbose {
		options.Log = slog.New(slog.NewJSONHandler(logs, nil))
	}
	code := strings.ToUpper(strings.TrimSpace(c.Currency))
	if code != "" {
		if !currency.IsValid(code) {
			return options, fmt.Errorf("SECKILL_CURRENCY must be an ISO 4217 code such as USD or JPY, not %q", c.Currency)
		}
		options.Parameters["Currency"] = code
	}
	var err error
	options.BuyerSecret, err = loadSecret(token.Buyer)
	if err != nil {
		return options, err
	}
	options.AdminSecret, err = loadSecret(token.Admin)
	if err != nil {
		return options, err
	}
	// Offer the demo's sign-in page only if no real way to sign in is set up.
	var demoBuyers *token.Key
	if options.Parameters["LoginUrl"] == "" && options.Parameters["OidcIssuer"] == "" {
		options.Parameters["LoginUrl"] = demo.SignInPath
		demoBuyers, err = token.NewKey(token.Buyer, options.BuyerSecret)
	}
	options.Code = localstack.WrapWeb(demo.Site(demoBuyers))
	return options, err
}

func loadDemo(ctx context.Context, stack *localstack.Stack) (openSale string, err error) {
	adminToken, err := mintToken(token.Admin, token.Caller{Subject: "demo"}, time.Hour)
	if err != nil {
		return "", err
	}
	return demo.Load(ctx, stack, adminToken)
}
