package doctor

import (
	"context"
	"fmt"
	"net/netip"
	"strings"
)

// claimedAddress is reserved for documentation, so no caller has it. It is only ever a header's text.
const claimedAddress = "192.0.2.1"

var clientAddressCheck = check{name: "client-address", run: checkClientAddress}

func checkClientAddress(ctx context.Context, s *session) Result {
	if !s.behindCloudFront {
		return withoutCloudFront(s)
	}
	claiming := s.admin.With("X-Forwarded-For", claimedAddress).With("CloudFront-Viewer-Address", claimedAddress+":443")
	var seen diagnostics
	if _, err := get(ctx, claiming, diagnosticsPath("address"), &seen); err != nil {
		return couldNotTry(err)
	}
	if seen.ClientNetwork == claimedAddress {
		return failed("A caller can choose the address that rate limits and blocks count, with a header.",
			"Have whatever is in front of the functions replace CloudFront-Viewer-Address and X-Forwarded-For, not believe them.")
	}
	// The first request of the session made no claims.
	if s.server.ViewerAddress == "" {
		return failed("CloudFront does not pass on the caller's address, so all buyers at one edge share a rate limit.",
			"Deploy again, so that the distribution has the origin request policies of infra/edge.yaml.")
	}
	if !isInNetwork(s.server.ViewerAddress, s.server.ClientNetwork) {
		return failed(
			fmt.Sprintf("CloudFront saw you at %s, but the functions count you as %s.", s.server.ViewerAddress, s.server.ClientNetwork),
			"The distribution's Seckill-Origin-Secret header differs from the functions' origin secret. "+
				"Put the secret's first value back in Secrets Manager, and deploy with a higher SecretsRevision.")
	}
	return passed(fmt.Sprintf("Rate limits count you as %s, and no header changes that.", s.server.ClientNetwork))
}

// isInNetwork reports whether CloudFront's "address:port" is a client network's address, or in its prefix.
func isInNetwork(viewer, network string) bool {
	colon := strings.LastIndexByte(viewer, ':')
	if colon < 0 {
		return false
	}
	address, err := netip.ParseAddr(strings.Trim(viewer[:colon], "[]"))
	if err != nil {
		return false
	}
	prefix, err := netip.ParsePrefix(network)
	if err != nil {
		return address.Unmap().String() == network
	}
	return prefix.Contains(address)
}
