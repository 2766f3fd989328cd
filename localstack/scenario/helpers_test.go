// Package scenario tests the whole system through its API, and the adapters on their stores.
// They share a package because each test binary that links the emulators takes seconds to build.
package scenario

import (
	"flag"
	"fmt"
	"net/http"
	"os"
	"sync"
	"testing"

	"seckill/localstack/stacktest"
	"seckill/shared/seckill"
)

type fields = stacktest.Fields

func TestMain(m *testing.M) {
	// These tests mostly wait, so more run at once than there are cores. -parallel still decides.
	if err := flag.Set("test.parallel", "12"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// world adds this package's own steps to those that all tests share.
type world struct {
	*stacktest.World
	t *testing.T
}

func start(t *testing.T, options ...stacktest.Option) *world {
	t.Helper()
	return &world{World: stacktest.StartWorld(t, options...), t: t}
}

// bulky marks a test of sheer volume. The runs that repeat the suite, under the race detector or on
// other stores, pass -short: they would take minutes over it and learn nothing more.
func bulky(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("bulky")
	}
}

func buyerName(i int) string { return fmt.Sprint("buyer-", i) }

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

func (w *world) awaitPhase(sale string, phase seckill.Phase) {
	w.t.Helper()
	stacktest.Eventually(w.t, "the sale is "+string(phase), func() bool {
		return w.Anonymous().Get("/api/sales/"+sale).Text("phase") == string(phase)
	})
}
