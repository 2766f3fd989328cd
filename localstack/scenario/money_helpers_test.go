package scenario

import (
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/aws/aws-lambda-go/events"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/functions/admin"
	"seckill/localstack"
	"seckill/localstack/fakestripe"
	"seckill/localstack/stacktest"
	"seckill/shared/platform/queue"
	"seckill/shared/seckill"
)

// The price and payment window of a sale that sets neither.
const (
	salePrice     = 9900
	paymentWindow = 30 * time.Minute
)

func adminOrder(id string) string { return "/api/admin/orders/" + id }

func pay(buyer stacktest.Client, id string, method seckill.Method) stacktest.Response {
	return buyer.Post("/api/orders/"+id+"/payments", fields{"method": method})
}

func countStatus(responses []stacktest.Response, status int) (count int) {
	for _, response := range responses {
		if response.Status == status {
			count++
		}
	}
	return count
}

// funded returns a buyer whose balance has been credited.
func (w *world) funded(name string, amount int64) stacktest.Client {
	w.t.Helper()
	w.Admin().Post("/api/admin/accounts/"+name+"/credits", fields{"amount": amount}).Expect(http.StatusCreated)
	return w.Buyer(name)
}

func balanceOf(buyer stacktest.Client) int64 {
	return stacktest.Read[seckill.Account](buyer.Get("/api/account")).Balance
}

// paidOrder buys one unit and pays from the balance.
func (w *world) paidOrder(buyer stacktest.Client, sale string) string {
	w.t.Helper()
	id := w.PlaceOrder(buyer, sale, nil)
	pay(buyer, id, seckill.MethodBalance).Expect(http.StatusCreated)
	return id
}

func (w *world) stored(id string) seckill.Order {
	w.t.Helper()
	return stacktest.Read[seckill.Order](w.Admin().Get(adminOrder(id)))
}

func (w *world) refund(id string, body any) stacktest.Response {
	return w.Admin().Post(adminOrder(id)+"/refund", body)
}

func (w *world) fulfil(id string) stacktest.Response {
	return w.Admin().Post(adminOrder(id)+"/fulfil", nil)
}

// sweep does the work that is due by the functions' clock, which the schedules do not follow.
func (w *world) sweep() { w.expire(queue.Sweep{Kind: queue.SweepDue}) }

// expire gives the function one hint, and waits until it has dealt with it.
func (w *world) expire(hint queue.Sweep) {
	event, err := json.Marshal(events.SQSEvent{Records: []events.SQSMessage{{MessageId: "sweep", Body: queue.Encode(hint)}}})
	if assert.NoError(w.t, err) {
		_, err = w.Invoke(w.t.Context(), "ExpireFunction", event)
		assert.NoError(w.t, err)
	}
}

// sweepUntil lets time pass, a step for each sweep, until the order is as wanted.
func (w *world) sweepUntil(id string, step time.Duration, what string, holds func(seckill.Order) bool) (order seckill.Order) {
	w.t.Helper()
	stacktest.Eventually(w.t, what, func() bool {
		if order = w.stored(id); holds(order) {
			return true
		}
		w.Clock.Advance(step)
		w.sweep()
		return false
	})
	return order
}

func (w *world) sweepUntilSettled(id string) seckill.Order {
	w.t.Helper()
	return w.sweepUntil(id, 20*time.Second, "the order awaits nothing", func(order seckill.Order) bool { return !order.AwaitsProvider() })
}

func (w *world) auditMoney() admin.MoneyAudit {
	w.t.Helper()
	return stacktest.Read[admin.MoneyAudit](w.Admin().Get("/api/admin/audit"))
}

// stripeWorld is a world whose Stripe is a loopback server. No notice arrives unless the test delivers it.
type stripeWorld struct {
	*world
	stripe *fakestripe.Stripe
}

func startWithStripe(t *testing.T, options ...stacktest.Option) stripeWorld {
	t.Helper()
	var started atomic.Pointer[world]
	// Stripe's clock follows the functions', or the sweep would look for its events at the wrong time.
	stripe := fakestripe.New(func() time.Time {
		if w := started.Load(); w != nil {
			return w.Clock.Now()
		}
		return time.Now()
	})
	server := httptest.NewServer(stripe)
	t.Cleanup(server.Close)
	point := func(o *localstack.Options) { maps.Copy(o.Parameters, fakestripe.Parameters(server.URL)) }
	started.Store(start(t, append([]stacktest.Option{point}, options...)...))
	return stripeWorld{world: started.Load(), stripe: stripe}
}

// checkout has a new buyer order a unit and open a session.
func (w stripeWorld) checkout(buyer, sale string) (order, session string) {
	w.t.Helper()
	order = w.PlaceOrder(w.Buyer(buyer), sale, nil)
	return order, pay(w.Buyer(buyer), order, seckill.MethodStripe).Expect(http.StatusCreated).Text("sessionId")
}

func (w stripeWorld) paidByCard(buyer, sale string) (order, session string) {
	w.t.Helper()
	order, session = w.checkout(buyer, sale)
	require.True(w.t, w.stripe.Pay(session, "Ann Payer"))
	w.deliverNotices()
	require.Equal(w.t, seckill.StatusPaid, w.stored(order).Status)
	return order, session
}

func (w stripeWorld) deliver(notice fakestripe.Notice) stacktest.Response {
	return w.Anonymous().With("Stripe-Signature", notice.Signature(time.Now())).Post("/api/stripe/notices", []byte(notice))
}

func (w stripeWorld) deliverNotices() {
	for _, notice := range w.stripe.TakeNotices() {
		response := w.deliver(notice)
		assert.Equal(w.t, http.StatusOK, response.Status, "%s", response.Body)
	}
}

func (w stripeWorld) awaitRefundsAtStripe(count int) []fakestripe.Refund {
	w.t.Helper()
	stacktest.Eventually(w.t, "Stripe has the refunds", func() bool { return len(w.stripe.Refunds()) >= count })
	return w.stripe.Refunds()
}
