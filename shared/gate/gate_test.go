package gate_test

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"seckill/shared/gate"
	"seckill/shared/ledger/ledgertest"
	"seckill/shared/seckill"
)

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
	// A new count of takes starts from the server's clock in milliseconds, which must have moved on.
	const clockTick = 5 * time.Millisecond
	one := newGate(t)
	other := one.anotherInstance()
	settings := ledgertest.OpenSale(t, "seed", "", 5, 1)
	sale := one.open(settings)
	oldEpoch := one.counts(sale).Epoch
	rollBack := one.snapshot(sale)
	require.Empty(t, one.take(sale, "ann", "k", 1))
	require.Empty(t, other.take(sale, "bob", "k", 1))
	time.Sleep(clockTick)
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
	time.Sleep(clockTick)
	one.open(settings)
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

func TestABucketIsStoredAsTheTimeAtWhichItIsFull(t *testing.T) {
	g := newGate(t)
	limited := ledgertest.OpenSale(t, "seed", "", 5, 5)
	limited.RateLimits.PerBuyerMinute = 1
	sale := g.open(limited)
	bucketOf := func(buyer string) string { return "minute:" + string(seckill.KeyOfBuyer(buyer)) }
	inAMinute := g.now.Add(time.Minute).UnixMicro()

	// While a release is rolled out, instances of the one before use the same buckets.
	g.inRedis(sale, bucketOf("ann"), func(ctx context.Context, client redis.Cmdable, key string) error {
		return client.Set(ctx, key, inAMinute, time.Minute).Err()
	})
	assert.Equal(t, seckill.CodeRateLimited, g.take(sale, "ann", "k", 1))

	require.Empty(t, g.take(sale, "bob", "k", 1))
	g.inRedis(sale, bucketOf("bob"), func(ctx context.Context, client redis.Cmdable, key string) error {
		fullAt, err := client.Get(ctx, key).Int64()
		assert.InDelta(t, inAMinute, fullAt, float64(time.Minute.Microseconds()))
		return err
	})
}
