package scenario

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	smithyhttp "github.com/aws/smithy-go/transport/http"
	"github.com/stretchr/testify/assert"

	"seckill/functions/admin"
	"seckill/localstack/stacktest"
	"seckill/shared/platform"
	"seckill/shared/seckill"
)

func TestTheOverviewAddsUpAtAFixedCost(t *testing.T) {
	var calls atomic.Int64
	w := start(t, stacktest.Customize(func(function string, host *platform.Host) {
		next := host.AWS.HTTPClient
		host.AWS.HTTPClient = smithyhttp.ClientDoFunc(func(request *http.Request) (*http.Response, error) {
			target := request.Header.Get("X-Amz-Target")
			assert.False(t, strings.HasSuffix(target, ".Scan") && function == "AdminFunction")
			if function == "AdminFunction" {
				calls.Add(1)
			}
			return next.Do(request)
		})
	}))
	// A zone in which no midnight is near.
	zone := []string{"Pacific/Auckland", "Asia/Kathmandu", "UTC", "America/Regina"}[(time.Now().UTC().Hour()+3)%24/6]
	overview := func() (admin.Overview, int64) {
		before := calls.Load()
		return stacktest.Read[admin.Overview](w.Admin().Get("/api/admin/overview?timeZone=" + zone)), calls.Load() - before
	}
	sale, rehearsal := w.CreateSale(fields{"stock": 20, "limitPerBuyer": 20}), w.CreateSale(fields{"test": true})
	w.CreateSale(fields{"paused": true})
	_, emptyCost := overview()

	ann := w.funded("ann", 10*salePrice)
	w.paidOrder(ann, rehearsal)
	w.refund(w.paidOrder(ann, sale), nil).Expect(http.StatusOK)
	w.refund(w.paidOrder(ann, sale), fields{"amount": 900}).Expect(http.StatusOK)
	pay(ann, w.PlaceOrder(ann, sale, fields{"quantity": 2}), seckill.MethodBalance).Expect(http.StatusCreated)
	w.CancelOrder(ann, w.PlaceOrder(ann, sale, nil))
	w.PlaceOrder(ann, sale, nil)

	today, cost := overview()
	assert.Equal(t, seckill.Totals{UnpaidOrders: 1, UnitsSold: 3, Revenue: 3*salePrice - 900}, today.Totals)
	assert.Equal(t, []any{int64(5), 1, "00:00"}, []any{today.OrdersToday, today.OpenSales, today.Midnight.Format("15:04")})
	assert.Equal(t, emptyCost, cost)
	tallies := 0
	for _, item := range w.ledgerItems() {
		if strings.HasPrefix(item.Key().Partition, "takings#") {
			tallies++
		}
	}
	assert.Greater(t, tallies, 1, "no item is written by every order")

	w.Clock.Advance(24 * time.Hour)
	tomorrow, _ := overview()
	assert.Equal(t, []any{int64(0), 0, today.Revenue}, []any{tomorrow.OrdersToday, tomorrow.OpenSales, tomorrow.Revenue})
	stacktest.AssertProblem(t, w.Admin().Get("/api/admin/overview?timeZone=Mars"), http.StatusUnprocessableEntity, "invalid", "timeZone")
}
