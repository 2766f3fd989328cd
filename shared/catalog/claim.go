package catalog

import (
	"context"
	"slices"
	"time"

	"seckill/shared/seckill"
)

const (
	// Longer than the admin function may run, so a sale that is not committed by then never will be.
	commitTime = time.Minute
	// Keeps a product's item well below DynamoDB's 400 KB.
	maxClaims = 500
)

// LoadSale reads a sale from the ledger, deleted or not. An absent one has the code not_found.
type LoadSale func(context.Context, seckill.SaleID) (seckill.Sale, error)

// claim records on a product that a sale may need it until EndsAt. That time only ever moves later,
// so the ledger must be asked whether the sale has since been ended early or deleted.
type claim struct {
	Sale    seckill.SaleID `json:"sale"`
	Version int64          `json:"version"`
	EndsAt  time.Time      `json:"endsAt"`
	MadeAt  time.Time      `json:"madeAt"`
}

// Claim keeps a sale's product from being deleted. Call it before committing a new sale or a
// later end, with the sale as it will be. It returns seckill.ErrNoProduct if the delete came first.
func (c *Catalog) Claim(ctx context.Context, sale seckill.Sale, loadSale LoadSale) error {
	_, err := c.change(ctx, sale.SKU, func(r record, now time.Time) (record, error) {
		if !r.exists() {
			return r, seckill.ErrNoProduct
		}
		made := claim{Sale: sale.ID, Version: sale.Version, EndsAt: sale.EndsAt, MadeAt: seckill.Instant(now)}
		r.Claims = slices.DeleteFunc(r.Claims, func(old claim) bool {
			if old.Sale == made.Sale {
				made = made.covering(old)
			}
			return old.Sale == made.Sale || !old.EndsAt.After(now)
		})
		if len(r.Claims) >= maxClaims {
			r.Claims = slices.DeleteFunc(r.Claims, func(old claim) bool { return old.checkReleased(ctx, loadSale, now) == nil })
		}
		if len(r.Claims) >= maxClaims {
			return r, seckill.Errorf(seckill.CodeWrongState, "a product can have at most %d sales that are open or upcoming", maxClaims)
		}
		r.Claims = append(r.Claims, made)
		return r, nil
	})
	return err
}

// covering returns a claim that is long enough whichever of two racing edits is committed.
func (c claim) covering(other claim) claim {
	c.Version = max(c.Version, other.Version)
	if other.EndsAt.After(c.EndsAt) {
		c.EndsAt = other.EndsAt
	}
	return c
}

// checkReleased returns nil if the sale no longer needs its product, and otherwise the reason to refuse a deletion.
func (c claim) checkReleased(ctx context.Context, loadSale LoadSale, now time.Time) error {
	if !c.EndsAt.After(now) {
		return nil
	}
	sale, err := loadSale(ctx, c.Sale)
	switch {
	case err != nil && seckill.CodeOf(err) != seckill.CodeNotFound:
		return err
	case sale.Deleted:
		return nil
	case sale.EndsAt.After(now):
		return seckill.Errorf(seckill.CodeWrongState, "the product is in sale %s until %s; end or delete that sale first, or unlist the product",
			sale.ID, sale.EndsAt.Format(time.RFC3339))
	case sale.Version < c.Version && now.Sub(c.MadeAt) < commitTime:
		return seckill.Errorf(seckill.CodeWrongState, "a sale of the product is being saved; try again in a minute")
	}
	return nil
}
