package seckill

import (
	"cmp"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// Product is an entry in the catalogue. Its SKU is compared without regard to letter case.
type Product struct {
	SKU         string    `json:"sku"`
	Name        string    `json:"name"`
	Description string    `json:"description"`
	ImageURL    string    `json:"imageUrl"`
	Price       int64     `json:"price" doc:"In minor units, with tax."`
	Currency    string    `json:"currency"`
	Listed      bool      `json:"listed"`
	Version     int64     `json:"version"`
	CreatedAt   time.Time `json:"createdAt"`
	UpdatedAt   time.Time `json:"updatedAt"`
}

// ProductDraft asks for a new product.
type ProductDraft struct {
	SKU         string `json:"sku" doc:"Unique, whatever its letter case."`
	Name        string `json:"name"`
	Price       int64  `json:"price" doc:"In minor units, with tax."`
	Currency    string `json:"currency,omitempty" doc:"If sent, it must be the deployment's currency."`
	Description string `json:"description,omitempty"`
	ImageURL    string `json:"imageUrl,omitempty"`
	Listed      *bool  `json:"listed,omitempty" doc:"True by default."`
}

// ProductPatch changes the fields that it sets.
type ProductPatch struct {
	Version     *int64  `json:"version,omitempty" doc:"If sent, it must be the product's current version."`
	Name        *string `json:"name,omitempty"`
	Price       *int64  `json:"price,omitempty" doc:"Sales and orders keep their own prices."`
	Description *string `json:"description,omitempty"`
	ImageURL    *string `json:"imageUrl,omitempty"`
	Listed      *bool   `json:"listed,omitempty" doc:"Only admins see an unlisted product. Its sales go on."`
}

// CatalogEntry is the latest state of a SKU. A deleted product keeps its entry, so that the
// SKU's versions go on rising if it is created again.
type CatalogEntry struct {
	Product
	Deleted bool `json:"deleted,omitempty"`
}

// ErrNoProduct is the refusal for a SKU that is unknown, deleted or hidden from the caller.
var ErrNoProduct = Errorf(CodeNotFound, "there is no such product")

// NewProduct returns the product that a draft asks for.
func NewProduct(draft ProductDraft, currency string, now time.Time) (Product, error) {
	product := Product{SKU: CleanIdentifier(draft.SKU), Currency: currency, Listed: true, CreatedAt: Instant(now)}
	product, err := product.Edit(ProductPatch{
		Name: &draft.Name, Price: &draft.Price, Description: &draft.Description, ImageURL: &draft.ImageURL, Listed: draft.Listed,
	}, now)
	return product, cmp.Or(CheckSKU(draft.SKU), CheckSKU(product.SKU), err, CheckCurrency(draft.Currency, currency))
}

// Edit returns the product with the patch applied.
func (p Product) Edit(patch ProductPatch, now time.Time) (Product, error) {
	if err := checkVersion("product", patch.Version, p.Version); err != nil {
		return p, err
	}
	set(&p.Name, patch.Name)
	set(&p.Price, patch.Price)
	set(&p.Description, patch.Description)
	set(&p.ImageURL, patch.ImageURL)
	set(&p.Listed, patch.Listed)
	p.Name = strings.TrimSpace(p.Name)
	p.ImageURL = CleanURL(p.ImageURL)
	p.Version++
	p.UpdatedAt = Instant(now)
	return p, p.check()
}

// Delete returns what is kept of a deleted product.
func (p Product) Delete(now time.Time) CatalogEntry {
	return CatalogEntry{Product: Product{SKU: p.SKU, Version: p.Version + 1, UpdatedAt: Instant(now)}, Deleted: true}
}

// ProductsThatFit returns how many of the products one reply can hold, from the first. Even if
// JSON escapes every byte of their text, and Lambda escapes it again, they stay below its 6 MB.
func ProductsThatFit(products []Product) int {
	const maxTextBytes = 768 << 10
	size := 0
	for i, p := range products {
		size += p.TextBytes()
		if size > maxTextBytes {
			return i
		}
	}
	return len(products)
}

// TextBytes is the length of the product's text.
func (p Product) TextBytes() int {
	return len(p.SKU) + len(p.Name) + len(p.Description) + len(p.ImageURL)
}

// FoldSKU returns the form in which SKUs are stored as keys and ordered, so it must never change.
// Going through upper case joins letters that have two lower forms, such as σ and ς.
func FoldSKU(sku string) string { return strings.ToLower(strings.ToUpper(strings.TrimSpace(sku))) }

// KeyOfSKU stands for a SKU where a key must be plain text.
func KeyOfSKU(sku string) string { return Digest("sku", FoldSKU(sku)) }

// CheckSKU refuses text that no product can have as its SKU.
func CheckSKU(sku string) error {
	sku = strings.TrimSpace(sku)
	switch {
	case !utf8.ValidString(sku) || strings.ContainsFunc(sku, unicode.IsControl):
		return Errorf(CodeInvalid, "sku must be one line of text, with no control characters")
	case sku == "." || sku == ".." || sku == "/":
		return Errorf(CodeInvalid, "sku cannot be %q, which has a meaning of its own in a URL", sku)
	}
	return CheckText("sku", sku, 1, MaxLabelChars)
}

func (p Product) check() error {
	return cmp.Or(
		CheckText("name", p.Name, 1, MaxNameChars),
		CheckText("description", p.Description, 0, MaxDescriptionChars),
		checkURL("imageUrl", p.ImageURL),
		checkRange("price", p.Price, 0, MaxPrice),
	)
}
