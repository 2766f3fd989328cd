//go:build opensearch

package searching

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/platform/apiclient"
	"seckill/shared/search"
	"seckill/shared/seckill"
	"seckill/tools/servers"
)

func TestDevSearchesAndReindexesOnOpenSearch(t *testing.T) {
	ctx := t.Context()
	program, err := servers.BuildSeckill(ctx)
	require.NoError(t, err)
	dev, err := program.Dev(ctx, "--opensearch", server.URL)
	require.NoError(t, err)
	t.Cleanup(dev.Stop)
	target, err := program.Target(dev.URL)
	require.NoError(t, err)
	admin, err := target.SignIn(target.AdminKey, "test")
	require.NoError(t, err)
	for sku, name := range map[string]string{"phone": "Apple iPhone 15 手机", "tea": "明前龙井茶"} {
		_, err = admin.CreateProduct(ctx, apiclient.Product{SKU: sku, Name: name})
		require.NoError(t, err)
	}
	findsPhone := func(text string) bool {
		page, err := target.API.Products(ctx, url.Values{"q": {text}})
		require.NoError(t, err)
		return !page.Degraded && len(page.Items) == 1 && page.Items[0].SKU == "phone"
	}
	for _, text := range []string{"手机", "机", "IPHONE", "iph", "iphnoe", "ｉＰｈｏｎｅ", "iphone15", `"iphone" /手机*`} {
		eventually(t, text+" finds the phone", func() bool { return findsPhone(text) })
	}

	output, err := program.Command(ctx, "reindex", "--url", dev.URL).CombinedOutput()
	require.NoError(t, err, "%s", output)
	assert.Regexp(t, `-products-v2-2: 2 products copied\nSearch now reads .*-products-v2-2\.`, string(output))
	eventually(t, "the new index finds the phone", func() bool { return findsPhone("apple iphnoe") })
}

func TestAQueryIsOnlyText(t *testing.T) {
	w := start(t)
	w.CreateProduct(fields{"sku": "phone", "name": "Apple iPhone 15 手机"})
	w.CreateProduct(fields{"sku": "tea", "name": "Green tea"})
	w.await("tea", "tea")
	for _, text := range []string{
		`"`, `*`, `/`, `\`, `/.*/`, `*:*`, `tea OR iphone`, `name:tea`, `t?a`, `"}},{"match_all":{`, "\x00", "\xff", strings.Repeat("word", 50), strings.Repeat("z ", 100),
	} {
		w.await(text)
	}
}

func TestEditsShowInSearch(t *testing.T) {
	w := start(t)
	path := "/api/admin/products/" + w.CreateProduct(fields{"sku": "a", "name": "Walnut desk"})
	w.await("walnut", "a")

	w.Admin().Patch(path, fields{"name": "Cherry desk"}).Expect(http.StatusOK)
	w.await("cherry", "a")
	w.await("walnut")

	w.Admin().Patch(path, fields{"listed": false}).Expect(http.StatusOK)
	w.await("cherry")
	eventually(t, "an admin finds the unlisted product", func() bool {
		var found search.Products
		w.Admin().Get("/api/admin/products?q=chery").Expect(http.StatusOK).Decode(&found)
		return len(found.Items) == 1
	})

	w.Admin().Patch(path, fields{"listed": true}).Expect(http.StatusOK)
	w.await("cherry", "a")
	w.Admin().Delete(path).Expect(http.StatusNoContent)
	w.await("cherry")
	w.await("a")
	w.CreateProduct(fields{"sku": "A", "name": "Bamboo desk"})
	w.await("desk", "A")
}

func TestNamesRankAboveDescriptionsAndTyposLast(t *testing.T) {
	w := start(t)
	for sku, product := range map[string]fields{
		"1": {"name": "Camera"}, "2": {"name": "Film camera"}, "3": {"name": "Cameraman"}, "4": {"name": "Strap", "description": "For a camera."},
		"5": {"name": "Bag", "description": "Holds two cameras."}, "6": {"name": "Camara"}, "7": {"name": "Tripod"},
	} {
		product["sku"] = sku
		w.CreateProduct(product)
	}
	w.await("camera", "1", "2", "3", "4", "5", "6")
}

func TestWordsAreFoundInOtherFormsAndSKUsByTheirStart(t *testing.T) {
	w := start(t)
	for sku, name := range map[string]string{"KT-1700": "Batteries", "yellow": "Żółty", "tee": "Men’s T-Shirt", "top": "Plain Tshirt"} {
		w.CreateProduct(fields{"sku": sku, "name": name})
	}
	w.await("battery", "KT-1700")
	w.await("zolty", "yellow")
	w.await("mens tshirt", "tee")
	w.await("t shirts", "tee", "top")
	w.await("kt-17")
	var found search.Products
	w.Admin().Get("/api/admin/products?q=kt-17").Expect(http.StatusOK).Decode(&found)
	assert.False(t, found.Degraded)
	assert.Equal(t, []string{"KT-1700"}, skusOf(found.Items))
	// The most clauses that a query can have.
	w.await(strings.Repeat("z q x j v ", 20))
}

// A search may change engines between two pages, so both must give one order and one cursor.
func TestThePlainMatchAgreesWithOpenSearch(t *testing.T) {
	w := start(t)
	random := rand.New(rand.NewPCG(5, 5))
	// No Latin word is long enough for a typo.
	words := strings.Fields("red re tea te ox t e-t ox's łø 15 150 手机 机械 手表 苹果 茶 é 😀")
	phrase := func(most int) string {
		var text strings.Builder
		for range 1 + random.IntN(most) {
			word := words[random.IntN(len(words))]
			if text.WriteString(word); word[0] < 0xe0 || random.IntN(2) == 0 {
				text.WriteString(" ")
			}
		}
		return text.String()
	}
	for i := range 150 {
		w.CreateProduct(fields{"sku": fmt.Sprint(phrase(1), i), "name": phrase(4), "description": phrase(5), "listed": i%5 > 0})
	}
	eventually(t, "all are indexed", func() bool { return len(w.indexed()) == 150 })
	var plain search.Plain
	for _, product := range w.stored() {
		plain.Put(seckill.CatalogEntry{Product: product})
	}
	pages := 0
	for i := range 60 {
		text, page := phrase(2), seckill.PageRequest{Limit: 20}
		for more := true; more; more, pages = page.Cursor != "", pages+1 {
			query, err := search.NewQuery(text, page, i%2 == 0)
			require.NoError(t, err)
			want := plain.Search(query)
			require.Equal(t, want, w.engineSearch(query), "%q", text)
			page.Cursor = want.NextCursor
		}
	}
	assert.Greater(t, pages, 100, "most searches have several pages")
}

// There are more than OpenSearch's window of 10,000.
func TestTenThousandProductsPageCorrectly(t *testing.T) {
	w := start(t)
	w.Pause("IndexFunction")
	w.Pause("ReconcileFunction")
	want := w.seed(10_300, "Widget")
	assert.Equal(t, want, w.pageThrough("", false))
	assert.Equal(t, want, w.pageThrough("widg", true), "with no index, the plain match answers")
	eventually(t, "reconcile has built the index", func() bool {
		w.reconcile()
		return ask(t, http.MethodHead, w.alias(), "", nil) == http.StatusOK
	})
	assert.Equal(t, want, w.pageThrough("widgte", false))
}

// pageThrough asks again for a page that was rate-limited or came from the other engine.
func (w *world) pageThrough(text string, degraded bool) (skus []string) {
	w.t.Helper()
	for cursor, more := "", true; more; more = cursor != "" {
		var page search.Products
		eventually(w.t, "the page is answered", func() bool {
			response := w.Anonymous().Get("/api/products?" + url.Values{"q": {text}, "limit": {"200"}, "cursor": {cursor}}.Encode())
			page = search.Products{}
			response.Decode(&page)
			return response.Status == http.StatusOK && page.Degraded == degraded
		})
		skus, cursor = append(skus, skusOf(page.Items)...), page.NextCursor
	}
	return skus
}

// engineSearch tries again when a busy machine makes the search time out.
func (w *world) engineSearch(query search.Query) (page seckill.Page[seckill.Product]) {
	w.t.Helper()
	eventually(w.t, "OpenSearch answers", func() bool {
		var err error
		page, err = search.NewEngine(w.Host("ShopFunction")).Search(w.t.Context(), query)
		return err == nil
	})
	return page
}
