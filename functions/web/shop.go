package web

import (
	"errors"
	"net/netip"
	"net/url"
	"strings"

	"github.com/bojanz/currency"

	"seckill/shared/platform"
)

// shop is what the merchant has set for the pages.
type shop struct {
	name     string
	logoURL  string
	colour   colour
	currency string
	// digits is the currency's exponent. Browsers know only how many digits people usually write.
	digits uint8
	// origin is that of the public address, or empty.
	origin string
}

func readShop(env *platform.Env) shop {
	s := shop{
		name:     strings.TrimSpace(env.Required("SECKILL_SHOP_NAME")),
		logoURL:  optional(env, "SECKILL_LOGO_URL", parseSecureURL),
		colour:   platform.Parse(env, "SECKILL_BRAND_COLOR", parseColour),
		currency: env.Currency(),
		origin:   optional(env, "SECKILL_PUBLIC_URL", parseOrigin),
	}
	s.digits = platform.Parse(env, "SECKILL_CURRENCY", func(string) (uint8, error) {
		digits, known := currency.GetDigits(s.currency)
		if !known {
			return 0, errors.New("must be an ISO 4217 code such as USD or JPY")
		}
		return digits, nil
	})
	return s
}

// optional parses a variable that may be unset.
func optional(env *platform.Env, name string, parse func(string) (string, error)) string {
	text := strings.TrimSpace(env.Optional(name))
	if text == "" {
		return ""
	}
	return platform.Parse(env, name, func(string) (string, error) { return parse(text) })
}

func parseOrigin(text string) (string, error) {
	parsed, err := url.Parse(text)
	if err != nil || parsed.Host == "" || strings.ContainsAny(parsed.Host, ";,'") || parsed.Scheme != "https" && parsed.Scheme != "http" {
		return "", errors.New("must be a full address, such as https://drops.example.com")
	}
	return parsed.Scheme + "://" + parsed.Host, nil
}

// parseSecureURL accepts https, and plain http where it does not leave the machine.
func parseSecureURL(text string) (string, error) {
	parsed, err := url.Parse(text)
	if err == nil && parsed.Host != "" {
		address, _ := netip.ParseAddr(parsed.Hostname())
		if parsed.Scheme == "https" || parsed.Scheme == "http" && (address.IsLoopback() || parsed.Hostname() == "localhost") {
			return text, nil
		}
	}
	return "", errors.New("must be a full address that starts with https://")
}

// parseLoginURL also accepts a path on the storefront's own host.
func parseLoginURL(text string) (string, error) {
	if strings.HasPrefix(text, "/") && !strings.HasPrefix(text, "//") {
		return text, nil
	}
	return parseSecureURL(text)
}
