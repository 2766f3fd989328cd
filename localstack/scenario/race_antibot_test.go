package scenario

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/ledger"
	"seckill/shared/seckill"
)

func TestOnlyOneOfTwoAnswersSpendsAChallenge(t *testing.T) {
	r := startRace(t)
	spend := func(l *ledger.Ledger) bool {
		first, err := l.SpendChallenge(t.Context(), "serial", time.Now().Add(time.Minute))
		require.NoError(t, err)
		return first
	}
	assert.False(t, spend(r.interrupted(func() { assert.True(t, spend(r.other)) })))
}

func TestTwoBlocksAtOnceGetVersionsThatFollowEachOther(t *testing.T) {
	r := startRace(t)
	now := time.Now()
	put := func(l *ledger.Ledger, buyer string) ledger.BlocksChange {
		block, err := seckill.NewBlock(seckill.BlockDraft{Buyer: buyer}, now)
		require.NoError(t, err)
		change, err := l.PutBlock(t.Context(), block, now)
		require.NoError(t, err)
		return change
	}
	var earlier ledger.BlocksChange
	later := put(r.interrupted(func() { earlier = put(r.other, "bob") }), "ann")
	assert.Equal(t, earlier.To, later.From)
	assert.Greater(t, later.To, earlier.To)
}
