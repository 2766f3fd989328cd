package scenario

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/antibot/blocklist"
	"seckill/shared/antibot/blocks"
	"seckill/shared/antibot/challenge"
	"seckill/shared/platform"
)

func TestOnlyOneOfTwoAnswersSpendsAChallenge(t *testing.T) {
	r := startRace(t)
	spend := func(host *platform.Host) bool {
		first, err := challenge.NewAttempts(host).Spend(t.Context(), "serial", time.Now().Add(time.Minute))
		require.NoError(t, err)
		return first
	}
	assert.False(t, spend(r.interruptedHost(func() { assert.True(t, spend(r.Host("AdminFunction"))) })))
}

func TestTwoBlocksAtOnceGetVersionsThatFollowEachOther(t *testing.T) {
	r := startRace(t)
	now := time.Now()
	put := func(host *platform.Host, buyer string) blocks.Change {
		block, err := blocklist.NewBlock(blocklist.BlockDraft{Buyer: buyer}, now)
		require.NoError(t, err)
		change, err := blocks.NewStore(host).Put(t.Context(), block, now)
		require.NoError(t, err)
		return change
	}
	var earlier blocks.Change
	later := put(r.interruptedHost(func() { earlier = put(r.Host("AdminFunction"), "bob") }), "ann")
	assert.Equal(t, earlier.To, later.From)
	assert.Greater(t, later.To, earlier.To)
}
