// Package scenario tests the whole system through its API, and the adapters on their stores.
// They share a package because each test binary that links the emulators takes seconds to build.
package scenario

import (
	"flag"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/platform"
	"seckill/shared/platform/httpapi"
	"seckill/shared/repair"
	"seckill/shared/seckill"
)

// patience only ends a test that would otherwise hang.
const patience = 45 * time.Second

type fields = stacktest.Fields

func TestMain(m *testing.M) {
	// These tests mostly wait, so more run at once than there are cores. -parallel still decides.
	if err := flag.Set("test.parallel", "12"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// world is one test's stack, with a hold on its functions' clock and connections.
type world struct {
	*stacktest.Stack
	t     *testing.T
	clock clock
	links links
}

// start makes the test parallel, so call it once for each test.
func start(t *testing.T, options ...stacktest.Option) *world {
	t.Helper()
	stacktest.Parallel(t)
	w := &world{t: t}
	control := stacktest.Customize(func(function string, host *platform.Host) {
		host.Now = w.clock.now
		w.links.attach(function, host)
	})
	w.Stack = stacktest.Start(t, append([]stacktest.Option{control}, options...)...)
	return w
}

// bulky marks a test of sheer volume. The runs that repeat the suite, under the race detector or on
// other stores, pass -short: they would take minutes over it and learn nothing more.
func bulky(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("bulky")
	}
}

// clock is the functions' clock. Redis and the schedules keep the real time.
type clock struct{ ahead, step atomic.Int64 }

func (c *clock) now() time.Time { return time.Now().Add(time.Duration(c.ahead.Add(c.step.Load()))) }

func (c *clock) advance(by time.Duration) { c.ahead.Add(int64(by)) }

// hurry moves the clock on at each reading, so that all long work runs out of time.
func (c *clock) hurry(step time.Duration) { c.step.Store(int64(step)) }

func fromNow(by time.Duration) string { return time.Now().Add(by).Format(time.RFC3339Nano) }

func buyerName(i int) string { return fmt.Sprint("buyer-", i) }

func adminSale(sale string) string { return "/api/admin/sales/" + sale }

// eventually polls on the test's goroutine, so the condition may end the test.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(25 * time.Millisecond) {
		require.True(t, time.Now().Before(deadline), "still waiting until %s", what)
	}
}

// together makes the calls at once, and returns their results in order.
func together[T any](count int, call func(i int) T) []T {
	results := make([]T, count)
	var calls sync.WaitGroup
	for i := range count {
		calls.Go(func() { results[i] = call(i) })
	}
	calls.Wait()
	return results
}

// read decodes a 200.
func read[T any](response stacktest.Response) (value T) {
	response.Expect(http.StatusOK).Decode(&value)
	return value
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

// assertProblem checks a refusal, and that its detail names each of the causes.
func assertProblem(t *testing.T, response stacktest.Response, status int, code string, causes ...string) {
	t.Helper()
	assert.Equal(t, status, response.Status, "%s", response.Body)
	assert.Equal(t, code, response.Code(), "%s", response.Body)
	assert.Equal(t, httpapi.ProblemType, response.Header.Get("Content-Type"))
	cacheControl := "no-store"
	if isPublicRead(response.Request) && status != http.StatusTooManyRequests {
		cacheControl = "public, max-age=1"
	}
	assert.Equal(t, cacheControl, response.Header.Get("Cache-Control"))
	if status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable {
		assert.Regexp(t, `^[1-9]\d*$`, response.Header.Get("Retry-After"))
	}
	for _, cause := range causes {
		assert.Contains(t, response.Text("detail"), cause)
	}
}

// acceptedIDs returns the distinct ids of the answers that are 202.
func acceptedIDs(responses []stacktest.Response) (ids []string) {
	seen := map[string]bool{}
	for _, response := range responses {
		if id := response.Text("id"); response.Status == http.StatusAccepted && !seen[id] {
			seen[id], ids = true, append(ids, id)
		}
	}
	return ids
}

func idsOf(orders []seckill.Order) (ids []string) {
	for _, order := range orders {
		ids = append(ids, string(order.ID))
	}
	return ids
}

// accept buys, and returns the order's id without waiting for the ledger.
func (w *world) accept(buyer stacktest.Client, sale string, body any) string {
	w.t.Helper()
	return buyer.Buy(sale, body).Expect(http.StatusAccepted).Text("id")
}

// order buys, and returns the id once the order awaits payment.
func (w *world) order(buyer stacktest.Client, sale string, body any) string {
	w.t.Helper()
	id := w.accept(buyer, sale, body)
	w.awaitStatus(buyer, id, seckill.StatusPendingPayment)
	return id
}

// orderOnceOnSale tries until a unit is on sale, and returns the id once the order awaits payment.
func (w *world) orderOnceOnSale(buyer stacktest.Client, sale string) (id string) {
	w.t.Helper()
	eventually(w.t, "a unit is on sale", func() bool {
		id = buyer.Buy(sale, nil).Text("id")
		return id != ""
	})
	w.awaitStatus(buyer, id, seckill.StatusPendingPayment)
	return id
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

func (w *world) awaitPhase(sale string, phase seckill.Phase) {
	w.t.Helper()
	eventually(w.t, "the sale is "+string(phase), func() bool {
		return w.Anonymous().Get("/api/sales/"+sale).Text("phase") == string(phase)
	})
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

func (w *world) ordersOf(sale string) []seckill.Order {
	w.t.Helper()
	return listAll[seckill.Order](w.Admin(), "/api/admin/orders?limit=200&sale="+sale)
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
