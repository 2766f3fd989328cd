package scenario

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	smithyhttp "github.com/aws/smithy-go/transport/http"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/catalog"
	"seckill/shared/platform"
	"seckill/shared/search"
	"seckill/shared/seckill"
)

// shopfront is a world whose clock stands still but for clock.advance, so that a test of a time
// bound holds on a machine of any speed.
type shopfront struct {
	*world
	// reads counts the shop function's calls to DynamoDB.
	reads atomic.Int64
	// afterProductWrite, if set, runs once between a write to the catalogue and its reply.
	afterProductWrite atomic.Pointer[func()]
	// loseProductReply loses the reply to the next such write.
	loseProductReply atomic.Bool
	// began is read at first use, since a parallel test may wait long for its turn.
	began func() time.Time
}

func startShopfront(t *testing.T, options ...stacktest.Option) *shopfront {
	t.Helper()
	s := &shopfront{began: sync.OnceValue(time.Now)}
	var ahead atomic.Pointer[atomic.Int64]
	ahead.Store(new(atomic.Int64))
	s.world = start(t, append(options, stacktest.Customize(func(function string, host *platform.Host) {
		host.Now = func() time.Time { return s.began().Add(time.Duration(ahead.Load().Load())) }
		next := host.AWS.HTTPClient
		host.AWS.HTTPClient = smithyhttp.ClientDoFunc(func(request *http.Request) (*http.Response, error) {
			return s.watch(function, request, next.Do)
		})
	}))...)
	ahead.Store(&s.Clock.Ahead)
	return s
}

func (s *shopfront) watch(function string, request *http.Request, send func(*http.Request) (*http.Response, error)) (*http.Response, error) {
	target := request.Header.Get("X-Amz-Target")
	if function == "ShopFunction" && strings.HasPrefix(target, "DynamoDB") {
		s.reads.Add(1)
	}
	if function != "AdminFunction" || !strings.HasSuffix(target, ".PutItem") {
		return send(request)
	}
	body, err := io.ReadAll(request.Body)
	if err != nil {
		return nil, err
	}
	request.Body = io.NopCloser(bytes.NewReader(body))
	response, err := send(request)
	if err == nil && bytes.Contains(body, []byte("CatalogTable")) {
		if after := s.afterProductWrite.Swap(nil); after != nil {
			(*after)()
		}
		if s.loseProductReply.Swap(false) {
			return nil, errors.Join(io.ErrUnexpectedEOF, response.Body.Close())
		}
	}
	return response, err
}

func publicProduct(sku string) string { return "/api/products/" + url.PathEscape(sku) }

func adminProduct(sku string) string { return "/api/admin/products/" + url.PathEscape(sku) }

func (s *shopfront) editProduct(sku string, patch fields) seckill.Product {
	s.t.Helper()
	return stacktest.Read[seckill.Product](s.Admin().Patch(adminProduct(sku), patch))
}

func (s *shopfront) search(text string) []string {
	s.t.Helper()
	found := stacktest.Read[search.Products](s.Anonymous().Get("/api/products?q=" + url.QueryEscape(text)))
	require.True(s.t, found.Degraded)
	return skusOf(found.Items)
}

// seedProducts writes products that are dated an hour ago, without going through the API.
func (s *shopfront) seedProducts(count int) (skus []string) {
	s.t.Helper()
	host := s.Host("ReconcileFunction")
	host.Now = func() time.Time { return s.began().Add(-time.Hour) }
	products := catalog.New(host)
	for i := range count {
		sku := fmt.Sprintf("p-%05d", i)
		_, err := products.Create(s.t.Context(), seckill.IdempotencyKey{ID: sku}, seckill.Product{SKU: sku, Name: fmt.Sprint("Widget 小部件 ", i), Listed: true})
		require.NoError(s.t, err)
		skus = append(skus, sku)
	}
	return skus
}

func skusOf(products []seckill.Product) (skus []string) {
	for _, product := range products {
		skus = append(skus, product.SKU)
	}
	return skus
}
