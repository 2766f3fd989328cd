package doctor

import (
	"context"
	"fmt"
	"net"
	"net/url"
)

var stripeCheck = check{name: "stripe-mode", run: checkStripeMode}

func checkStripeMode(ctx context.Context, s *session) Result {
	var settings struct {
		Stripe   bool `json:"stripe"`
		TestMode bool `json:"testMode"`
	}
	if _, err := get(ctx, s.API, "/api/payment-settings", &settings); err != nil {
		return couldNotTry(fmt.Errorf("reading the payment settings: %w", err))
	}
	switch {
	case !settings.Stripe:
		return notApplicable("Stripe is not set up.")
	case settings.TestMode && s.Stack == nil && onThisMachine(s.API.URL()):
		return notApplicable("This is a local stack, where a test key is what one wants.")
	case settings.TestMode:
		return failed("Stripe's key is a test key, so a test card pays for an order and no money arrives.",
			"Before a real sale, store the live keys and deploy with a higher SecretsRevision. On a stack for testing, use --skip stripe-mode.")
	}
	return passed("Stripe's key is a live key.")
}

func onThisMachine(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && (parsed.Hostname() == "localhost" || net.ParseIP(parsed.Hostname()).IsLoopback())
}
