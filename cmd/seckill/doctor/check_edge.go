package doctor

import (
	"context"
	"errors"
	"net/url"
	"strings"
	"time"

	"seckill/shared/platform/apiclient"
)

const (
	// An edge has many servers, and two reads may not meet the same one.
	maxWaitForHit = 20 * time.Second
	privateReads  = 5
)

var edgeCachingCheck = check{name: "edge-caching", run: checkEdgeCaching}

func checkEdgeCaching(ctx context.Context, s *session) Result {
	const fix = "Deploy again, so that the distribution has the behaviours and cache policies of infra/edge.yaml."
	if !s.behindCloudFront {
		return withoutCloudFront(s)
	}
	saleID, err := s.testSale(ctx)
	if err != nil {
		return couldNotTry(err)
	}
	err = await(ctx, min(s.patience, maxWaitForHit), func() (bool, error) {
		return isCacheHit(ctx, s.API, "/api/sales/"+url.PathEscape(saleID))
	})
	if errors.Is(err, errOutOfPatience) {
		return failed("CloudFront never answered a read of the sale itself, so each open page's poll would reach the functions.", fix)
	}
	if err != nil {
		return couldNotTry(err)
	}
	for range privateReads {
		hit, err := isCacheHit(ctx, s.admin, diagnosticsPath("private"))
		if err != nil {
			return couldNotTry(err)
		}
		if hit {
			return failed("CloudFront keeps private replies, and may show one caller's to another.", fix)
		}
	}
	return passed("CloudFront answers reads of a sale itself, and keeps no private reply.")
}

func isCacheHit(ctx context.Context, client apiclient.Client, path string) (bool, error) {
	header, err := get(ctx, client, path, &struct{}{})
	// "RefreshHit from cloudfront" has asked the origin.
	return err == nil && strings.HasPrefix(header.Get("X-Cache"), "Hit"), err
}

// withoutCloudFront is the result of a check of the edge where replies come from something else.
func withoutCloudFront(s *session) Result {
	if s.Stack == nil {
		return notApplicable("There is no CloudFront at this address.")
	}
	return failed("Replies from "+s.API.URL()+" do not come through CloudFront.",
		"Point that name's DNS record at the stack's EdgeDomainName output.")
}
