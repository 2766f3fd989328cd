package apiclient

import (
	"context"
	"net/http"
	"net/url"
)

// ProductPage is a page of a listing or of a search.
type ProductPage struct {
	Items      []Product `json:"items"`
	NextCursor string    `json:"nextCursor"`
	Degraded   bool      `json:"degraded"`
}

// Reindexing is the state of a rebuild of the search index.
type Reindexing struct {
	Index   string `json:"index"`
	Indexed int    `json:"indexed"`
}

// Products reads a page of the listed products. The query may have q, limit and cursor.
func (c Client) Products(ctx context.Context, query url.Values) (ProductPage, error) {
	return call[ProductPage](ctx, c, http.MethodGet, withQuery("/api/products", query), nil)
}

// Reindex rebuilds the search index to the end, and reports progress after each call.
func (c Client) Reindex(ctx context.Context, progress func(Reindexing)) (Reindexing, error) {
	type step struct {
		cursor
		Reindexing
	}
	query := url.Values{}
	for {
		reply, err := call[step](ctx, c, http.MethodPost, withQuery("/api/admin/reindex", query), nil)
		if err != nil {
			return Reindexing{}, err
		}
		progress(reply.Reindexing)
		if reply.NextCursor == "" {
			return reply.Reindexing, nil
		}
		query.Set("cursor", reply.NextCursor)
	}
}

// SearchAllProducts searches the products, unlisted ones too.
func (c Client) SearchAllProducts(ctx context.Context, text string) (ProductPage, error) {
	return call[ProductPage](ctx, c, http.MethodGet, "/api/admin/products?q="+url.QueryEscape(text), nil)
}

// DeleteProduct deletes a product that has no open or upcoming sale.
func (c Client) DeleteProduct(ctx context.Context, sku string) error {
	return c.Call(ctx, http.MethodDelete, "/api/admin/products/"+url.PathEscape(sku), nil, nil)
}
