//go:build opensearch

package searching

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/catalog"
	"seckill/shared/search"
	"seckill/shared/seckill"
	"seckill/tools/servers"
)

// patience only ends a test that would otherwise hang.
const patience = 90 * time.Second

type fields = stacktest.Fields

// server is shared, and some tests stop it, so none is parallel.
var server *servers.Process

func TestMain(m *testing.M) {
	var err error
	if server, err = servers.OpenSearch(context.Background()); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	defer server.Stop()
	m.Run()
}

// world is a stack with its own index on the server.
type world struct {
	*stacktest.Stack
	t *testing.T
	// past writes products that are dated an hour ago, without going through the API.
	past *catalog.Catalog
}

func start(t *testing.T) *world {
	t.Helper()
	w := &world{t: t, Stack: stacktest.Start(t, stacktest.Parameter("OpenSearchUrl", server.URL))}
	host := w.Host("AdminFunction")
	host.Now = func() time.Time { return time.Now().Add(-time.Hour) }
	w.past = catalog.New(host)
	return w
}

func (w *world) seed(count int, name string) (skus []string) {
	w.t.Helper()
	for i := range count {
		product, err := seckill.NewProduct(seckill.ProductDraft{SKU: fmt.Sprintf("p-%05d", i), Name: fmt.Sprint(name, " ", i)}, "USD", time.Now())
		require.NoError(w.t, err)
		_, err = w.past.Create(w.t.Context(), seckill.IdempotencyKey{ID: product.SKU}, product)
		require.NoError(w.t, err)
		skus = append(skus, product.SKU)
	}
	return skus
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(100 * time.Millisecond) {
		require.True(t, time.Now().Before(deadline), "still waiting until %s", what)
	}
}

func (w *world) search(text string) (found search.Products) {
	w.t.Helper()
	w.Anonymous().Get("/api/products?q=" + url.QueryEscape(text)).Expect(http.StatusOK).Decode(&found)
	return found
}

// await waits until OpenSearch finds exactly these products, in this order.
func (w *world) await(text string, skus ...string) {
	w.t.Helper()
	eventually(w.t, fmt.Sprintf("%q finds %q", text, skus), func() bool {
		found := w.search(text)
		return !found.Degraded && assert.ObjectsAreEqual(skus, skusOf(found.Items))
	})
}

func skusOf(products []seckill.Product) (skus []string) {
	for _, product := range products {
		skus = append(skus, product.SKU)
	}
	return skus
}

func (w *world) alias() string { return "/" + w.Options.Name + "-products-v2" }

// ask calls OpenSearch itself, and returns the status.
func ask(t *testing.T, method, path, body string, reply any) int {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, server.URL+path, strings.NewReader(body))
	require.NoError(t, err)
	request.Header.Set("Content-Type", "application/json")
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	if reply != nil && response.StatusCode == http.StatusOK {
		require.NoError(t, json.NewDecoder(response.Body).Decode(reply))
	}
	return response.StatusCode
}

// indexed returns the products in the live index by SKU, up to 10,000 of them.
func (w *world) indexed() map[string]seckill.Product {
	w.t.Helper()
	var reply struct {
		Hits struct {
			Hits []struct {
				Source struct{ Product seckill.Product } `json:"_source"`
			}
		}
	}
	ask(w.t, http.MethodPost, w.alias()+"/_refresh", "", nil)
	ask(w.t, http.MethodPost, w.alias()+"/_search", `{"size": 10000, "query": {"term": {"deleted": false}}}`, &reply)
	products := map[string]seckill.Product{}
	for _, hit := range reply.Hits.Hits {
		products[hit.Source.Product.SKU] = hit.Source.Product
	}
	return products
}

// stored returns the products in the catalogue by SKU.
func (w *world) stored() map[string]seckill.Product {
	w.t.Helper()
	products := map[string]seckill.Product{}
	for request := (seckill.PageRequest{Limit: 200}); ; {
		page, err := w.past.Products(w.t.Context(), request, true)
		require.NoError(w.t, err)
		for _, product := range page.Items {
			products[product.SKU] = product
		}
		if request.Cursor = page.NextCursor; request.Cursor == "" {
			return products
		}
	}
}

func (w *world) reconcile() (report seckill.Report) {
	w.t.Helper()
	w.Admin().Post("/api/admin/reconcile", nil).Expect(http.StatusOK).Decode(&report)
	require.Empty(w.t, report.Failures)
	return report
}
