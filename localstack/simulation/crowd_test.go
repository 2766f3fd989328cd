//go:build !race

package simulation

import (
	"cmp"
	"flag"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	smithyhttp "github.com/aws/smithy-go/transport/http"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/faults"
	"seckill/shared/platform"
	"seckill/shared/seckill"
)

var crowdSize = flag.Int("entrants", 1600, "how many join the line in TestACrowdJoinsAndPolls")

const (
	joinsPerSecond = 4000
	// Each sends its share of the requests, one after another. They are enough to keep the pace.
	senders  = 400
	pollTime = 4 * time.Second
)

type member struct {
	name, pass string
	ticket     seckill.Ticket
}

// The fault layer throttles each partition and index key at DynamoDB's rate. One key that all joins
// wrote would take an eighth of this pace.
func TestACrowdJoinsAndPolls(t *testing.T) {
	r := newRun(t, 1)
	r.healthy = true
	r.Profile = faults.Profile{Latency: faults.Span{Min: 5 * ms, Max: 10 * ms}, PartitionLimits: true}
	calls := countDynamoCalls(r)
	crowd := make([]member, *crowdSize)
	var joining time.Duration
	var few, many int64
	manyPollers := min(len(crowd), 20_000)
	fewPollers := manyPollers / 20
	r.Run(func(a *faults.Actor) {
		admin := r.admin(a)
		r.createProduct(admin)
		start, pace := time.Now(), time.Second/joinsPerSecond
		// The last tenth come late.
		closeAt := start.Add(time.Duration(len(crowd)) * pace * 9 / 10)
		path := "/api/sales/" + string(r.createSale(admin, fields{"stock": 10, "admission": "queue", "entriesCloseAt": closeAt}).id)
		start = time.Now()
		atPace(a, len(crowd), pace, func(a *faults.Actor, i int) {
			c := r.buyer(a, "entrant"+strconv.Itoa(i))
			pass := decode[struct{ Pass, Ticket string }](c.send(http.MethodPost, path+"/passes", "", fields{}).body)
			crowd[i] = member{name: c.subject, pass: pass.Pass, ticket: seckill.Ticket(pass.Ticket)}
		})
		joining = time.Since(start)
		slices.SortFunc(crowd, func(a, b member) int { return cmp.Compare(a.ticket, b.ticket) })
		admin.send(http.MethodPost, r.sales[0].adminPath("/warm"), "", nil)

		poll := func(pollers int) int64 {
			a.Sleep(10 * time.Second)
			before := calls.Load()
			atPace(a, pollers, pollTime/time.Duration(pollers), func(a *faults.Actor, i int) { r.pollAs(a, path, crowd, i*len(crowd)/pollers) })
			r.settle(a, 0)
			return calls.Load() - before
		}
		few, many = poll(fewPollers), poll(manyPollers)
	})

	result := r.result()
	require.Empty(t, result.Violations)
	t.Logf("%d joined in %v; %d pollers cost %d calls to DynamoDB, and %d cost %d", len(crowd), joining, fewPollers, few, manyPollers, many)
	assert.Zero(t, result.Injected["partition limit"])
	assert.Less(t, joining, time.Duration(len(crowd))*time.Second/joinsPerSecond+time.Second)
	assert.Len(t, slices.CompactFunc(crowd, func(a, b member) bool { return a.ticket == b.ticket }), len(crowd))
	// In each quarter of a second: one reading of the line, of at most 20 calls; and a check every 2 s.
	assert.LessOrEqual(t, max(few, many), int64(4*20*(pollTime/time.Second+1)+30))
}

// pollAs reads the sale and the place of the crowd's member of this rank. The first turn has called 10.
func (r *run) pollAs(a *faults.Actor, path string, crowd []member, rank int) {
	c := r.buyer(a, crowd[rank].name)
	c.pass = crowd[rank].pass
	turn := decode[seckill.Draw](c.send(http.MethodGet, path, "", nil).body).Turn
	r.expect(turn.UpTo == crowd[9].ticket, "line", "the turn is %+v", turn)
	place, ahead := decode[seckill.Position](c.send(http.MethodGet, path+"/place", "", nil).body), int64(max(0, rank-10))
	near := place.Estimated && ahead >= 1000 && place.Ahead > ahead*8/10 && place.Ahead < ahead*12/10
	r.expect(place.Ahead == ahead || near, "line", "%d are ahead, and the place is %+v", ahead, place)
}

func atPace(a *faults.Actor, count int, pace time.Duration, send func(a *faults.Actor, index int)) {
	start, workers := time.Now(), max(senders, count/50)
	a.Fork(min(workers, count), func(a *faults.Actor, first int) {
		for i := first; i < count; i += workers {
			a.Sleep(max(0, time.Until(start.Add(time.Duration(i)*pace))))
			send(a, i)
		}
	})
}

func countDynamoCalls(r *run) *atomic.Int64 {
	var calls atomic.Int64
	r.Equip = append(r.Equip, func(_ *faults.Instance, host *platform.Host) {
		next := host.AWS.HTTPClient
		host.AWS.HTTPClient = aws.HTTPClient(smithyhttp.ClientDoFunc(func(request *http.Request) (*http.Response, error) {
			if strings.HasPrefix(request.Header.Get("X-Amz-Target"), "DynamoDB") {
				calls.Add(1)
			}
			return next.Do(request)
		}))
	})
	return &calls
}
