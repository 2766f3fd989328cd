package repair_test

import (
	"context"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	smithyhttp "github.com/aws/smithy-go/transport/http"
	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/gate"
	"seckill/shared/ledger"
	"seckill/shared/notify/webhooks"
	"seckill/shared/platform"
	"seckill/shared/platform/httpapi"
	"seckill/shared/repair"
	"seckill/shared/seckill"
)

const (
	// patience only ends a test that would otherwise hang.
	patience = 45 * time.Second
	// pastGrace is longer than a change may be on its way to the gate without counting as lost.
	pastGrace = 30 * time.Second
)

type fields = stacktest.Fields

// world is one test's stack. The tests use whole stacks, so that what they damage and repair is
// state that the real functions wrote.
type world struct {
	*stacktest.Stack
	t     *testing.T
	clock clock
	// withoutSQS has the functions whose calls to SQS are refused.
	withoutSQS sync.Map
	// redisDown fails all the functions' commands.
	redisDown atomic.Bool
}

// start makes the test parallel, so call it once for each test.
func start(t *testing.T, options ...stacktest.Option) *world {
	t.Helper()
	stacktest.Parallel(t)
	w := &world{t: t}
	w.Stack = stacktest.Start(t, append(options, stacktest.Customize(w.attach))...)
	return w
}

func (w *world) attach(function string, host *platform.Host) {
	host.Now = w.clock.now
	opened := host.Opened
	host.Opened = func(pool io.Closer) {
		if client, ok := pool.(redis.UniversalClient); ok {
			client.AddHook(redisSwitch{down: &w.redisDown})
		}
		opened(pool)
	}
	next := host.AWS.HTTPClient
	host.AWS.HTTPClient = smithyhttp.ClientDoFunc(func(request *http.Request) (*http.Response, error) {
		if _, cut := w.withoutSQS.Load(function); cut && strings.HasPrefix(request.Header.Get("X-Amz-Target"), "AmazonSQS") {
			// A temporary fault that the SDK does not spend seconds retrying.
			return &http.Response{StatusCode: http.StatusTooManyRequests, Header: http.Header{}, Body: http.NoBody}, nil
		}
		return next.Do(request)
	})
}

// cutSQS loses what a function sends, until restore is called.
func (w *world) cutSQS(function string) (restore func()) {
	w.withoutSQS.Store(function, true)
	return func() { w.withoutSQS.Delete(function) }
}

// redisSwitch fails a client's commands while down is set.
type redisSwitch struct{ down *atomic.Bool }

func (redisSwitch) DialHook(next redis.DialHook) redis.DialHook { return next }

func (s redisSwitch) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, command redis.Cmder) error {
		if s.down.Load() {
			return io.ErrUnexpectedEOF
		}
		return next(ctx, command)
	}
}

func (s redisSwitch) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, commands []redis.Cmder) error {
		if s.down.Load() {
			return io.ErrUnexpectedEOF
		}
		return next(ctx, commands)
	}
}

// clock is the functions' clock. Redis and the schedules keep the real time.
type clock struct{ ahead, step atomic.Int64 }

func (c *clock) now() time.Time { return time.Now().Add(time.Duration(c.ahead.Add(c.step.Load()))) }

func (c *clock) advance(by time.Duration) { c.ahead.Add(int64(by)) }

// hurry moves the clock on at each reading, so that all long work runs out of time.
func (c *clock) hurry(step time.Duration) { c.step.Store(int64(step)) }

func fromNow(by time.Duration) string { return time.Now().Add(by).Format(time.RFC3339Nano) }

func adminSale(sale string) string { return "/api/admin/sales/" + sale }

// eventually polls on the test's goroutine, so the condition may end the test.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(25 * time.Millisecond) {
		require.True(t, time.Now().Before(deadline), "still waiting until %s", what)
	}
}

// read decodes a 200.
func read[T any](response stacktest.Response) (value T) {
	response.Expect(http.StatusOK).Decode(&value)
	return value
}

// accept buys, and returns the order's id without waiting for the ledger.
func (w *world) accept(buyer stacktest.Client, sale string) string {
	w.t.Helper()
	return buyer.Buy(sale, nil).Expect(http.StatusAccepted).Text("id")
}

// order buys, and returns the id once the order awaits payment.
func (w *world) order(buyer stacktest.Client, sale string) string {
	w.t.Helper()
	id := w.accept(buyer, sale)
	w.awaitStatus(buyer, id, seckill.StatusPendingPayment)
	return id
}

// orderOnceOnSale tries until a unit is on sale, and waits until the order awaits payment.
func (w *world) orderOnceOnSale(buyer stacktest.Client, sale string) {
	w.t.Helper()
	var id string
	eventually(w.t, "a unit is on sale", func() bool {
		id = buyer.Buy(sale, nil).Text("id")
		return id != ""
	})
	w.awaitStatus(buyer, id, seckill.StatusPendingPayment)
}

func (w *world) awaitStatus(buyer stacktest.Client, id string, status seckill.Status) (order seckill.Order) {
	w.t.Helper()
	eventually(w.t, "the order is "+string(status), func() bool {
		order = read[seckill.Order](buyer.Get("/api/orders/" + id))
		return order.Status == status || order.Status == seckill.StatusRejected
	})
	require.Equal(w.t, status, order.Status, order.Reason)
	return order
}

func (w *world) cancel(buyer stacktest.Client, id string) {
	w.t.Helper()
	buyer.Post("/api/orders/"+id+"/cancel", nil).Expect(http.StatusOK)
}

func (w *world) edit(sale string, patch fields) {
	w.t.Helper()
	w.Admin().Patch(adminSale(sale), patch).Expect(http.StatusOK)
}

func (w *world) restock(sale string, delta int) stacktest.Response {
	return w.Admin().Post(adminSale(sale)+"/stock", fields{"delta": delta})
}

func (w *world) audit(sale string) repair.Audit {
	w.t.Helper()
	return read[repair.Audit](w.Admin().Get(adminSale(sale) + "/audit"))
}

func (w *world) reconcile() seckill.Report {
	w.t.Helper()
	report := read[seckill.Report](w.Admin().Post("/api/admin/reconcile", nil))
	require.Empty(w.t, report.Failures)
	return report
}

// settle waits until nothing is on its way between gate and ledger, and requires a clean audit.
func (w *world) settle(sale string) (audit repair.Audit) {
	w.t.Helper()
	eventually(w.t, "gate and ledger agree", func() bool {
		audit = w.audit(sale)
		return audit.Queued == 0 && audit.GateAvailable == audit.Available && audit.Available+audit.Held+audit.Sold == audit.Stock
	})
	if !audit.OK {
		// It may have read the holds before a repair, and the totals after it.
		audit = w.audit(sale)
	}
	require.Empty(w.t, audit.Problems)
	require.True(w.t, audit.OK)
	return audit
}

// listAll follows a list's cursors to the end.
func listAll[T any](client stacktest.Client, path string) (items []T) {
	separator := "?"
	if strings.Contains(path, "?") {
		separator = "&"
	}
	for next := path; ; {
		page := read[seckill.Page[T]](client.Get(next))
		if items = append(items, page.Items...); page.NextCursor == "" {
			return items
		}
		next = path + separator + "cursor=" + url.QueryEscape(page.NextCursor)
	}
}

// redis returns the test's own client, which no cut link affects.
func (w *world) redis() *redis.Client {
	options, err := redis.ParseURL(w.Options.RedisURL)
	require.NoError(w.t, err)
	options.ReadTimeout = patience
	client := redis.NewClient(options)
	w.t.Cleanup(func() { _ = client.Close() })
	return client
}

// gateKey names the hash that has the state of the sale's group.
func (w *world) gateKey(sale string) string {
	return w.Options.Name + ":{" + seckill.SaleID(sale).GroupTag() + "}:state"
}

// flushGate is FLUSHALL for this stack's keys alone.
func (w *world) flushGate() {
	client := w.redis()
	keys, err := client.Keys(w.t.Context(), w.Options.Name+":*").Result()
	require.NoError(w.t, err)
	require.NoError(w.t, client.Del(w.t.Context(), keys...).Err())
}

// snapshotGate returns a function that rolls the sale's group back to its present state.
func (w *world) snapshotGate(sale string) (rollBack func()) {
	client, ctx, key := w.redis(), w.t.Context(), w.gateKey(sale)
	state, err := client.HGetAll(ctx, key).Result()
	require.NoError(w.t, err)
	return func() {
		_, err := client.TxPipelined(ctx, func(pipe redis.Pipeliner) error {
			pipe.Del(ctx, key)
			return pipe.HSet(ctx, key, state).Err()
		})
		require.NoError(w.t, err)
	}
}

// addPhantomHold gives the gate a confirmed hold that the ledger never had.
func (w *world) addPhantomHold(sale string) {
	order := seckill.Order{ID: seckill.NewOrderID(seckill.SaleID(sale), "ghost", "k"), Buyer: "ghost", Quantity: 1, Status: seckill.StatusPendingPayment}
	_, err := w.gate().Apply(w.t.Context(), seckill.SaleID(sale), seckill.HoldsOf(order))
	require.NoError(w.t, err)
}

func (w *world) gate() *gate.Gate {
	return gate.New(w.Host("AdminFunction"))
}

// cancelUnheard cancels an order, and loses the message that would tell the gate.
func (w *world) cancelUnheard(buyer, id string) {
	w.t.Helper()
	defer w.cutSQS("OrdersFunction")()
	w.cancel(w.Buyer(buyer), id)
}

func (w *world) ledger() *ledger.Ledger {
	host := w.Host("AdminFunction")
	return ledger.New(host, webhooks.NewStore(host))
}

// assertProblem checks a refusal to buy.
func assertProblem(t *testing.T, response stacktest.Response, status int, code string) {
	t.Helper()
	assert.Equal(t, status, response.Status, "%s", response.Body)
	assert.Equal(t, code, response.Code(), "%s", response.Body)
	assert.Equal(t, httpapi.ProblemType, response.Header.Get("Content-Type"))
	assert.Equal(t, "no-store", response.Header.Get("Cache-Control"))
	if status == http.StatusServiceUnavailable {
		assert.Regexp(t, `^[1-9]\d*$`, response.Header.Get("Retry-After"))
	}
}

// requireOrders requires that the sale has just these orders, all live.
func (w *world) requireOrders(sale string, ids []string) {
	w.t.Helper()
	w.settle(sale)
	var found []string
	for _, order := range listAll[seckill.Order](w.Admin(), "/api/admin/orders?sale="+sale) {
		require.True(w.t, order.Live(), "%+v", order)
		found = append(found, string(order.ID))
	}
	require.ElementsMatch(w.t, ids, found)
}
