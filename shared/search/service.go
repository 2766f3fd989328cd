package search

import (
	"context"
	"errors"

	"seckill/shared/catalog"
	"seckill/shared/platform"
	"seckill/shared/platform/cache"
	"seckill/shared/platform/telemetry"
	"seckill/shared/seckill"
)

// Request asks for a page of products.
type Request struct {
	Text string `query:"q" maxLength:"200" doc:"Words of the name or description, or a whole SKU; for an admin, also the start of one. Nothing in it is an operator. Without it, products are listed by SKU."`
	seckill.PageRequest
}

// IsSearch tells a search from a listing.
func (r Request) IsSearch() bool { return !seckill.IsBlank(r.Text) }

// Products is a page of a listing or of a search.
type Products struct {
	seckill.Page[seckill.Product]
	Degraded bool `json:"degraded" doc:"The search was answered without OpenSearch, so it forgave no typos."`
}

// Service searches OpenSearch, or a copy of the catalogue in memory if there is none or it fails.
type Service struct {
	// engine is nil if the deployment has no OpenSearch.
	engine *Engine
	mirror mirror
	log    telemetry.Log
}

// NewService returns the service.
func NewService(host *platform.Host, products *catalog.Catalog, shared *cache.Cache) *Service {
	return &Service{
		engine: NewEngine(host), mirror: mirror{catalog: products, cache: shared, now: host.Now},
		log: host.Log(),
	}
}

// Search returns a page of matches, the best first.
func (s *Service) Search(ctx context.Context, request Request, unlistedToo bool) (Products, error) {
	query, err := NewQuery(request.Text, request.PageRequest, unlistedToo)
	if err != nil {
		return Products{}, err
	}
	if s.engine != nil {
		page, err := s.engine.Search(ctx, query)
		if err == nil {
			return Products{Page: page}, nil
		}
		if !Skipped(err) {
			s.log.Warn(ctx, "OpenSearch did not answer a search", telemetry.Error(err), telemetry.Count("SearchFailures", 1))
		}
	}
	err = s.mirror.update(ctx)
	if errors.Is(err, errTooLarge) && s.engine != nil {
		// With an OpenSearch that may come back, a retry can succeed.
		err = seckill.Errorf(seckill.CodeUnavailable, "%v", err)
	}
	if err != nil {
		return Products{}, err
	}
	return Products{Page: s.mirror.plain.Search(query), Degraded: true}, nil
}
