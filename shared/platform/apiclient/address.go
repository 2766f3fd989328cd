package apiclient

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"strings"
)

// parseBase reads a deployment's address as people type it.
func parseBase(address string) (string, error) {
	address = strings.TrimSpace(address)
	if strings.ContainsAny(address, "?#@") {
		// Not quoted: a sign-in link carries a token.
		return "", errors.New("the URL must be only the deployment's address, with no ?, # or @ part")
	}
	typed, hasScheme := address, strings.Contains(address, "://")
	if !hasScheme {
		address = "https://" + address
	}
	parsed, err := url.Parse(address)
	switch {
	case err != nil:
		return "", fmt.Errorf("%q is not a URL: %w", typed, errors.Unwrap(err))
	case parsed.Scheme != "http" && parsed.Scheme != "https":
		return "", fmt.Errorf("the URL %q must start with http:// or https://", typed)
	case parsed.Hostname() == "":
		return "", fmt.Errorf("the URL %q has no host, as in http://127.0.0.1:8080", typed)
	}
	// Tokens leave this machine in the clear only when the user says so.
	if !hasScheme && isLoopback(parsed.Hostname()) {
		parsed.Scheme = "http"
	}
	parsed.Path = strings.TrimSuffix(strings.TrimRight(parsed.Path, "/"), "/api")
	return parsed.String(), nil
}

func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && ip.IsLoopback()
}
