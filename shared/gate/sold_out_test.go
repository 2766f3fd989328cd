package gate_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/ledger/ledgertest"
	"seckill/shared/seckill"
)

func TestAReturnedUnitWaitsUntilNoInstanceHasSoldOutCached(t *testing.T) {
	g := newGate(t)
	sale := g.open(ledgertest.OpenSale(t, "seed", "", 1, 1))
	require.Empty(t, g.take(sale, "ann", "k", 1))
	asked := time.Now()
	require.Equal(t, seckill.CodeSoldOut, g.take(sale, "bob", "k", 1))
	assert.True(t, g.KnownSoldOut(sale, "bob", g.now.Add(248*time.Millisecond)))
	assert.False(t, g.KnownSoldOut(sale, "bob", g.now.Add(250*time.Millisecond)))
	g.apply(sale, holdOf(sale, "ann", "k", 1, seckill.StageReleased))
	for g.take(sale, "bob", "k", 1) != "" {
		require.Less(t, time.Since(asked), time.Minute, "the unit does not sell")
		time.Sleep(25 * time.Millisecond)
	}
	assert.GreaterOrEqual(t, time.Since(asked), 249*time.Millisecond)
}

func TestTheFilterHasEveryHolderUntilTheSaleOutgrowsIt(t *testing.T) {
	g := newGate(t)
	sale := g.open(ledgertest.OpenSale(t, "seed", "", 0, 1))
	hold := func(from, to int) {
		var holds []seckill.Hold
		for i := from; i < to; i++ {
			holds = append(holds, holdOf(sale, buyerName(i), "k", 1, seckill.StageReleased))
		}
		g.apply(sale, holds...)
	}
	refusedFromCache := func(from, to int, at time.Time) (count int) {
		for i := from; i < to; i++ {
			if g.KnownSoldOut(sale, buyerName(i), at) {
				count++
			}
		}
		return count
	}
	hold(0, 8000)
	require.Equal(t, seckill.CodeSoldOut, g.take(sale, "late", "k", 1))
	assert.Zero(t, refusedFromCache(0, 8000, g.now))
	assert.Greater(t, refusedFromCache(8000, 9000, g.now), 985)

	hold(8000, 8400)
	require.Equal(t, seckill.CodeSoldOut, g.take(sale, "late", "k", 1))
	assert.Zero(t, refusedFromCache(0, 9000, g.now))
}
