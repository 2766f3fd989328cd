package scenario

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
)

type pacedSale struct {
	PollSeconds int
	AsOf        time.Time
}

func TestASaleCarriesTheTimeJustBeforeItsStart(t *testing.T) {
	stacktest.Parallel(t)
	stack := stacktest.Start(t)
	asOf := func(startsIn time.Duration) time.Time {
		id := stack.CreateSale(stacktest.Fields{"startsAt": time.Now().Add(startsIn).Format(time.RFC3339)})
		var sale pacedSale
		stack.Anonymous().Get("/api/sales/" + id).Expect(http.StatusOK).Decode(&sale)
		return sale.AsOf
	}
	before := time.Now().Truncate(time.Millisecond)
	soon := asOf(4 * time.Minute)
	assert.WithinRange(t, soon, before, time.Now())
	assert.Zero(t, asOf(30*time.Minute), "the reply keeps its ETag")
	assert.Zero(t, asOf(-time.Minute))
}

func TestErrorsOfPublicReadsMayBeCachedForASecond(t *testing.T) {
	stacktest.Parallel(t)
	stack := stacktest.Start(t)
	for path, status := range map[string]int{
		"/api/sales/no-such-sale":    http.StatusNotFound,
		"/api/products/no-such-sku":  http.StatusNotFound,
		"/api/sales?limit=0":         http.StatusUnprocessableEntity,
		"/assets/0123456789/main.js": http.StatusNotFound,
	} {
		assert.Equal(t, "public, max-age=1", stack.Anonymous().Get(path).Expect(status).Header.Get("Cache-Control"), path)
	}
}

func TestTheStackSetsThePollsPaceInEachSale(t *testing.T) {
	stacktest.Parallel(t)
	stack := stacktest.Start(t, stacktest.Parameter("PollSeconds", "7"))
	id := stack.CreateSale(nil)

	var sale pacedSale
	stack.Anonymous().Get("/api/sales/" + id).Expect(http.StatusOK).Decode(&sale)
	assert.Equal(t, 7, sale.PollSeconds)
	var list struct{ Items []pacedSale }
	stack.Anonymous().Get("/api/sales").Expect(http.StatusOK).Decode(&list)
	require.Len(t, list.Items, 1)
	assert.Equal(t, 7, list.Items[0].PollSeconds)
}
