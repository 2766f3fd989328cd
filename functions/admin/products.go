package admin

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"seckill/shared/platform/cache"
	"seckill/shared/platform/httpapi/rest"
	"seckill/shared/search"
	"seckill/shared/search/indexing"
	"seckill/shared/seckill"
)

// Short, so that the caller can show progress.
const reindexTime = 3 * time.Second

func (f *function) productRoutes(api *rest.API) {
	rest.Route(api, rest.Operation{
		ID: "createProduct", Route: "POST /api/admin/products", Access: rest.Admin, Status: http.StatusCreated, Summary: "Create a product",
	}, f.createProduct)
	rest.Route(api, rest.Operation{ID: "listAllProducts", Route: "GET /api/admin/products", Access: rest.Admin, Summary: "List or search all products, unlisted ones too"}, f.listProducts)
	rest.Route(api, rest.Operation{ID: "getAnyProduct", Route: "GET /api/admin/products/{sku}", Access: rest.Admin, Summary: "Read a product, listed or not"}, f.getProduct)
	rest.Route(api, rest.Operation{ID: "editProduct", Route: "PATCH /api/admin/products/{sku}", Access: rest.Admin, Summary: "Edit, list or unlist a product"}, f.editProduct)
	rest.RouteRaw(api, rest.Operation{
		ID: "deleteProduct", Route: "DELETE /api/admin/products/{sku}", Access: rest.Admin, Summary: "Delete a product",
		Details: "409 wrong_state while it has a sale that is open or upcoming. Its past sales and orders stay.",
	}, f.deleteProduct)
	rest.Route(api, rest.Operation{
		ID: "reindex", Route: "POST /api/admin/reindex", Access: rest.Admin, Summary: "Rebuild the search index",
		Details: "Search goes on meanwhile. With no OpenSearch there is nothing to do.",
	}, f.reindex)
}

type createProductInput struct {
	rest.Idempotent
	Body seckill.ProductDraft
}

func (f *function) createProduct(ctx context.Context, in *createProductInput) (seckill.Product, error) {
	product, err := seckill.NewProduct(in.Body, f.currency, f.now())
	if err != nil {
		return product, err
	}
	if product.SKU != strings.TrimSpace(in.Body.SKU) {
		// An earlier release may have stored the SKU as it was sent. Use that spelling, so as not to create it twice.
		existing, err := f.catalog.Product(ctx, in.Body.SKU)
		if err == nil {
			product.SKU = existing.SKU
		} else if !errors.Is(err, seckill.ErrNoProduct) {
			return product, err
		}
	}
	idempotencyKey, err := in.IdempotencyKey(ctx, seckill.KeyOfSKU(product.SKU), in.Body)
	if err != nil {
		return product, err
	}
	product, err = f.catalog.Create(ctx, idempotencyKey, product)
	return product, f.invalidateIfWritten(ctx, product.SKU, err)
}

func (f *function) listProducts(ctx context.Context, in *struct{ search.Request }) (search.Products, error) {
	if in.IsSearch() {
		return f.search.Search(ctx, in.Request, true)
	}
	page, err := f.catalog.Products(ctx, in.PageRequest, true)
	return search.Products{Page: page}, err
}

type skuInput struct {
	SKU string `path:"sku" doc:"In any letter case, percent-encoded."`
}

func (f *function) getProduct(ctx context.Context, in *skuInput) (seckill.Product, error) {
	return f.catalog.Product(ctx, in.SKU)
}

type editProductInput struct {
	SKU  string `path:"sku" doc:"In any letter case, percent-encoded."`
	Body seckill.ProductPatch
}

func (f *function) editProduct(ctx context.Context, in *editProductInput) (seckill.Product, error) {
	product, err := f.catalog.Edit(ctx, in.SKU, in.Body)
	return product, f.invalidateIfWritten(ctx, in.SKU, err)
}

func (f *function) deleteProduct(ctx context.Context, in *skuInput) (*struct{}, error) {
	return &struct{}{}, f.invalidateIfWritten(ctx, in.SKU, f.catalog.Delete(ctx, in.SKU, f.ledger.Sale))
}

// invalidateIfWritten drops a product from the cache if its write succeeded, and returns the write's error.
func (f *function) invalidateIfWritten(ctx context.Context, sku string, err error) error {
	if err == nil {
		f.cache.Invalidate(ctx, cache.Product(sku), cache.Product(seckill.CleanIdentifier(sku)), cache.ProductLists)
	}
	return err
}

func (f *function) reindex(ctx context.Context, in *struct{ Resumable }) (indexing.Reindexing, error) {
	return f.indexer.Rebuild(ctx, in.Cursor, f.now().Add(reindexTime))
}
