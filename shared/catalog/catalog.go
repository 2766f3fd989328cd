// Package catalog stores products, in a table of their own so that its stream carries nothing else.
package catalog

import (
	"context"
	"math/rand/v2"
	"time"

	"seckill/shared/platform"
	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

// Catalog is one instance's access to the table.
type Catalog struct {
	table  *dynamo.Table
	now    func() time.Time
	random *rand.Rand
}

// New returns the catalogue that the environment names.
func New(host *platform.Host) *Catalog {
	return &Catalog{table: dynamo.NewTable(host, host.Env.Required("SECKILL_CATALOG_TABLE")), now: host.Now, random: host.Rand}
}

// Product returns the current version of a product, listed or not, or seckill.ErrNoProduct.
func (c *Catalog) Product(ctx context.Context, sku string) (seckill.Product, error) {
	stored, err := c.read(ctx, sku)
	if err == nil && !stored.exists() {
		return seckill.Product{}, seckill.ErrNoProduct
	}
	return stored.Product, err
}

// Products lists products in the order of their SKUs.
func (c *Catalog) Products(ctx context.Context, request seckill.PageRequest, unlistedToo bool) (seckill.Page[seckill.Product], error) {
	query := dynamo.Query{Index: dynamo.Primary, Partitions: []string{partition}}
	entries, err := dynamo.Page(ctx, c.table, query, request, dynamo.Decode[seckill.CatalogEntry], func(entry seckill.CatalogEntry) bool {
		return !entry.Deleted && (entry.Listed || unlistedToo)
	})
	page := seckill.Page[seckill.Product]{Items: make([]seckill.Product, len(entries.Items)), NextCursor: entries.NextCursor}
	for i, entry := range entries.Items {
		page.Items[i] = entry.Product
	}
	fit := seckill.ProductsThatFit(page.Items)
	if err == nil && fit < len(page.Items) {
		// Read again instead of cutting the page, so that the cursor follows its last product.
		request.Limit = fit
		return c.Products(ctx, request, unlistedToo)
	}
	return page, err
}

// Create stores a product whose SKU is free. A repeat with the same idempotency key gets the product as it was created.
func (c *Catalog) Create(ctx context.Context, idempotencyKey seckill.IdempotencyKey, product seckill.Product) (seckill.Product, error) {
	stored, err := c.change(ctx, product.SKU, func(r record, now time.Time) (record, error) {
		switch {
		case r.Origin.ID == idempotencyKey.ID && r.Origin.Fingerprint == idempotencyKey.Fingerprint:
			return r, errUnchanged
		case r.Origin.ID == idempotencyKey.ID:
			return r, seckill.ErrIdempotencyMismatch
		case r.exists():
			return r, seckill.Errorf(seckill.CodeAlreadyExists, "there is already a product with the sku %q", r.SKU)
		}
		first := origin{ID: idempotencyKey.ID, Fingerprint: idempotencyKey.Fingerprint, Version: r.Version + 1, At: seckill.Instant(now)}
		return record{CatalogEntry: seckill.CatalogEntry{Product: first.stamp(product)}, Origin: first}, nil
	})
	return stored.Origin.stamp(product), err
}

// Edit applies a patch to the current version of a product.
func (c *Catalog) Edit(ctx context.Context, sku string, patch seckill.ProductPatch) (seckill.Product, error) {
	stored, err := c.change(ctx, sku, func(r record, now time.Time) (_ record, err error) {
		if !r.exists() {
			return r, seckill.ErrNoProduct
		}
		r.Product, err = r.Edit(patch, now)
		return r, err
	})
	return stored.Product, err
}

// Delete deletes a product, unless it has a sale that is open or upcoming.
func (c *Catalog) Delete(ctx context.Context, sku string, loadSale LoadSale) error {
	_, err := c.change(ctx, sku, func(r record, now time.Time) (record, error) {
		if !r.exists() {
			return r, seckill.ErrNoProduct
		}
		for _, claimed := range r.Claims {
			if err := claimed.checkReleased(ctx, loadSale, now); err != nil {
				return r, err
			}
		}
		return record{CatalogEntry: r.Delete(now), Origin: r.Origin}, nil
	})
	return err
}
