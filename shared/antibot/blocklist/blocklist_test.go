package blocklist_test

import (
	"context"
	"io"
	"testing"
	"time"

	"github.com/alicebob/miniredis/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/antibot/blocklist"
	"seckill/shared/platform/platformtest"
	"seckill/shared/platform/redisconn"
)

var noon = time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)

func setOf(t *testing.T, drafts ...blocklist.BlockDraft) blocklist.Set {
	var blocks []blocklist.Block
	for _, draft := range drafts {
		block, err := blocklist.NewBlock(draft, noon)
		require.NoError(t, err)
		blocks = append(blocks, block)
	}
	return blocklist.NewSet(blocks)
}

func connect(t *testing.T) (*miniredis.Miniredis, blocklist.Copy, *blocklist.List) {
	server := miniredis.RunT(t)
	variables := map[string]string{"SECKILL_STACK": "test", "SECKILL_REDIS_TIMEOUT": "10s", "SECKILL_REDIS_URL": "redis://" + server.Addr()}
	host := platformtest.Host(variables)
	host.Opened = func(pool io.Closer) { t.Cleanup(func() { _ = pool.Close() }) }
	conn := redisconn.Open(host)
	return server, blocklist.NewCopy(conn), blocklist.New(host)
}

func TestWhatASetBlocks(t *testing.T) {
	set := setOf(t, blocklist.BlockDraft{Buyer: "ann"}, blocklist.BlockDraft{CIDR: "2001:db8:1::/48"}, blocklist.BlockDraft{CIDR: "2001:db8:2::9"},
		blocklist.BlockDraft{CIDR: "203.0.113.0/25"}, blocklist.BlockDraft{CIDR: "203.0.113.200", ExpiresAt: noon.Add(time.Hour)})
	for network, want := range map[string]bool{
		"203.0.113.0": true, "203.0.113.127": true, "203.0.113.128": false, "203.0.113.200": true, "203.0.112.255": false,
		"2001:db8:1:ffff::/64": true, "2001:db8:2::/64": true, "2001:db8:2:1::/64": false, "cb00:7100::/64": false, "unknown": false,
	} {
		assert.Equal(t, want, set.Blocks("Ann", network, noon), network)
	}
	assert.True(t, set.Blocks("ann", "unknown", noon.AddDate(100, 0, 0)))
	assert.False(t, set.Blocks("bob", "203.0.113.200", noon.Add(time.Hour)), "expired")
}

func TestAListAsksOnceASecondAndGetsOnlyNews(t *testing.T) {
	server, copied, list := connect(t)
	ctx := t.Context()
	require.NoError(t, copied.Write(ctx, 0, setOf(t)))
	require.NoError(t, list.Check(ctx, "ann", "203.0.113.9", noon))
	require.NoError(t, copied.Write(ctx, noon.UnixMilli(), setOf(t, blocklist.BlockDraft{Buyer: "ann"})))
	require.NoError(t, copied.Write(ctx, noon.UnixMilli()-1, setOf(t)), "a slow writer of an older version")

	commands := server.CommandCount()
	assert.Zero(t, testing.AllocsPerRun(100, func() { _ = list.Check(ctx, "ann", "203.0.113.9", noon.Add(999*time.Millisecond)) }))
	assert.Equal(t, commands, server.CommandCount())
	require.ErrorIs(t, list.Check(ctx, "ann", "203.0.113.9", noon.Add(time.Second)), blocklist.ErrBlocked)

	version, set, err := copied.Read(ctx, noon.UnixMilli(), blocklist.Set{})
	require.NoError(t, err)
	assert.Equal(t, noon.UnixMilli(), version)
	assert.Zero(t, set)
}

func TestTheLastListOutlivesAnOutageALossAndARollback(t *testing.T) {
	server, copied, list := connect(t)
	now, losses := noon, 0
	list.OnLoss(func(context.Context) { losses++ })
	stillBlocks := func(wantLosses int) {
		t.Helper()
		now = now.Add(time.Second)
		require.ErrorIs(t, list.Check(t.Context(), "ann", "", now), blocklist.ErrBlocked)
		assert.Equal(t, wantLosses, losses)
	}
	require.NoError(t, copied.Write(t.Context(), 2, setOf(t, blocklist.BlockDraft{Buyer: "ann"})))
	stillBlocks(0)
	server.SetError("LOADING Redis is loading the dataset in memory")
	stillBlocks(0)
	server.SetError("")
	server.FlushAll()
	stillBlocks(1)
	require.NoError(t, copied.Write(t.Context(), 1, setOf(t)))
	stillBlocks(2)
}

func TestAListFollowsACopyThatStaysOlder(t *testing.T) {
	server, copied, list := connect(t)
	ctx := t.Context()
	require.NoError(t, copied.Write(ctx, 2, setOf(t, blocklist.BlockDraft{Buyer: "ann"})))
	require.ErrorIs(t, list.Check(ctx, "ann", "", noon), blocklist.ErrBlocked)
	// Redis is replaced, and the ledger restored to before ann's block.
	server.FlushAll()
	require.NoError(t, copied.Write(ctx, 1, setOf(t, blocklist.BlockDraft{Buyer: "bob"})))
	require.ErrorIs(t, list.Check(ctx, "ann", "", noon.Add(time.Second)), blocklist.ErrBlocked)
	require.NoError(t, list.Check(ctx, "ann", "", noon.Add(3*time.Minute)))
	require.ErrorIs(t, list.Check(ctx, "bob", "", noon.Add(3*time.Minute)), blocklist.ErrBlocked)
}

func TestAReaderAtAnyVersionGetsTheSameBlocks(t *testing.T) {
	_, copied, _ := connect(t)
	ctx := t.Context()
	appendChange := func(from, to int64, change blocklist.Set) bool {
		appended, err := copied.Append(ctx, from, to, change)
		require.NoError(t, err)
		return appended
	}
	ann, bob, network := blocklist.BlockDraft{Buyer: "ann"}, blocklist.BlockDraft{Buyer: "bob"}, blocklist.BlockDraft{CIDR: "203.0.113.0/24"}
	require.NoError(t, copied.Write(ctx, 10, setOf(t, ann)))
	require.True(t, appendChange(10, 20, setOf(t, bob)))
	require.False(t, appendChange(25, 30, setOf(t, ann)), "the change before it is missing")
	require.True(t, appendChange(20, 30, blocklist.Lifting(blocklist.Block{BlockDraft: ann})))
	require.True(t, appendChange(30, 40, setOf(t, network)))
	for known, held := range map[int64]blocklist.Set{
		blocklist.Missing: {}, 10: setOf(t, ann), 20: setOf(t, ann, bob), 30: setOf(t, bob),
		25: setOf(t, blocklist.BlockDraft{Buyer: "a block that a restore has undone"}),
	} {
		version, set, err := copied.Read(ctx, known, held)
		require.NoError(t, err)
		assert.EqualValues(t, 40, version)
		assert.Equal(t, setOf(t, bob, network), set, known)
	}

	version := int64(40)
	for appendChange(version, version+1, setOf(t, ann)) {
		version++
		require.Less(t, version, int64(2000), "the changes are bounded")
	}
	require.NoError(t, copied.Write(ctx, version+1, setOf(t, ann)))
	assert.True(t, appendChange(version+1, version+2, setOf(t, bob)), "writing the whole list makes room")
}
