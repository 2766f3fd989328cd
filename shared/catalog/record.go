package catalog

import (
	"context"
	"errors"
	"fmt"
	"time"

	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

// All products share a partition key, so that they can be listed with strong consistency.
// The cache keeps shoppers' reads from overloading that partition.
const partition = "products"

// errUnchanged is how a plan says that there is nothing to write.
var errUnchanged = errors.New("unchanged")

// record is what the table holds for a SKU. The zero value is a SKU that was never used.
type record struct {
	seckill.CatalogEntry
	Origin origin  `json:"origin"`
	Claims []claim `json:"claims,omitempty"`
	// Revision counts every write, also those that leave the product and its version alone.
	Revision int64 `json:"revision"`
	// Writer lets a call know its own write when DynamoDB's reply to it was lost.
	Writer string `json:"writer"`
}

// origin is the call that created the product, with what is needed to answer it again.
type origin struct {
	ID          string    `json:"id"`
	Fingerprint string    `json:"fingerprint"`
	Version     int64     `json:"version"`
	At          time.Time `json:"at"`
}

// stamp gives a product the version and times that it had when it was created.
func (o origin) stamp(product seckill.Product) seckill.Product {
	product.Version, product.CreatedAt, product.UpdatedAt = o.Version, o.At, o.At
	return product
}

func (r record) exists() bool { return r.Revision > 0 && !r.Deleted }

func productKey(sku string) dynamo.Key {
	return dynamo.Key{Partition: partition, Sort: seckill.FoldSKU(sku)}
}

// read finds a SKU as someone has typed or pasted it. The exact spelling goes first, because
// earlier releases stored SKUs without cleaning them.
func (c *Catalog) read(ctx context.Context, sku string) (record, error) {
	exact, err := c.readExactly(ctx, sku)
	cleaned := seckill.CleanIdentifier(sku)
	if err != nil || exact.exists() || productKey(cleaned) == productKey(sku) {
		return exact, err
	}
	return c.readExactly(ctx, cleaned)
}

func (c *Catalog) readExactly(ctx context.Context, sku string) (record, error) {
	if seckill.CheckSKU(sku) != nil {
		return record{}, seckill.ErrNoProduct
	}
	item, err := c.table.Get(ctx, productKey(sku))
	if err != nil {
		return record{}, fmt.Errorf("load product %q: %w", sku, err)
	}
	if item == nil {
		return record{}, nil
	}
	return dynamo.Decode[record](item)
}

// change stores what plan makes of a SKU's current record, in one conditional write.
func (c *Catalog) change(ctx context.Context, sku string, plan func(current record, now time.Time) (record, error)) (record, error) {
	writer := seckill.KeyOrRandom("", c.random)
	var stored record
	read := c.read
	err := c.table.Retry(ctx, func() (err error) {
		stored, err = read(ctx, sku)
		if err != nil || stored.Writer == writer {
			return err
		}
		ctx, cancel := context.WithTimeout(ctx, writeTimeout)
		defer cancel()
		revision := stored.Revision
		stored, err = plan(stored, c.now())
		if err != nil {
			return err
		}
		stored.Revision = revision + 1
		stored.Writer = writer
		// A retry looks for this very record, and for no other that is spelt like it.
		sku = stored.SKU
		read = c.readExactly
		item := dynamo.Document(productKey(sku), stored)
		item["version"] = dynamo.Number(stored.Revision)
		item[byChange.Sort] = dynamo.Text(dynamo.TimeKey(stored.UpdatedAt, seckill.KeyOfSKU(sku)))
		// The condition keeps one edit from overwriting another, and a delete and a new sale from both succeeding.
		return c.table.PutOne(ctx, item, dynamo.AtVersion(revision))
	})
	if err != nil && !errors.Is(err, errUnchanged) {
		return stored, fmt.Errorf("change product %.100q: %w", sku, err)
	}
	return stored, nil
}
