package search

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"seckill/shared/seckill"
)

// rank orders products in the results, and is also the cursor. Of two with one score, the shorter name is the closer match.
type rank struct {
	Score     int32  `json:"score"`
	NameChars int32  `json:"nameChars"`
	SKU       string `json:"sku"`
}

func unscored(product seckill.Product) rank {
	return rank{NameChars: int32(utf8.RuneCountInString(product.Name)), SKU: seckill.FoldSKU(product.SKU)}
}

func (r rank) compare(other rank) int {
	return cmp.Or(cmp.Compare(other.Score, r.Score), cmp.Compare(r.NameChars, other.NameChars), strings.Compare(r.SKU, other.SKU))
}

type hit struct {
	rank    rank
	product *seckill.Product
}

// pageOf takes hits in order, more than the limit if there is a next page.
func pageOf(hits []hit, limit int) seckill.Page[seckill.Product] {
	page := seckill.Page[seckill.Product]{Items: make([]seckill.Product, min(len(hits), limit))}
	for i := range page.Items {
		page.Items[i] = *hits[i].product
	}
	page.Items = page.Items[:seckill.ProductsThatFit(page.Items)]
	if len(hits) > len(page.Items) {
		page.NextCursor = seckill.EncodeCursor(hits[len(page.Items)-1].rank)
	}
	return page
}

func decodeCursor(cursor string) (*rank, error) {
	after, err := seckill.DecodeCursor[*rank](cursor)
	if err != nil || (cursor != "" && (after == nil || after.SKU == "")) {
		return nil, seckill.ErrBadCursor
	}
	return after, nil
}
