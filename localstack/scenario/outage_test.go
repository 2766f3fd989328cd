package scenario

import (
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/ledger/ledgertest"
	"seckill/shared/platform"
	"seckill/shared/platform/queue"
	"seckill/shared/seckill"
)

func TestWithoutRedisBuyingIsRefusedAndTheRestGoesOn(t *testing.T) {
	for name, outage := range map[string]int32{"down": stacktest.RedisDown, "hanging": stacktest.RedisHanging} {
		t.Run(name, func(t *testing.T) {
			w := start(t, stacktest.Parameter("RedisTimeout", "1s"), stacktest.RedeliverAfter(time.Second))
			sale := w.CreateSale(fields{"stock": 1})
			ann, bob := w.Buyer("ann").WithKey("k"), w.Buyer("bob").WithKey("k")
			id := w.PlaceOrderOnceOnSale(ann, sale)
			w.Settle(sale)
			w.Links.Redis.Store(outage)

			calls := w.Links.RedisCallsOf("BuyFunction")
			stacktest.Eventually(t, "a buyer is answered without a call to Redis", func() bool {
				before := calls.Load()
				stacktest.AssertProblem(t, bob.Buy(sale, nil), http.StatusServiceUnavailable, "unavailable")
				return calls.Load() == before
			})
			stacktest.AssertProblem(t, bob.Get("/api/health"), http.StatusServiceUnavailable, "unavailable")
			assert.Equal(t, "reserved", bob.Get("/api/sales/"+sale).Text("phase"))
			assert.Equal(t, []string{sale}, w.saleIDs(bob, "/api/sales"))
			assert.Equal(t, []string{id}, idsOf(stacktest.ListAll[seckill.Order](ann, "/api/orders")))
			w.CancelOrder(ann, id)
			w.awaitPhase(sale, seckill.PhaseOpen)

			w.Links.Redis.Store(stacktest.RedisUp)
			w.PlaceOrderOnceOnSale(bob, sale)
			assert.Equal(t, id, w.Win(ann, sale, nil))
			stacktest.Eventually(t, "the system is healthy", func() bool { return bob.Get("/api/health").Status == http.StatusOK })
			w.Settle(sale)
		})
	}
}

func TestReadsThatFallBackToTheLedgerAreLimited(t *testing.T) {
	began := sync.OnceValue(time.Now)
	var still stacktest.Clock
	w := start(t, stacktest.Racing(), stacktest.Customize(func(function string, host *platform.Host) {
		if function == "ShopFunction" {
			host.Now = func() time.Time { return began().Add(time.Duration(still.Ahead.Load())) }
		}
	}))
	sale := w.CreateSale(nil)
	w.Links.Redis.Store(stacktest.RedisDown)
	// Each id is new, so no answer can come from the instance's memory.
	readAnother := func(i int) stacktest.Response {
		return w.Anonymous().Get("/api/sales/" + string(seckill.NewSaleID("", buyerName(i))))
	}
	for i := range 200 {
		readAnother(i).Expect(http.StatusNotFound)
	}
	stacktest.AssertProblem(t, w.Anonymous().Get("/api/sales/"+sale), http.StatusServiceUnavailable, "unavailable", "too many reads")
	for _, path := range []string{"/api/products", "/api/products/any"} {
		stacktest.AssertProblem(t, w.Anonymous().Get(path), http.StatusServiceUnavailable, "unavailable", "too many reads")
	}
	still.Advance(time.Second)
	assert.Equal(t, "open", w.Anonymous().Get("/api/sales/"+sale).Text("phase"))
}

func TestPoisonMessagesReachTheDeadLetterQueueWhileTheirBatchLands(t *testing.T) {
	w := start(t, stacktest.RedeliverAfter(time.Second))
	sale := w.CreateSale(nil)
	client := sqs.NewFromConfig(w.AWS)
	stolen := ledgertest.Attempt(seckill.SaleID(sale), "ann", "k", 1)
	stolen.Buyer = "bob"
	poison := map[string][]string{
		"Order": {
			"not JSON", `{"schemaVersion":2,"message":{}}`, queue.Encode(stolen),
			queue.Encode(ledgertest.Attempt(seckill.SaleID(sale), "cy", "k", -5)),
			queue.Encode(ledgertest.Attempt(seckill.NewSaleID("", "no such sale"), "dee", "k", 1)),
		},
		"Gate":  {`{"schemaVersion":1,"message":{"saleId":"x"}}`},
		"Timer": {"[]"},
	}
	w.Pause("PlaceFunction")
	ids := []string{w.Win(w.Buyer("first"), sale, nil)}
	for name, bodies := range poison {
		for _, body := range bodies {
			_, err := client.SendMessage(t.Context(), &sqs.SendMessageInput{QueueUrl: aws.String(w.Queues[name+"Queue"].URL), MessageBody: &body})
			require.NoError(t, err)
		}
	}
	ids = append(ids, w.Win(w.Buyer("last"), sale, nil))
	w.Resume("PlaceFunction")
	w.RequireOrders(sale, ids)

	for name, bodies := range poison {
		var dead []string
		stacktest.Eventually(t, "the poison is in "+name+"DeadLetters", func() bool {
			dead = append(dead, receiveBodies(t, w.Deployment, name+"DeadLetters")...)
			return len(dead) >= len(bodies)
		})
		assert.ElementsMatch(t, bodies, dead)
	}
	w.RequireOrders(sale, ids)
}
