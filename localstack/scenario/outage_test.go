package scenario

import (
	"net/http"
	"sync"
	"testing"
	"time"

	"seckill/shared/ledger/ledgertest"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/platform"
	"seckill/shared/platform/queue"
	"seckill/shared/seckill"
)

func TestWithoutRedisBuyingIsRefusedAndTheRestGoesOn(t *testing.T) {
	for name, outage := range map[string]int32{"down": redisDown, "hanging": redisHanging} {
		t.Run(name, func(t *testing.T) {
			w := start(t, stacktest.Parameter("RedisTimeout", "1s"), stacktest.RedeliverAfter(time.Second))
			sale := w.CreateSale(fields{"stock": 1})
			ann, bob := w.Buyer("ann").WithKey("k"), w.Buyer("bob").WithKey("k")
			id := w.orderOnceOnSale(ann, sale)
			w.settle(sale)
			w.links.redis.Store(outage)

			calls := w.links.redisCallsOf("BuyFunction")
			eventually(t, "a buyer is answered without a call to Redis", func() bool {
				before := calls.Load()
				assertProblem(t, bob.Buy(sale, nil), http.StatusServiceUnavailable, "unavailable")
				return calls.Load() == before
			})
			assertProblem(t, bob.Get("/api/health"), http.StatusServiceUnavailable, "unavailable")
			assert.Equal(t, "reserved", bob.Get("/api/sales/"+sale).Text("phase"))
			assert.Equal(t, []string{sale}, w.saleIDs(bob, "/api/sales"))
			assert.Equal(t, []string{id}, idsOf(listAll[seckill.Order](ann, "/api/orders")))
			w.cancel(ann, id)
			w.awaitPhase(sale, seckill.PhaseOpen)

			w.links.redis.Store(redisUp)
			w.orderOnceOnSale(bob, sale)
			assert.Equal(t, id, w.accept(ann, sale, nil))
			eventually(t, "the system is healthy", func() bool { return bob.Get("/api/health").Status == http.StatusOK })
			w.settle(sale)
		})
	}
}

func TestReadsThatFallBackToTheLedgerAreLimited(t *testing.T) {
	began := sync.OnceValue(time.Now)
	var still clock
	w := start(t, stacktest.Racing(), stacktest.Customize(func(function string, host *platform.Host) {
		if function == "ShopFunction" {
			host.Now = func() time.Time { return began().Add(time.Duration(still.ahead.Load())) }
		}
	}))
	sale := w.CreateSale(nil)
	w.links.redis.Store(redisDown)
	// Each id is new, so no answer can come from the instance's memory.
	readAnother := func(i int) stacktest.Response {
		return w.Anonymous().Get("/api/sales/" + string(seckill.NewSaleID("", buyerName(i))))
	}
	for i := range 200 {
		readAnother(i).Expect(http.StatusNotFound)
	}
	assertProblem(t, w.Anonymous().Get("/api/sales/"+sale), http.StatusServiceUnavailable, "unavailable", "too many reads")
	for _, path := range []string{"/api/products", "/api/products/any"} {
		assertProblem(t, w.Anonymous().Get(path), http.StatusServiceUnavailable, "unavailable", "too many reads")
	}
	still.advance(time.Second)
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
	ids := []string{w.accept(w.Buyer("first"), sale, nil)}
	for name, bodies := range poison {
		for _, body := range bodies {
			_, err := client.SendMessage(t.Context(), &sqs.SendMessageInput{QueueUrl: aws.String(w.Queues[name+"Queue"].URL), MessageBody: &body})
			require.NoError(t, err)
		}
	}
	ids = append(ids, w.accept(w.Buyer("last"), sale, nil))
	w.Resume("PlaceFunction")
	w.requireOrders(sale, ids)

	for name, bodies := range poison {
		var dead []string
		eventually(t, "the poison is in "+name+"DeadLetters", func() bool {
			dead = append(dead, receiveBodies(t, w.Deployment, name+"DeadLetters")...)
			return len(dead) >= len(bodies)
		})
		assert.ElementsMatch(t, bodies, dead)
	}
	w.requireOrders(sale, ids)
}
