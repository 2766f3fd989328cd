package admin

import (
	"context"
	"net/url"

	"seckill/shared/platform"
	"seckill/shared/platform/httpapi/rest"
)

// Diagnostics is what `seckill doctor` cannot see from outside.
type Diagnostics struct {
	Probe         string `json:"probe" doc:"The last part of the path, as the function decoded it."`
	ClientNetwork string `json:"clientNetwork" doc:"The IPv4 address or the IPv6 /64 that rate limits and blocks count this call against."`
	ViewerAddress string `json:"viewerAddress" doc:"The CloudFront-Viewer-Address header as it arrived, believed or not."`
	CacheUsesIAM  bool   `json:"cacheUsesIam" doc:"The functions sign in to the cache with IAM."`
	HasOpenSearch bool   `json:"hasOpenSearch"`
}

// diagnostics holds the settings that the route reports.
type diagnostics struct {
	cacheUsesIAM  bool
	hasOpenSearch bool
}

func newDiagnostics(env *platform.Env) diagnostics {
	// The gate reports an address that cannot be parsed.
	cache, err := url.Parse(env.Optional("SECKILL_REDIS_URL"))
	return diagnostics{
		cacheUsesIAM:  err == nil && cache.Query().Get("iam_cache") != "",
		hasOpenSearch: env.Optional("SECKILL_OPENSEARCH_URL") != "",
	}
}

func (d diagnostics) routes(api *rest.API) {
	rest.Route(api, rest.Operation{
		ID: "getDiagnostics", Route: "GET /api/admin/diagnostics/{probe}", Access: rest.Admin,
		Summary: "See this request as the server does", Details: "It reads no store. `seckill doctor` calls it.",
	}, d.get)
}

type diagnosticsInput struct {
	Probe         string `path:"probe" maxLength:"200" doc:"Any text, percent-encoded."`
	ViewerAddress string `header:"CloudFront-Viewer-Address" hidden:"true"`
}

func (d diagnostics) get(ctx context.Context, in *diagnosticsInput) (Diagnostics, error) {
	return Diagnostics{
		Probe: in.Probe, ClientNetwork: rest.ClientNetwork(ctx), ViewerAddress: in.ViewerAddress,
		CacheUsesIAM: d.cacheUsesIAM, HasOpenSearch: d.hasOpenSearch,
	}, nil
}
