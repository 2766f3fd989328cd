package shop

import (
	"context"
	"fmt"
	"time"

	"seckill/shared/platform/cache"
	"seckill/shared/platform/httpapi/rest"
	"seckill/shared/platform/ratelimit"
	"seckill/shared/search"
	"seckill/shared/seckill"
)

// What one client address may search.
const (
	searchInterval = time.Second / 20
	searchBurst    = 100
)

func (f *function) productRoutes(api *rest.API) {
	rest.RouteRaw(api, rest.Operation{
		ID: "listProducts", Route: "GET /api/products", Access: rest.Public, Summary: "List or search the listed products",
		Details: "One address may search 20 times a second, in bursts of 100.",
	}, f.listProducts)
	rest.RouteRaw(api, rest.Operation{ID: "getProduct", Route: "GET /api/products/{sku}", Access: rest.Public, Summary: "Read a listed product"}, f.getProduct)
}

type productInput struct {
	SKU string `path:"sku" doc:"In any letter case, percent-encoded."`
}

func (f *function) getProduct(ctx context.Context, in *productInput) (*cacheable[seckill.Product], error) {
	if seckill.CheckSKU(in.SKU) != nil {
		return nil, seckill.ErrNoProduct
	}
	product, err := cache.Read(ctx, f.cache, cache.Key{Scope: cache.Product(in.SKU)}, func() (seckill.Product, error) {
		if err := f.mayReadCatalog(); err != nil {
			return seckill.Product{}, err
		}
		product, err := f.catalog.Product(ctx, in.SKU)
		if err == nil && !product.Listed {
			err = seckill.ErrNoProduct
		}
		return product, err
	})
	return forOneSecond(product), err
}

func (f *function) listProducts(ctx context.Context, in *struct{ search.Request }) (*cacheable[search.Products], error) {
	if in.IsSearch() {
		f.replies.doNotCache() // Each search counts against its address.
		if err := f.limitSearch(ctx); err != nil {
			return nil, err
		}
		found, err := f.search.Search(ctx, in.Request, false)
		return forOneSecond(found), err
	}
	page, err := cache.Read(ctx, f.cache, pageKey(cache.ProductLists, in.PageRequest), func() (seckill.Page[seckill.Product], error) {
		if err := f.mayReadCatalog(); err != nil {
			return seckill.Page[seckill.Product]{}, err
		}
		return f.catalog.Products(ctx, in.PageRequest, false)
	})
	return forOneSecond(search.Products{Page: page}), err
}

func (f *function) limitSearch(ctx context.Context) error {
	const refusal = "too many searches from this address"
	err := f.limiter.Take(ctx, seckill.Digest(rest.ClientNetwork(ctx)),
		ratelimit.Bucket{Name: "searches", Tokens: searchBurst, Period: searchBurst * searchInterval, Refusal: refusal})
	switch {
	case err == nil || seckill.CodeOf(err) == seckill.CodeRateLimited:
		return err
	case f.searches.AllowN(f.now(), 1): // Without Redis, all of an instance's callers share one allowance.
		return nil
	default:
		return &seckill.Error{Code: seckill.CodeRateLimited, Detail: refusal, RetryAfter: searchInterval}
	}
}

// mayReadCatalog limits reads only while Redis is down, when every instance reads the table itself.
// Otherwise they are free: the table has no part in placing orders, and a crawler may well read
// thousands of different products.
func (f *function) mayReadCatalog() error {
	if !f.redis.Broken() {
		return nil
	}
	return f.mayReadLedger()
}

func pageKey(scope cache.Scope, request seckill.PageRequest) cache.Key {
	return cache.Key{Scope: scope, Name: fmt.Sprint(request.Limit, " ", request.Cursor)}
}
