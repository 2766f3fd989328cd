//go:build !race

package simulation

import (
	"cmp"
	"flag"
	"net/http"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/cmd/seckill/capacity"
	"seckill/localstack/faults"
	"seckill/shared/seckill"
)

var rushSize = flag.Int("buyers", 6000, "how many try to buy in TestAColdRushLandsEveryWinner")

const (
	// 100,000 buyers come within ten seconds, and a smaller crowd comes at the same pace.
	buyersPerSecond = 10_000
	rushStock       = 1000
	// storefrontTries is how often the storefront sends an attempt before it asks for another click.
	storefrontTries = 8
)

// defaultQuotas is an account in a main Region that has asked for nothing. AWS does not publish the
// rate of sign-ins, so that and the times are assumptions.
var defaultQuotas = faults.Profile{
	Latency: faults.Span{Min: 2 * ms, Max: 20 * ms}, StartTime: faults.Span{Min: 200 * ms, Max: 500 * ms},
	Concurrency: 1000, RouteThrottles: true, PollerRamp: true, SignInsPerSecond: 200, PartitionLimits: true, TableWrites: 4000,
}

// rushResult has times from the first request, but for the waits, which are from a 202 to its order.
type rushResult struct {
	soldOut, landed, answered time.Duration
	medianWait, longestWait   time.Duration
	requests, gaveUp          int
	injected                  map[string]int
}

// The time is simulated, so the figures are the same on any machine.
func TestAColdRushLandsEveryWinner(t *testing.T) {
	sale := capacity.Sale{Buyers: 100_000, Stock: rushStock, Rush: 10 * time.Second, Poll: 2 * time.Second}
	preparation := sale.Prepare(capacity.Defaults)
	parameters := map[string]string{"ReserveConcurrency": "true"}
	for _, setting := range preparation.Settings() {
		parameters[setting.Parameter] = strconv.Itoa(int(setting.Value))
	}

	untouched := coldRush(t, "as deployed", nil, 0)
	reserved := coldRush(t, "with ReserveConcurrency", map[string]string{"ReserveConcurrency": "true"}, 0)
	prepared := coldRush(t, "after seckill prepare", parameters, int(preparation.WarmWrites))

	for _, fault := range []string{"cold start", "throttled BuyFunction", "throttled sign-in", "throttled PlaceFunction"} {
		assert.Positive(t, untouched.injected[fault], fault)
	}
	assert.Zero(t, reserved.injected["throttled PlaceFunction"]+prepared.injected["throttled PlaceFunction"])
	assert.Less(t, prepared.injected["cold start"], reserved.injected["cold start"])
	assert.Less(t, prepared.landed, untouched.landed)
}

// coldRush sends the crowd to a stack on which no instance of buy or place has run yet.
func coldRush(t *testing.T, name string, parameters map[string]string, warmWrites int) rushResult {
	t.Helper()
	r := newRunWith(t, 1, parameters)
	var result rushResult
	var start time.Time
	wonAt := map[seckill.OrderID]time.Time{}
	r.Run(func(a *faults.Actor) {
		admin := r.admin(a)
		r.createProduct(admin)
		sale := r.createSale(admin, fields{"stock": rushStock})
		a.Sleep(time.Minute)
		r.Profile = defaultQuotas
		r.Profile.TableWrites = cmp.Or(warmWrites, defaultQuotas.TableWrites)
		start = time.Now()
		waiting := *rushSize
		for range *rushSize {
			r.Go("buyer", func(a *faults.Actor) {
				buyer := r.newcomer(a)
				at := buyer.newAttempt(sale, 1)
				tries, answered := buyer.buyAsTheStorefront(at)
				if !answered {
					result.gaveUp++
				}
				if at.told != "" {
					wonAt[at.told], result.soldOut = time.Now(), time.Since(start)
				}
				result.requests, result.answered = result.requests+tries, time.Since(start)
				waiting--
			})
			a.Sleep(time.Second / buyersPerSecond)
		}
		for waiting > 0 {
			a.Sleep(time.Second)
		}
		r.settle(a, 0)
		r.judgeOutcomes()
	})

	outcome := r.result()
	require.Empty(t, outcome.Violations, name)
	require.Equal(t, map[string]int{"pending_payment": rushStock}, outcome.Outcomes, name)
	require.Len(t, wonAt, rushStock, name)
	var waits []time.Duration
	for _, order := range r.books.placed {
		waits = append(waits, order.placedAt.Sub(wonAt[order.ID]))
		result.landed = order.placedAt.Sub(start)
	}
	slices.Sort(waits)
	result.medianWait, result.longestWait, result.injected = waits[len(waits)/2], waits[len(waits)-1], outcome.Injected
	t.Logf("%s: sold out at %.1f s, last order at %.1f s; a winner waited %.1f s (median), at most %.1f s; "+
		"last answer at %.1f s, after %d requests; %d gave up; %v",
		name, result.soldOut.Seconds(), result.landed.Seconds(), result.medianWait.Seconds(), result.longestWait.Seconds(),
		result.answered.Seconds(), result.requests, result.gaveUp, result.injected)
	return result
}

// buyAsTheStorefront retries a 429 or a 5xx after its Retry-After of a second and a growing, jittered wait.
func (c *client) buyAsTheStorefront(at *attempt) (tries int, answered bool) {
	for tries = 1; ; tries++ {
		told := c.buy(at)
		answered = !told.failed() && told.status != http.StatusTooManyRequests
		if answered || tries == storefrontTries {
			return tries, answered
		}
		backoff := min(15*time.Second, 250*ms<<tries)
		c.Sleep(time.Second + c.run.Draw(faults.Span{Min: backoff * 3 / 4, Max: backoff * 5 / 4}))
	}
}
