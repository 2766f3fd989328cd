package scenario

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/fakestripe"
	"seckill/localstack/stacktest"
	"seckill/shared/platform"
	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

func TestInstancesShareOnePaceForStripe(t *testing.T) {
	// A clock that stands still keeps every call in one window, however busy the machine is.
	now := time.Now().Truncate(time.Second).Add(240 * time.Millisecond)
	w := startWithStripe(t, stacktest.Racing(), stacktest.Customize(func(function string, host *platform.Host) {
		if function == "OrdersFunction" {
			host.Now = func() time.Time { return now }
		}
	}))
	sale := w.CreateSale(fields{"stock": 12})
	var ids []string
	for i := range 12 {
		ids = append(ids, w.PlaceOrder(w.Buyer(buyerName(i)), sale, nil))
	}
	responses := together(len(ids), func(i int) stacktest.Response { return pay(w.Buyer(buyerName(i)), ids[i], seckill.MethodStripe) })
	calls, _ := w.stripe.Calls(fakestripe.CreateSession)
	assert.Equal(t, 5, calls)
	refused := slices.DeleteFunc(responses, func(response stacktest.Response) bool { return response.Status == http.StatusCreated })
	assert.Len(t, refused, 7)
	for _, response := range refused {
		stacktest.AssertProblem(t, response, http.StatusTooManyRequests, "rate_limited")
	}
}

// usePace takes calls from a budget in every window of the next minute, as other instances' work would.
func (w stripeWorld) usePace(budget string, callsPerWindow int, from time.Time) {
	const window = 250 * time.Millisecond
	client, table := dynamodb.NewFromConfig(w.AWS), w.Tables["LedgerTable"].Name
	for at := from.Truncate(window); at.Before(from.Add(time.Minute)); at = at.Add(window) {
		item := dynamo.NewItem(dynamo.Key{Partition: fmt.Sprint("calls#stripe-", budget, "#", at.UnixMilli()), Sort: "-"})
		item["callsMade"] = dynamo.Number(int64(callsPerWindow))
		_, err := client.PutItem(w.t.Context(), &dynamodb.PutItemInput{TableName: &table, Item: item})
		require.NoError(w.t, err)
	}
}

func TestWaitingForOurOwnPaceClosesNoOrderAndNoticesComeFirst(t *testing.T) {
	bulky(t)
	var log transcript
	w := startWithStripe(t, stacktest.Racing(), log.option())
	w.Pause("ExpireFunction")
	sale := w.CreateSale(nil)
	var ids [5]string
	for i := range ids {
		var session string
		ids[i], session = w.checkout(buyerName(i), sale)
		require.True(t, w.stripe.Pay(session, "Ann Payer"))
	}

	// A backlog has kept these waiting past their grace, and sweeps have used all of their share.
	w.Clock.Advance(paymentWindow + 2*seckill.ProviderGrace)
	w.usePace("expire", 5, w.Clock.Now())
	w.usePace("session", 2, w.Clock.Now())
	w.sweep()
	for _, id := range ids {
		assert.Equal(t, seckill.StatusPendingPayment, w.stored(id).Status)
	}
	assert.NotContains(t, log.String(), "ProviderFailures")

	w.deliverNotices()
	for _, id := range ids {
		assert.Equal(t, seckill.StatusPaid, w.stored(id).Status)
	}
	assert.Empty(t, w.stripe.Refunds())
}
