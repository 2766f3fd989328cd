package ledger_test

import (
	"bytes"
	"io"
	"math/rand/v2"
	"net/http"
	"testing"
	"time"

	smithyhttp "github.com/aws/smithy-go/transport/http"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/ledger"
	"seckill/shared/ledger/ledgertest"
	"seckill/shared/notify/webhooks"
	"seckill/shared/seckill"
)

// noWait makes every random pause between retries as short as it can be.
type noWait struct{}

func (noWait) Uint64() uint64 { return 1 << 32 }

func TestAnUpdateOfAStaleOrderOutlastsThrottledReads(t *testing.T) {
	d := stores(t)
	other := newLedger(d)
	sale := ledgertest.StoreSale(t, other, ledgertest.OpenSale(t, "sale", "", 1, 1))
	stale := ledgertest.Place(t, other, ledgertest.Attempt(sale.ID, "ann", "key", 1))
	_, err := other.UpdateOrders(t.Context(), stale, func(order seckill.Order) (seckill.Order, error) {
		return order.Extend(order.PayBy.Add(time.Hour), time.Now())
	})
	require.NoError(t, err)

	// More than one read of the orders tries before it gives up.
	throttled := 100
	host := d.Host("ExpireFunction")
	host.Rand = rand.New(noWait{})
	next := host.AWS.HTTPClient
	host.AWS.HTTPClient = smithyhttp.ClientDoFunc(func(request *http.Request) (*http.Response, error) {
		if throttled == 0 || request.Header.Get("X-Amz-Target") != "DynamoDB_20120810.BatchGetItem" {
			return next.Do(request)
		}
		throttled--
		asked, err := io.ReadAll(request.Body)
		noneRead := bytes.Replace(asked, []byte("RequestItems"), []byte("UnprocessedKeys"), 1)
		return &http.Response{StatusCode: http.StatusOK, Header: http.Header{}, Body: io.NopCloser(bytes.NewReader(noneRead))}, err
	})

	ledgertest.Cancel(t, ledger.New(host, webhooks.NewStore(host)), stale...)
	assert.Zero(t, throttled)
	assert.EqualValues(t, 1, ledgertest.Stock(t, other, sale.ID).Available)
}
