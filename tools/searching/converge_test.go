//go:build opensearch

package searching

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/catalog"
	"seckill/shared/search/indexing"
	"seckill/shared/seckill"
)

func (w *world) indexer() *indexing.Indexer {
	host := w.Host("AdminFunction")
	return indexing.New(host, catalog.New(host))
}

func TestTheIndexConvergesAfterAnOutage(t *testing.T) {
	w := start(t)
	skus := w.seed(40, "Lamp")
	eventually(t, "all are indexed", func() bool { return len(w.indexed()) == len(skus) })

	server.Kill()
	for i := range 200 {
		path := "/api/admin/products/" + skus[i%len(skus)]
		if i%7 > 0 {
			w.Admin().Patch(path, fields{"name": fmt.Sprint("Lantern ", i), "listed": i%3 > 0}).Expect(http.StatusOK)
			continue
		}
		w.Admin().Delete(path).Expect(http.StatusNoContent)
		if i < 160 {
			w.CreateProduct(fields{"sku": skus[i%len(skus)], "name": "Torch"})
		}
	}
	found := w.search("lantern 199")
	assert.True(t, found.Degraded)
	assert.Equal(t, []string{"p-00039"}, skusOf(found.Items))
	w.Buyer("ann").Buy(w.CreateSale(nil), nil).Expect(http.StatusAccepted)

	require.NoError(t, server.Restart(t.Context()))
	want := w.stored()
	eventually(t, "the index equals the catalogue", func() bool {
		// What the schedule does each minute, for the records that the stream has given up on.
		_, err := w.Invoke(t.Context(), "ReconcileFunction", nil)
		require.NoError(t, err)
		return assert.ObjectsAreEqual(want, w.indexed())
	})
	w.await("lantern 199", "p-00039")
}

func TestChangesConvergeInAnyOrder(t *testing.T) {
	w := start(t)
	w.Pause("IndexFunction")
	var history []seckill.CatalogEntry
	want := map[string]seckill.Product{}
	for i := range 20 {
		product := seckill.Product{SKU: fmt.Sprint("sku-", i), Name: "First", Listed: true, Version: 1}
		history = append(history, seckill.CatalogEntry{Product: product}, product.Delete(time.Now()))
		if product.Name, product.Version = "Second", 3; i%2 == 0 {
			history, want[product.SKU] = append(history, seckill.CatalogEntry{Product: product}), product
		}
	}
	history = slices.Repeat(history, 2)
	rand.New(rand.NewPCG(5, 5)).Shuffle(len(history), func(i, j int) { history[i], history[j] = history[j], history[i] })
	indexer := w.indexer()
	for batch := range slices.Chunk(history, 7) {
		done, err := indexer.Apply(t.Context(), batch, time.Now().Add(patience))
		require.NoError(t, err)
		require.Equal(t, len(batch), done)
	}
	assert.Equal(t, want, w.indexed())
}

func TestReconcileRepairsWhatTheStreamDropped(t *testing.T) {
	w := start(t)
	w.Pause("IndexFunction")
	w.Pause("ReconcileFunction")
	skus := w.seed(600, "Lamp")
	assert.Equal(t, 600, w.reconcile().Repairs, "there was no index")
	require.Equal(t, w.stored(), w.indexed())
	assert.Zero(t, w.reconcile().Repairs)

	_, err := w.past.Edit(t.Context(), skus[0], seckill.ProductPatch{Name: new("Lantern")})
	require.NoError(t, err)
	require.NoError(t, w.past.Delete(t.Context(), skus[1], nil))
	w.CreateProduct(nil)
	assert.Equal(t, 2, w.reconcile().Repairs, "a change that may still be in the stream is no repair")
	require.Equal(t, w.stored(), w.indexed())

	// Damage behind the newest changes is found by going round, a page in each run.
	require.Equal(t, http.StatusOK, ask(t, http.MethodDelete, w.alias()+"/_doc/"+seckill.KeyOfSKU(skus[300]), "", nil))
	require.Equal(t, http.StatusOK, ask(t, http.MethodPut, w.alias()+"/_settings", `{"gc_deletes": "0s"}`, nil))
	eventually(t, "the lost document is back", func() bool { return w.reconcile().Repairs == 1 })
	require.Equal(t, w.stored(), w.indexed())
}

func TestAnIndexWithAnEarlierReleasesTermsIsReplacedWithNoOperator(t *testing.T) {
	w := start(t)
	w.Pause("IndexFunction")
	w.Pause("ReconcileFunction")
	sku := w.seed(1, "Batteries")[0]
	old := w.Options.Name + "-products"
	require.Equal(t, http.StatusOK, ask(t, http.MethodPut, "/"+old+"-3", `{"aliases": {"`+old+`": {"is_write_index": true}}}`, nil))
	require.Equal(t, http.StatusCreated, ask(t, http.MethodPut, "/"+old+"/_doc/"+seckill.KeyOfSKU(sku)+"?refresh=true",
		`{"product": {"sku": "p-00000"}, "sku": "p-00000", "name": ["0", "batteries"], "nameChars": 11, "listed": true, "deleted": false}`, nil))

	meanwhile := w.search("battery")
	assert.True(t, meanwhile.Degraded)
	assert.Equal(t, []string{sku}, skusOf(meanwhile.Items))
	w.reconcile()
	w.await("battery", sku)
	w.reconcile()
	assert.Equal(t, http.StatusNotFound, ask(t, http.MethodHead, "/"+old+"-3", "", nil))
	w.await("battery", sku)
}

func TestRepairCarriesOnWhereItsTimeRanOut(t *testing.T) {
	w := start(t)
	w.Pause("IndexFunction")
	w.reconcile()
	w.seed(600, "Lamp")
	for _, want := range []int{250, 250, 100, 0} {
		repairs, err := w.indexer().Repair(t.Context(), time.Time{})
		require.NoError(t, err)
		assert.Equal(t, want, repairs)
	}
	assert.Equal(t, w.stored(), w.indexed())
}

func TestARebuildMissesNoEditAndNoSearch(t *testing.T) {
	w := start(t)
	skus := w.seed(600, "Lamp")
	eventually(t, "all are indexed", func() bool { return len(w.indexed()) == len(skus) })
	// A document that the catalogue has never had is something that only a rebuild removes.
	require.Equal(t, http.StatusCreated, ask(t, http.MethodPut, w.alias()+"/_doc/stray", `{"deleted": false, "product": {"sku": "stray"}}`, nil))

	// One rebuild is left after its first page, and the next takes it up.
	left, err := w.indexer().Rebuild(t.Context(), "", time.Time{})
	require.NoError(t, err)
	assert.Equal(t, 250, left.Indexed)
	var state indexing.Reindexing
	for step := 0; step == 0 || state.NextCursor != ""; step++ {
		w.Admin().Patch("/api/admin/products/"+skus[step], fields{"name": "Lantern"}).Expect(http.StatusOK)
		w.Admin().Delete("/api/admin/products/" + skus[100+step]).Expect(http.StatusNoContent)
		w.await("lantern", skus[:step+1]...)
		assert.Contains(t, w.indexed(), skus[599])
		state, err = w.indexer().Rebuild(t.Context(), state.NextCursor, time.Time{})
		require.NoError(t, err)
	}
	assert.Equal(t, left.Index, state.Index)
	assert.Equal(t, w.stored(), w.indexed())
	assert.Equal(t, http.StatusNotFound, ask(t, http.MethodHead, w.alias()+"-1", "", nil), "the old index is gone")

	late, err := w.indexer().Rebuild(t.Context(), left.NextCursor, time.Time{})
	require.NoError(t, err)
	assert.Equal(t, indexing.Reindexing{Index: state.Index, Indexed: 250}, late, "a late cursor starts no further rebuild")
}
