package scenario

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"seckill/shared/ledger/ledgertest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"seckill/shared/gate"
	"seckill/shared/seckill"
)

// gateUnderTest is a gate whose clock stands still, so that no memory expires.
type gateUnderTest struct {
	*gate.Gate
	t   *testing.T
	now time.Time
}

func newGate(t *testing.T) gateUnderTest {
	d, now := stores(t), time.Now()
	host := d.Host("BuyFunction")
	host.Now = func() time.Time { return now }
	return gateUnderTest{Gate: gate.New(host), t: t, now: now}
}

func (g gateUnderTest) load(sale seckill.Sale) (had int64) {
	had, err := g.Load(g.t.Context(), sale)
	require.NoError(g.t, err)
	return had
}

func (g gateUnderTest) counts(sale seckill.SaleID) gate.Counts {
	counts, err := g.CountsOf(g.t.Context(), sale)
	require.NoError(g.t, err)
	return counts
}

func (g gateUnderTest) open(sale seckill.Sale) seckill.SaleID {
	g.load(sale)
	opened, err := g.Open(g.t.Context(), sale.ID, g.counts(sale.ID).Epoch)
	require.NoError(g.t, err)
	require.True(g.t, opened)
	return sale.ID
}

// take returns the refusal's code, or "" for a hold.
func (g gateUnderTest) take(sale seckill.SaleID, buyer, key string, quantity int64) seckill.Code {
	verdict, err := g.Take(g.t.Context(), ledgertest.Attempt(sale, buyer, key, quantity), gate.Requester{Network: "192.0.2.1"})
	require.NoError(g.t, err)
	return seckill.CodeOf(verdict.Refusal)
}

func (g gateUnderTest) apply(sale seckill.SaleID, holds ...seckill.Hold) {
	_, err := g.Apply(g.t.Context(), sale, holds)
	require.NoError(g.t, err)
}

func holdOf(sale seckill.SaleID, buyer, key string, quantity int64, stage seckill.Stage) seckill.Hold {
	hold := seckill.HoldsOf(seckill.Order{ID: seckill.NewOrderID(sale, buyer, key), Buyer: buyer, Quantity: quantity})[0]
	hold.Stage = stage
	return hold
}

func TestHoldsAppliedInAnyOrderAnyNumberOfTimesConverge(t *testing.T) {
	const limit = 100
	g, sales := newGate(t), 0
	rapid.Check(t, func(t *rapid.T) {
		sales++
		sale := g.open(ledgertest.OpenSale(t, fmt.Sprint(sales), "", 1000, limit))
		var holds []seckill.Hold
		var units [seckill.StageReleased + 1]int64
		for i := range rapid.IntRange(1, 4).Draw(t, "orders") {
			key, quantity := fmt.Sprint(i), rapid.Int64Range(1, 9).Draw(t, "quantity")
			if rapid.Bool().Draw(t, "taken") {
				// The ledger's quantity wins over the gate's.
				require.Empty(t, g.take(sale, "ann", key, rapid.Int64Range(1, 9).Draw(t, "asked")))
			}
			stages := rapid.SliceOfN(rapid.SampledFrom([]seckill.Stage{seckill.StageConfirmed, seckill.StagePaid, seckill.StageReleased}), 1, 4).Draw(t, "stages")
			for _, stage := range stages {
				holds = append(holds, holdOf(sale, "ann", key, quantity, stage))
			}
			units[slices.Max(stages)] += quantity
		}
		for batch := range slices.Chunk(rapid.Permutation(holds).Draw(t, "order"), 6) {
			g.apply(sale, batch...)
		}
		counts := g.counts(sale)
		atGate := []int64{counts.Queued, counts.Held, counts.Sold}
		require.Equal(t, units[:seckill.StageReleased], atGate)
		allowance := limit - counts.Confirmed()
		require.Equal(t, seckill.CodeLimitReached, g.take(sale, "ann", "over", allowance+1))
		require.Empty(t, g.take(sale, "ann", "rest", allowance))
	})
}

func TestTheGateIgnoresOlderSettings(t *testing.T) {
	g := newGate(t)
	old := ledgertest.OpenSale(t, "seed", "", 5, 1)
	paused, err := old.Edit(seckill.SalePatch{SaleOptions: seckill.SaleOptions{Paused: new(true)}}, time.Now())
	require.NoError(t, err)
	g.open(paused)
	assert.EqualValues(t, 2, g.load(old))
	assert.Equal(t, seckill.CodePaused, g.take(old.ID, "ann", "k", 1))

	_, err = g.Clear(t.Context(), old, gate.ScanStart)
	require.NoError(t, err)
	assert.Equal(t, seckill.CodePaused, g.take(old.ID, "ann", "k", 1), "nor does an older version clear it")
}

func TestARebuildCannotOpenAStateThatWasLostMeanwhile(t *testing.T) {
	g := newGate(t)
	sale := ledgertest.OpenSale(t, "seed", "", 5, 1)
	g.load(sale)
	epoch := g.counts(sale.ID).Epoch
	require.NoError(t, g.Discard(t.Context(), sale.ID))
	g.load(sale)
	opened, err := g.Open(t.Context(), sale.ID, epoch)
	require.NoError(t, err)
	assert.False(t, opened)
	assert.Equal(t, seckill.CodeUnavailable, g.take(sale.ID, "ann", "k", 1))
}

func TestARollbackClosesASaleOnceAndNoEarlierReplayOpensIt(t *testing.T) {
	w := start(t)
	sale := seckill.SaleID(w.CreateSale(nil))
	w.Pause("ApplyFunction")
	w.Pause("ReconcileFunction")
	one, other := gateUnderTest{Gate: w.gate(), t: t}, gateUnderTest{Gate: w.gate(), t: t}
	rollBack, oldEpoch := w.snapshotGate(string(sale)), one.counts(sale).Epoch
	require.Empty(t, one.take(sale, "ann", "k", 1))
	require.Empty(t, other.take(sale, "bob", "k", 1))
	rollBack()
	require.Equal(t, seckill.CodeUnavailable, one.take(sale, "cy", "k", 1))

	opened, err := one.Open(t.Context(), sale, oldEpoch)
	require.NoError(t, err)
	assert.False(t, opened)
	_, err = one.Open(t.Context(), sale, one.counts(sale).Epoch)
	require.NoError(t, err)
	assert.Empty(t, other.take(sale, "cy", "k", 1))

	// A state that is made anew starts above every count that anyone has seen.
	require.NoError(t, one.Discard(t.Context(), sale))
	w.reconcile()
	assert.Empty(t, other.take(sale, "dee", "k", 1))
}

func TestATombstoneOutlastsLateMessagesAndSparesTheRestOfTheGroup(t *testing.T) {
	g := newGate(t)
	sale, sibling := ledgertest.OpenSale(t, "41", "runner", 5, 1), g.open(ledgertest.OpenSale(t, "42", "runner", 5, 1))
	require.Empty(t, g.take(g.open(sale), "ann", "k", 1))
	require.Empty(t, g.take(sibling, "bob", "k", 1))
	next, err := g.Clear(t.Context(), sale, gate.ScanStart)
	require.NoError(t, err)
	require.Equal(t, gate.ScanStart, next)

	g.load(sale)
	g.apply(sale.ID, holdOf(sale.ID, "ann", "k", 1, seckill.StageConfirmed))
	assert.Zero(t, g.counts(sale.ID))
	assert.Equal(t, seckill.CodeEnded, g.take(sale.ID, "ann", "k", 1))
	assert.EqualValues(t, 1, g.counts(sibling).Queued)
	assert.Equal(t, seckill.CodeLimitReached, g.take(sibling, "bob", "again", 1))
}

func TestAReturnedUnitWaitsForEveryMemoryOfSoldOut(t *testing.T) {
	g := newGate(t)
	sale := g.open(ledgertest.OpenSale(t, "seed", "", 1, 1))
	require.Empty(t, g.take(sale, "ann", "k", 1))
	asked := time.Now()
	require.Equal(t, seckill.CodeSoldOut, g.take(sale, "bob", "k", 1))
	assert.True(t, g.KnownSoldOut(sale, "bob", g.now.Add(248*time.Millisecond)))
	assert.False(t, g.KnownSoldOut(sale, "bob", g.now.Add(250*time.Millisecond)))
	g.apply(sale, holdOf(sale, "ann", "k", 1, seckill.StageReleased))
	eventually(t, "the unit sells", func() bool { return g.take(sale, "bob", "k", 1) == "" })
	assert.GreaterOrEqual(t, time.Since(asked), 249*time.Millisecond)
}

func TestTheMemoryKnowsEveryHolderUntilTheSaleOutgrowsIt(t *testing.T) {
	g := newGate(t)
	sale := g.open(ledgertest.OpenSale(t, "seed", "", 0, 1))
	hold := func(from, to int) {
		var holds []seckill.Hold
		for i := from; i < to; i++ {
			holds = append(holds, holdOf(sale, buyerName(i), "k", 1, seckill.StageReleased))
		}
		g.apply(sale, holds...)
	}
	refusedFromMemory := func(from, to int, at time.Time) (count int) {
		for i := from; i < to; i++ {
			if g.KnownSoldOut(sale, buyerName(i), at) {
				count++
			}
		}
		return count
	}
	hold(0, 8000)
	require.Equal(t, seckill.CodeSoldOut, g.take(sale, "late", "k", 1))
	assert.Zero(t, refusedFromMemory(0, 8000, g.now))
	assert.Greater(t, refusedFromMemory(8000, 9000, g.now), 985)

	hold(8000, 8400)
	require.Equal(t, seckill.CodeSoldOut, g.take(sale, "late", "k", 1))
	assert.Zero(t, refusedFromMemory(0, 9000, g.now))
}
