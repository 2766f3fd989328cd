package webhooks

import (
	"errors"
	"net/netip"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"syscall"

	"code.dny.dev/ssrf"

	"seckill/shared/platform"
	"seckill/shared/seckill"
)

var (
	// public knows IANA's special-purpose ranges, and the IPv6 forms that wrap an IPv4 address.
	public = ssrf.New()
	// privateName matches a name with one label, a suffix kept for private use, and the numeric
	// forms of an address that only some resolvers read, such as 127.1 and 0x7f.0x1.
	privateName = regexp.MustCompile(`^[^.]*$|\.(localhost|local|localdomain|internal|home\.arpa|\d+|0x[0-9a-f]*)$`)

	errNotPublic = errors.New("the host's address is not public")
)

// Guard decides which addresses may be called, so that a webhook is no way into a private network.
type Guard struct{ allowLoopback bool }

// NewGuard returns the guard that the environment asks for.
func NewGuard(env *platform.Env) Guard {
	return Guard{allowLoopback: env.Optional("SECKILL_WEBHOOK_LOOPBACK") == "true"}
}

// CheckURL returns the URL tidied, or a refusal if it shows already that it may not be called.
// It resolves no name: what a name stands for can change, so that is checked on connecting.
func (g Guard) CheckURL(text string) (string, error) {
	refuse := func(format string, args ...any) (string, error) {
		return "", seckill.Errorf(seckill.CodeInvalid, "url "+format, args...)
	}
	if len(text) > seckill.MaxURLChars {
		return refuse("must have at most %d characters", seckill.MaxURLChars)
	}
	parsed, err := url.Parse(seckill.CleanURL(text))
	if err != nil || parsed.Hostname() == "" || (parsed.Scheme != "https" && parsed.Scheme != "http") {
		return refuse("must be a full address that starts with https://")
	}
	host := strings.TrimSuffix(strings.ToLower(parsed.Hostname()), ".")
	address, _ := netip.ParseAddr(host) // A name leaves it invalid.
	port, _ := strconv.Atoi(parsed.Port())
	switch {
	case parsed.User != nil:
		return refuse("must not have a user name or password; the signature shows who is calling")
	case parsed.Port() != "" && (port < 1 || port > 65535):
		return refuse("must have a port from 1 to 65535")
	case g.allowLoopback && (host == "localhost" || address.IsLoopback()):
	case address.IsValid() && public.SafeAddr(address) != nil, !address.IsValid() && privateName.MatchString(host):
		return refuse("must have a public host, which %.100q is not", host)
	case parsed.Scheme != "https":
		return refuse("must start with https://")
	}
	return parsed.String(), nil
}

// CheckConnection is a net.Dialer's Control: it sees each resolved address just before connecting.
func (g Guard) CheckConnection(_, address string, _ syscall.RawConn) error {
	peer, err := netip.ParseAddrPort(address)
	if err == nil && (public.SafeAddr(peer.Addr()) == nil || g.allowLoopback && peer.Addr().IsLoopback()) {
		return nil
	}
	return errNotPublic
}
