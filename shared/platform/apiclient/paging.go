package apiclient

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
)

const pageSize = "200"

type cursor struct {
	NextCursor string `json:"nextCursor"`
}

func (c cursor) next() string { return c.NextCursor }

type page[Item any] struct {
	cursor
	Items []Item `json:"items"`
}

// follow gets a route again and again, for as long as its reply has a nextCursor.
func follow[Page interface{ next() string }](ctx context.Context, c Client, path string, query url.Values, each func(Page)) error {
	for {
		reply, err := call[Page](ctx, c, http.MethodGet, withQuery(path, query), nil)
		if err != nil {
			return err
		}
		each(reply)
		switch reply.next() {
		case "":
			return nil
		case query.Get("cursor"):
			return fmt.Errorf("%s gave the same cursor twice, so it would never end", path)
		}
		query.Set("cursor", reply.next())
	}
}

func withQuery(path string, query url.Values) string {
	if len(query) == 0 {
		return path
	}
	return path + "?" + query.Encode()
}

func list[Item any](ctx context.Context, c Client, path string, query url.Values) ([]Item, error) {
	query.Set("limit", pageSize)
	var items []Item
	err := follow(ctx, c, path, query, func(p page[Item]) { items = append(items, p.Items...) })
	return items, err
}
