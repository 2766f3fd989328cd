package doctor

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"seckill/shared/platform/apiclient"
)

var searchCheck = check{name: "search", run: checkSearch}

var errSearchDegraded = errors.New("OpenSearch did not answer")

func checkSearch(ctx context.Context, s *session) Result {
	const streamFix = "See that the index function's trigger on the catalogue's stream is enabled, and read that function's log."
	if !s.server.HasOpenSearch {
		return notApplicable("This deployment has no OpenSearch.")
	}
	_, err := s.apartFromReconcile(ctx, func() (span, error) { return letProductBeIndexed(ctx, s) })
	switch {
	case errors.Is(err, errSearchDegraded):
		return failed("Searches are answered by the plain match, not by OpenSearch.",
			"See that the domain is active, and read the admin function's log. Then run `seckill reindex`.")
	case errors.Is(err, errOnlyWithReconcile):
		return failed(fmt.Sprintf("Each of %d new products reached OpenSearch only when reconcile ran.", maxTrials), streamFix)
	case errors.Is(err, errOutOfPatience):
		return failed(fmt.Sprintf("A new product had not reached OpenSearch after %s.", s.patience), streamFix)
	case err != nil:
		return couldNotTry(err)
	}
	return passed("A new product reached OpenSearch through the catalogue's stream.")
}

// letProductBeIndexed returns the span from a product's creation until OpenSearch finds it.
func letProductBeIndexed(ctx context.Context, s *session) (span, error) {
	createdAt, err := s.serverTime(ctx)
	if err != nil {
		return span{}, err
	}
	sku, err := s.createProduct(ctx)
	if err != nil {
		return span{}, err
	}
	var found apiclient.ProductPage
	err = await(ctx, s.patience, func() (bool, error) {
		var err error
		found, err = s.admin.SearchAllProducts(ctx, sku)
		// The plain match reads the catalogue itself, so what it finds says nothing of the stream.
		return !found.Degraded && slices.ContainsFunc(found.Items, func(p apiclient.Product) bool { return p.SKU == sku }), err
	})
	if errors.Is(err, errOutOfPatience) && found.Degraded {
		return span{}, errSearchDegraded
	}
	if err != nil {
		return span{}, fmt.Errorf("searching for %s: %w", sku, err)
	}
	foundAt, err := s.serverTime(ctx)
	return span{from: createdAt, to: foundAt}, err
}
