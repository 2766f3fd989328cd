package scenario

import (
	"errors"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/platform/cache"
	"seckill/shared/seckill"
)

func TestAnEditShowsInReadsAndSearchInTime(t *testing.T) {
	for name, test := range map[string]struct {
		redis  int32
		within time.Duration
	}{"with Redis": {stacktest.RedisUp, 200 * time.Millisecond}, "when Redis misses the edit": {stacktest.RedisDown, 2 * time.Second}} {
		t.Run(name, func(t *testing.T) {
			s := startShopfront(t)
			sku := s.CreateProduct(fields{"name": "Walnut desk"})
			// after makes a change when the caches are at their newest, and expects one look to see it.
			after := func(change func(), want string) {
				t.Helper()
				s.Clock.Advance(time.Minute)
				s.Anonymous().Get(publicProduct(sku))
				s.Anonymous().Get("/api/products")
				s.search("desk")
				s.Links.Redis.Store(test.redis)
				change()
				s.Links.Redis.Store(stacktest.RedisUp)

				s.Clock.Advance(test.within)
				assert.Equal(t, want, s.Anonymous().Get(publicProduct(sku)).Text("name"))
				listed := stacktest.ListAll[seckill.Product](s.Anonymous(), "/api/products")
				s.Clock.Advance(3*time.Second - test.within)
				found := stacktest.ListAll[seckill.Product](s.Anonymous(), "/api/products?q=desk")
				assert.Equal(t, listed, found)
				if want == "" {
					assert.Empty(t, found)
				} else if assert.Len(t, found, 1) {
					assert.Equal(t, want, found[0].Name)
				}
			}
			after(func() { s.editProduct(sku, fields{"name": "Cherry desk"}) }, "Cherry desk")
			after(func() { s.editProduct(sku, fields{"listed": false}) }, "")
			for _, path := range []string{"/api/admin/products", "/api/admin/products?q=cherry"} {
				assert.Len(t, stacktest.ListAll[seckill.Product](s.Admin(), path), 1, path)
			}
			after(func() { s.editProduct(sku, fields{"listed": true}) }, "Cherry desk")
			after(func() { s.Admin().Delete(adminProduct(sku)).Expect(http.StatusNoContent) }, "")
			after(func() { s.CreateProduct(fields{"sku": sku, "name": "Bamboo desk"}) }, "Bamboo desk")
			assert.EqualValues(t, 6, stacktest.Read[seckill.Product](s.Admin().Get(adminProduct(sku))).Version, "versions do not restart")
		})
	}
}

func TestACrowdOfReadersCostsTheDatabaseAFewReads(t *testing.T) {
	s := startShopfront(t, stacktest.Racing())
	finished := s.CreateSale(nil)
	s.Clock.Advance(48 * time.Hour)
	s.Reconcile()
	for path, status := range map[string]int{
		publicProduct(s.CreateProduct(nil)): http.StatusOK,
		publicProduct("unknown"):            http.StatusNotFound,
		"/api/products":                     http.StatusOK,
		"/api/sales":                        http.StatusOK,
		"/api/sales/" + finished:            http.StatusOK,
		"/api/sales/" + string(seckill.NewSaleID("", "unknown")): http.StatusNotFound,
	} {
		s.reads.Store(0)
		statuses := together(1000, func(int) int { return s.Anonymous().Get(path).Status })
		assert.Equal(t, []int{status}, slices.Compact(statuses), path)
		// One load, or two if Redis expires the entry under a slow crowd. A sale takes two calls.
		assert.Contains(t, []int64{1, 2, 4}, s.reads.Load(), path)
	}
}

func TestReadsGoOnWithoutRedis(t *testing.T) {
	s := startShopfront(t)
	sku := s.CreateProduct(nil)
	s.Links.Redis.Store(stacktest.RedisDown)
	s.editProduct(sku, fields{"name": "Kettle"})
	assert.Equal(t, "Kettle", s.Anonymous().Get(publicProduct(sku)).Text("name"))
	assert.Equal(t, []string{sku}, skusOf(stacktest.ListAll[seckill.Product](s.Anonymous(), "/api/products")))
	assert.Equal(t, []string{sku}, s.search("kettle"))
}

func TestOnlyPublicProductRepliesAreCacheable(t *testing.T) {
	s := startShopfront(t)
	sku := s.CreateProduct(nil)
	for _, path := range []string{"/products/" + sku, "/products", "/products?q=trail"} {
		public := s.Anonymous().Get("/api" + path).Expect(http.StatusOK)
		assert.Equal(t, "public, max-age=1", public.Header.Get("Cache-Control"))
		s.Anonymous().With("If-None-Match", public.Header.Get("Etag")).Get("/api" + path).Expect(http.StatusNotModified)
		assert.Equal(t, "no-store", s.Admin().Get("/api/admin"+path).Expect(http.StatusOK).Header.Get("Cache-Control"))
	}
}

// cached reads one key as a new instance would.
func (s *shopfront) cached(load func() (string, error)) string {
	s.t.Helper()
	value, err := cache.Read(s.t.Context(), s.newCache(), cache.Key{Scope: cache.ProductLists}, load)
	require.NoError(s.t, err)
	return value
}

func (s *shopfront) newCache() *cache.Cache {
	host := s.Host("ShopFunction")
	return cache.New(host)
}

func loads(value string) func() (string, error) { return func() (string, error) { return value, nil } }

func TestASlowReaderCannotPutAnOldValueBack(t *testing.T) {
	s := startShopfront(t)
	s.cached(func() (string, error) {
		s.newCache().Invalidate(t.Context(), cache.ProductLists)
		assert.Equal(t, "new", s.cached(loads("new")))
		return "old", nil
	})
	assert.Equal(t, "new", s.cached(loads("new")))

	s.Clock.Advance(time.Minute)
	s.cached(func() (string, error) {
		s.Clock.Advance(cache.MaxAge)
		return "read before an edit that Redis missed", nil
	})
	assert.Equal(t, "newer", s.cached(loads("newer")))
}

func TestReadersAreServedWhileOneRefreshes(t *testing.T) {
	s := startShopfront(t)
	s.cached(loads("first"))
	s.Clock.Advance(cache.MaxAge - time.Millisecond)
	assert.Equal(t, "first", s.cached(func() (string, error) { return "", errors.New("the database is down") }))
	assert.Equal(t, "second", s.cached(func() (string, error) {
		assert.Equal(t, "first", s.cached(loads("a second load")))
		return "second", nil
	}))
	assert.Equal(t, "second", s.cached(loads("third")))
}

func TestAReaderTakesOverFromOneThatHangs(t *testing.T) {
	s := startShopfront(t)
	s.cached(func() (string, error) {
		stacktest.Eventually(t, "the lease has run out", func() bool {
			value, _ := cache.Read(t.Context(), s.newCache(), cache.Key{Scope: cache.ProductLists}, loads("taken over"))
			return value == "taken over"
		})
		return "late", nil
	})
}

func TestEntriesLoadedTogetherFallDueApart(t *testing.T) {
	s := startShopfront(t)
	shared := s.newCache()
	loadAll := func() (loaded int) {
		for i := range 30 {
			_, err := cache.Read(t.Context(), shared, cache.Key{Scope: cache.ProductLists, Name: buyerName(i)}, func() (int, error) {
				loaded++
				return i, nil
			})
			require.NoError(t, err)
		}
		return loaded
	}
	require.Equal(t, 30, loadAll())
	s.Clock.Advance(cache.MaxAge * 8 / 10)
	assert.InDelta(t, 15, loadAll(), 14)
}
