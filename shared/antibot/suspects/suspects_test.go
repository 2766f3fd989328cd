package suspects_test

import (
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"strconv"
	"testing"
	"time"

	"github.com/alicebob/miniredis/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/antibot/suspects"
	"seckill/shared/platform/platformtest"
	"seckill/shared/seckill"
)

var (
	firstSeed = flag.Uint64("seed", 1001, "the first seed of synthetic traffic")
	seeds     = flag.Uint64("seeds", 1, "how many synthetic sales to score")

	noon = time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)
	sale = seckill.Sale{Offer: seckill.Offer{ID: "sale", EndsAt: noon.Add(time.Hour)}}
)

func connect(t *testing.T, now *time.Time) (*miniredis.Miniredis, *suspects.Watch) {
	server := miniredis.RunT(t)
	variables := map[string]string{"SECKILL_STACK": "test", "SECKILL_REDIS_TIMEOUT": "10s", "SECKILL_REDIS_URL": "redis://" + server.Addr()}
	host := platformtest.Host(variables)
	host.Opened = func(pool io.Closer) { t.Cleanup(func() { _ = pool.Close() }) }
	host.Now = func() time.Time { return *now }
	return server, suspects.New(host)
}

// verdicts counts accounts by group. One is flagged if it or its address is.
type verdicts map[string]int

func (v verdicts) precisionAndRecall() (precision, recall float64) {
	var flagged, caught, bots int
	for _, g := range crowd {
		if flagged += v[g.name]; g.bot {
			caught, bots = caught+v[g.name], bots+g.count*int(*seeds)
		}
	}
	return float64(caught) / float64(flagged), float64(caught) / float64(bots)
}

// scoreSyntheticSale sends the traffic through Redis, as admit would.
func scoreSyntheticSale(t *testing.T, seed uint64, listed, strong verdicts) {
	var now time.Time
	_, watch := connect(t, &now)
	random, groupOf := rand.New(rand.NewPCG(seed, 0)), map[string]group{}
	for groupNumber, g := range crowd {
		for number := range g.count {
			arrival := noon.Add(time.Duration(random.Int64N(int64(10 * time.Minute))))
			for _, visit := range g.visits(groupNumber, number, random) {
				now, groupOf[visit.Buyer] = arrival.Add(visit.at), g
				watch.Note(t.Context(), sale, visit.Visit)
			}
		}
	}
	entrants, err := watch.Entrants(t.Context(), sale.ID)
	require.NoError(t, err)
	require.Len(t, entrants, len(groupOf))
	found := map[string]suspects.Suspect{}
	for _, suspect := range suspects.Score(entrants) {
		found[suspect.Buyer+suspect.CIDR] = suspect
	}
	for _, entrant := range entrants {
		g, buyer, address := groupOf[entrant.Buyer], found[entrant.Buyer], found[entrant.Network+"/32"]
		require.True(t, g.bot || address.CIDR == "", "%s is an address of %s", address.CIDR, g.name)
		if buyer.Score > 0 || address.Score > 0 {
			listed[g.name]++
		}
		if buyer.Strong || address.Strong {
			strong[g.name]++
		}
	}
}

func TestPrecisionAndRecallOnSyntheticTraffic(t *testing.T) {
	if testing.Short() {
		t.Skip("bulky")
	}
	listed, strong := verdicts{}, verdicts{}
	for seed := range *seeds {
		scoreSyntheticSale(t, *firstSeed+seed, listed, strong)
	}
	for _, g := range crowd {
		t.Logf("%-30s %6d accounts %5d listed %5d strong", g.name, g.count*int(*seeds), listed[g.name], strong[g.name])
	}
	precision, recall := listed.precisionAndRecall()
	t.Logf("listed: precision %.3f, recall %.3f", precision, recall)
	assert.Greater(t, precision, 0.9)
	assert.Greater(t, recall, 0.7)
	precision, recall = strong.precisionAndRecall()
	t.Logf("strong: precision %.3f, recall %.3f", precision, recall)
	assert.Greater(t, precision, 0.98)
	assert.Greater(t, recall, 0.4)
}

func TestReasonsGiveTheValueAndWhatIsTypical(t *testing.T) {
	entrants := []suspects.Entrant{{Buyer: "script", Network: "203.0.113.9", Peak: 300, Failed: 12, Kind: "image", SolveMs: 200}}
	for i := range 30 {
		entrants = append(entrants,
			suspects.Entrant{Buyer: fmt.Sprint("sighted", i), Network: "198.51.100.1", Peak: 2, Kind: "image", SolveMs: 8000},
			suspects.Entrant{Buyer: fmt.Sprint("blind", i), Network: fmt.Sprint("192.0.2.", i), Peak: 2, Kind: "work", SolveMs: 300})
	}
	found := suspects.Score(entrants)
	require.Len(t, found, 1)
	var details []string
	for _, reason := range found[0].Reasons {
		details = append(details, reason.Detail)
	}
	assert.Equal(t, []string{
		"Sent 300 requests in 10 seconds; the typical entrant's most is 2.",
		"Failed 12 challenges; the typical entrant failed 0.",
		"Solved the image challenge in 200 ms; the typical entrant took 8000 ms.",
	}, details)
	assert.Empty(t, suspects.Score(entrants[:19]), "too few to compare")
	assert.Empty(t, suspects.Score(nil))
}

func TestAnOfficeOfFastComputersIsListedButNotStrong(t *testing.T) {
	var entrants []suspects.Entrant
	for i := range 100 {
		entrant := suspects.Entrant{Buyer: strconv.Itoa(i), Network: fmt.Sprint("192.0.2.", i), Peak: 2, Kind: "work", SolveMs: 2000}
		if i < 12 {
			entrant.Network, entrant.SolveMs = "203.0.113.9", 60
		}
		entrants = append(entrants, entrant)
	}
	found := suspects.Score(entrants)
	require.Len(t, found, 12+1)
	for _, suspect := range found {
		assert.False(t, suspect.Strong, "%+v", suspect)
	}
}

func TestRecordsAreBoundedAndExpire(t *testing.T) {
	if testing.Short() {
		t.Skip("bulky")
	}
	server, watch := connect(t, &noon)
	watch.Note(t.Context(), sale, suspects.Visit{Buyer: "ann"})
	key := server.Keys()[0]
	for i := range suspects.MaxEntrants - 1 {
		server.HSet(key, strconv.Itoa(i), "{}")
	}
	watch.Note(t.Context(), sale, suspects.Visit{Buyer: "one too many"})
	watch.Note(t.Context(), sale, suspects.Visit{Buyer: "ann", Failed: true})
	assert.Empty(t, server.HGet(key, "one too many"))
	assert.Contains(t, server.HGet(key, "ann"), `"failed":1`)
	server.FastForward(24 * time.Hour)
	assert.Empty(t, server.Keys())
}
