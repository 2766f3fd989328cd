package dynamo

import (
	"context"
	"encoding/base64"
	"strings"
	"unicode/utf8"

	"seckill/shared/seckill"
)

const (
	// A filter that matches little must not turn one call into a scan.
	maxExaminedItems = 5000
	// A page comes from its partitions in about equal shares. Each is asked for one and a half shares
	// and this many more, so that few need a second call.
	spareItems = 8
)

// Page reads one page of a query. decode turns an item into an entry; keep, unless nil, filters.
func Page[T any](ctx context.Context, t *Table, query Query, request seckill.PageRequest, decode func(Item) (T, error), keep func(T) bool) (seckill.Page[T], error) {
	page := seckill.Page[T]{Items: []T{}}
	if request.Cursor != "" {
		text, err := base64.RawURLEncoding.DecodeString(request.Cursor)
		sortKey, ours := strings.CutPrefix(string(text), query.Index.Sort+"=")
		if err != nil || !ours || sortKey == "" || !utf8.ValidString(sortKey) {
			return page, seckill.ErrBadCursor
		}
		query = query.from(sortKey)
	}
	// One more than the limit shows whether this page is the last.
	query.PageSize = int32(min(request.Limit+1, request.Limit*3/2/len(query.Partitions)+spareItems))
	examined, last := 0, ""
	for item, err := range t.Items(ctx, query) {
		if err != nil {
			return page, err
		}
		entry, err := decode(item)
		if err != nil {
			return page, err
		}
		kept := keep == nil || keep(entry)
		if examined == maxExaminedItems || (kept && len(page.Items) == request.Limit) {
			page.NextCursor = base64.RawURLEncoding.EncodeToString([]byte(query.Index.Sort + "=" + last))
			break
		}
		if kept {
			page.Items = append(page.Items, entry)
		}
		examined, last = examined+1, item.Text(query.Index.Sort)
	}
	return page, nil
}
