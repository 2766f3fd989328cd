//go:build browser

package browser

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// heldPolls lets a test run a sale page's poll by hand. poll(change) fires the page's timer, passes
// the sale's reply through change, and returns how long the page means to wait next.
const heldPolls = `{
	const [realTimeout, realFetch] = [setTimeout, fetch];
	const LONGEST_CLOCK_TICK_MS = 1100;
	let change = (sale) => Response.json(sale);
	let waiting = () => {};
	window.saleReads = 0;
	window.setTimeout = (run, ms) => {
		if (!(ms > LONGEST_CLOCK_TICK_MS)) return realTimeout(run, ms);
		window.firePoll = run;
		waiting(ms);
	};
	window.fetch = async (address, options) => {
		if (!address.includes("/api/sales/")) return realFetch(address, options);
		window.saleReads++;
		return change(await (await realFetch(address, options)).json());
	};
	window.poll = (next, fire = window.firePoll) => new Promise((resolve) => {
		[change, waiting] = [next, resolve];
		fire();
	});
}`

func openWithHeldPolls(s *store, sale string, device Device) *Page {
	page := Open(s.t, s.site, device)
	page.BeforeLoad(heldPolls)
	page.Go("/#/sales/" + sale)
	page.Until("window.firePoll")
	return page
}

func TestStoreWaitingPageMakesNoUncachedCall(t *testing.T) {
	s := startStore(t)
	sale := s.CreateSale(fields{"label": "M", "group": "runner", "startsAt": fromNow(15 * time.Second)})
	page := s.open("kim", "/sales/"+sale, Device{})
	page.WaitText("10 of 10 left")

	files := map[string]bool{}
	var uncached []string
	for _, request := range page.Requests(http.MethodGet, "") {
		if request.URL.Scheme != "http" {
			continue
		}
		reply := s.Anonymous().Get(request.URL.RequestURI())
		if request.Header.Get("Authorization") != "" || !strings.HasPrefix(reply.Header.Get("Cache-Control"), "public") {
			uncached = append(uncached, request.URL.Path)
		}
		if !strings.HasPrefix(request.URL.Path, "/api/") {
			files[request.URL.Path] = true
		}
	}
	assert.Empty(t, uncached)
	assert.Empty(t, page.Requests(http.MethodPost, ""))
	assert.LessOrEqual(t, len(files), 4, files)
}

func TestStoreFollowsTheServersPaceBacksOffAndRests(t *testing.T) {
	s := startStore(t)
	page := openWithHeldPolls(s, s.CreateSale(nil), Device{})
	paced := func(seconds int) float64 {
		return Eval[float64](page, fmt.Sprintf("poll((sale) => Response.json({ ...sale, pollSeconds: %d }))", seconds))
	}
	failed := func(options string) float64 {
		return Eval[float64](page, `poll(() => new Response("", `+options+`))`)
	}

	first, second := paced(2), paced(2)
	assert.InDelta(t, 2000, first, 500)
	assert.NotEqual(t, first, second, "jitter")
	assert.Greater(t, failed(`{ status: 429, headers: { "Retry-After": "30" } }`), 30_000.0)
	once := failed("{ status: 503 }")
	assert.Greater(t, failed("{ status: 503 }"), once, "each failure waits longer")
	assert.InDelta(t, 20_000, paced(20), 5000, "an open page follows a change")
	assert.InDelta(t, 20_000, failed("{ status: 503 }"), 5000, "a failure does not quicken the pace")

	reads := Eval[int](page, "saleReads")
	require.Equal(t, reads, Eval[int](page, `(Object.defineProperty(document, "hidden", { value: true, configurable: true }), firePoll(), saleReads)`))
	Eval[float64](page, `poll((sale) => Response.json(sale), () => (delete document.hidden, document.dispatchEvent(new Event("visibilitychange"))))`)
	assert.Equal(t, reads+1, Eval[int](page, "saleReads"), "a tab that is shown again reads at once")
}

func TestStoreClockTakesTheFreshestCachedReply(t *testing.T) {
	s := startStore(t)
	startsAt := time.Now().Add(50 * time.Minute)
	page := openWithHeldPolls(s, s.CreateSale(fields{"startsAt": startsAt.Format(time.RFC3339)}), Device{ClockError: 72 * time.Hour})
	// The gaps are minutes, so that a slow machine cannot blur them.
	madeBeforeStart := func(gap time.Duration, name string) {
		Eval[float64](page, script("poll((sale) => Response.json({ ...sale, asOf: %s, name: %s }))", startsAt.Add(-gap).Format(time.RFC3339), name))
		page.Wait("heading", name)
	}
	madeBeforeStart(20*time.Minute, "Fresh")
	assert.Regexp(t, `00 hours (1\d|20) min`, page.Text())
	madeBeforeStart(40*time.Minute, "Long in a cache")
	assert.Regexp(t, `00 hours (1\d|20) min`, page.Text(), "an older reply does not put the clock back")
}
