package main

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"strings"
	"time"

	"seckill/shared/platform/apiclient"
)

const (
	// Keeps the one client within the limit on searches.
	searchPause = 50 * time.Millisecond
	samples     = 30
	newProducts = 5
	patience    = time.Minute
	// For this long after the last write, the plain match still reads recent changes again.
	settleTime = 12 * time.Second
)

var kinds = []string{"Phone 手机", "Camera 相机", "Kettle 水壶", "Keyboard 键盘", "Lantern 灯笼"}

type trial struct {
	api            apiclient.Client
	products       int
	stopOpenSearch func()
	times          times
}

func (t *trial) fill(ctx context.Context) error {
	fmt.Fprintf(os.Stderr, "creating %d products\n", t.products)
	for i := range t.products {
		product := apiclient.Product{SKU: fmt.Sprint("p-", i), Name: fmt.Sprintf("Acme %s %d", kinds[i%len(kinds)], i)}
		if _, err := t.api.CreateProduct(ctx, product); err != nil {
			return err
		}
	}
	time.Sleep(settleTime)
	return nil
}

func (t *trial) reindex(ctx context.Context) error {
	defer t.times.add("Rebuilding the index", time.Now())
	_, err := t.api.Reindex(ctx, func(apiclient.Reindexing) {})
	return err
}

func (t *trial) list(ctx context.Context) error {
	return t.pageThrough(ctx, "Listing: each page of 200, uncached", "", false)
}

// showNew times the way from a write's reply to the first search that finds it.
func (t *trial) showNew(ctx context.Context) error {
	for i := range newProducts {
		sku := fmt.Sprint("new-", i)
		if _, err := t.api.CreateProduct(ctx, apiclient.Product{SKU: sku, Name: "Novelty"}); err != nil {
			return err
		}
		began := time.Now()
		for found := false; !found; {
			time.Sleep(searchPause)
			page, err := t.api.Products(ctx, url.Values{"q": {sku}})
			if err != nil {
				return err
			}
			found = len(page.Items) > 0 && !page.Degraded
			if time.Since(began) > patience {
				return fmt.Errorf("OpenSearch does not find %s", sku)
			}
		}
		t.times.add("OpenSearch: from a write to its showing", began)
	}
	return nil
}

func (t *trial) searchOpenSearch(ctx context.Context) error {
	return t.search(ctx, "OpenSearch", false, "camera", "cam", "机", "camrea")
}

func (t *trial) searchPlain(ctx context.Context) error {
	t.stopOpenSearch()
	if _, err := t.get(ctx, "Plain: the first search, which reads the catalogue", url.Values{"q": {"kettle"}}, true); err != nil {
		return err
	}
	return t.search(ctx, "Plain", true, "camera", "cam", "机")
}

func (t *trial) search(ctx context.Context, engine string, degraded bool, texts ...string) error {
	for _, text := range texts {
		for i := range samples {
			// The spaces keep an instance from repeating its last answer.
			if _, err := t.get(ctx, fmt.Sprintf("%s: %q", engine, text), url.Values{"q": {text + strings.Repeat(" ", i)}}, degraded); err != nil {
				return err
			}
		}
	}
	return t.pageThrough(ctx, engine+": each page of 200, matching all", "acme", degraded)
}

func (t *trial) pageThrough(ctx context.Context, row, text string, degraded bool) error {
	seen, total := map[string]bool{}, 0
	for query, more := (url.Values{"q": {text}, "limit": {"200"}}), true; more; more = query.Get("cursor") != "" {
		page, err := t.get(ctx, row, query, degraded)
		if err != nil {
			return err
		}
		for _, product := range page.Items {
			seen[product.SKU], total = true, total+1
		}
		query.Set("cursor", page.NextCursor)
	}
	if len(seen) != t.products || total != t.products {
		return fmt.Errorf("%s: got %d products, %d of them distinct, and want %d", row, total, len(seen), t.products)
	}
	return nil
}

func (t *trial) get(ctx context.Context, row string, query url.Values, degraded bool) (apiclient.ProductPage, error) {
	time.Sleep(searchPause)
	defer t.times.add(row, time.Now())
	page, err := t.api.Products(ctx, query)
	if err == nil && (page.Degraded != degraded || len(page.Items) == 0) {
		err = fmt.Errorf("%s: got %d products with degraded %t", row, len(page.Items), page.Degraded)
	}
	return page, err
}
