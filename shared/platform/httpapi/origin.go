package httpapi

import (
	"context"
	"crypto/subtle"
	"fmt"
	"strings"

	"seckill/shared/platform"
	"seckill/shared/seckill"
)

const minOriginSecretBytes = 32

var errBypassed = seckill.Errorf(seckill.CodeForbidden, "this API is behind a firewall: call the stack's Url, not its ApiUrl")

// BehindEdge makes a function tell CloudFront's requests from direct ones, by the secret that
// infra/edge.yaml adds. A request from CloudFront gets its viewer's address as its source. A direct
// one keeps its own, and is refused if the stack has a firewall, which it would have bypassed.
func BehindEdge(build func(*platform.Host) (Handler, error)) func(*platform.Host) (Handler, error) {
	return func(host *platform.Host) (Handler, error) {
		edgeOnly := host.Env.Optional("SECKILL_EDGE_ONLY") != ""
		if !edgeOnly && host.Env.Optional("SECKILL_ORIGIN_SECRET") == "" {
			return build(host)
		}
		secret := platform.Parse(host.Env, "SECKILL_ORIGIN_SECRET", parseOriginSecret)
		handle, err := build(host)
		if err != nil {
			return nil, err
		}
		return func(ctx context.Context, request *Request) (Response, error) {
			if subtle.ConstantTimeCompare([]byte(Header(request, "Seckill-Origin-Secret")), secret) == 1 {
				request.RequestContext.Identity.SourceIP = viewerAddress(request)
			} else if edgeOnly {
				return Problem(errBypassed), nil
			}
			return handle(ctx, request)
		}, host.Env.Err()
	}
}

func parseOriginSecret(secret string) ([]byte, error) {
	if len(secret) < minOriginSecretBytes {
		return nil, fmt.Errorf("the secret has %d bytes and needs %d or more", len(secret), minOriginSecretBytes)
	}
	return []byte(secret), nil
}

// viewerAddress cuts the port off at the last colon: CloudFront puts no brackets round an IPv6 address.
func viewerAddress(request *Request) string {
	viewer := Header(request, "CloudFront-Viewer-Address")
	colon := strings.LastIndexByte(viewer, ':')
	if colon < 0 {
		return request.RequestContext.Identity.SourceIP
	}
	return strings.Trim(viewer[:colon], "[]")
}
