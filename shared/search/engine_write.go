package search

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"seckill/shared/seckill"
)

// ErrRejected marks an entry that OpenSearch would never take, however often it were sent.
var ErrRejected = errors.New("OpenSearch rejected the product")

// document is a SKU in the index. A deleted product stays as one that nothing finds, because
// OpenSearch soon forgets the version of a deleted document, and a repeated write of an older one would bring it back.
type document struct {
	Product   seckill.Product `json:"product"`
	SKU       string          `json:"sku"`
	SKUTerm   string          `json:"skuTerm"`
	Name      []string        `json:"name"`
	Text      []string        `json:"text"`
	NameChars int32           `json:"nameChars"`
	Listed    bool            `json:"listed"`
	Deleted   bool            `json:"deleted"`
}

var mappings = object{"dynamic": "strict", "properties": object{
	"product":   object{"type": "object", "enabled": false},
	"sku":       object{"type": "keyword"},
	"skuTerm":   object{"type": "keyword", "doc_values": false},
	"name":      object{"type": "keyword", "doc_values": false},
	"text":      object{"type": "keyword", "doc_values": false},
	"nameChars": object{"type": "integer"},
	"listed":    object{"type": "boolean"},
	"deleted":   object{"type": "boolean"},
}}

// Outcome is what became of one entry. The zero value means that the index had that version or a later one.
type Outcome struct {
	Written bool
	Err     error
}

// Put writes entries to the live index, in any order and any number of times.
func (e *Engine) Put(ctx context.Context, entries []seckill.CatalogEntry) ([]Outcome, error) {
	// Without an alias, OpenSearch would make up an index of that name.
	return e.bulk(ctx, "/"+e.alias+"/_bulk?require_alias=true", entries)
}

// Fill is Put for an index that is being built.
func (e *Engine) Fill(ctx context.Context, index Index, entries []seckill.CatalogEntry) ([]Outcome, error) {
	return e.bulk(ctx, "/"+e.Name(index.Generation)+"/_bulk", entries)
}

func (e *Engine) bulk(ctx context.Context, path string, entries []seckill.CatalogEntry) ([]Outcome, error) {
	if len(entries) == 0 {
		return nil, nil
	}
	var lines []any
	for _, entry := range entries {
		rank := unscored(entry.Product)
		lines = append(lines,
			object{"index": object{"_id": seckill.KeyOfSKU(entry.SKU), "version": entry.Version, "version_type": "external"}},
			document{
				Product: entry.Product, SKU: rank.SKU, SKUTerm: skuTerm(entry.SKU), Name: termsOf(entry.Name), Text: termsOf(entry.Description),
				NameChars: rank.NameChars, Listed: entry.Listed, Deleted: entry.Deleted,
			})
	}
	var reply struct {
		Items []struct {
			Index struct {
				Status int
				Error  refusal
			}
		}
	}
	if err := e.call(ctx, http.MethodPost, path, &reply, lines...); err != nil {
		return nil, err
	}
	if len(reply.Items) != len(entries) {
		return nil, fmt.Errorf("OpenSearch answered for %d of %d products", len(reply.Items), len(entries))
	}
	outcomes := make([]Outcome, len(entries))
	for i, item := range reply.Items {
		result := item.Index
		switch {
		case result.Status == http.StatusOK, result.Status == http.StatusCreated:
			outcomes[i].Written = true
		case result.Status == http.StatusConflict:
			// The index has this version or a later one.
		case result.Status == http.StatusBadRequest && result.Error.Type != "index_closed_exception":
			outcomes[i].Err = fmt.Errorf("%w %q: %s", ErrRejected, entries[i].SKU, result.Error)
		default:
			outcomes[i].Err = &statusError{status: result.Status, refusal: result.Error}
		}
	}
	return outcomes, nil
}
