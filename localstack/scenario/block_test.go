package scenario

import (
	"net/http"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/antibot/blocklist"
	"seckill/shared/antibot/blocks"
	"seckill/shared/platform/dynamo"
	"seckill/shared/platform/redisconn"
)

const blocksPath = "/api/admin/blocks"

// block returns once the functions' clock says that the block must be in force.
func (w *world) block(draft fields) (block blocklist.Block) {
	w.t.Helper()
	w.Admin().Post(blocksPath, draft).Expect(http.StatusCreated).Decode(&block)
	w.Clock.Advance(time.Second)
	return block
}

func (w *world) blocks() []blocklist.Block {
	return stacktest.ListAll[blocklist.Block](w.Admin(), blocksPath+"?limit=2")
}

func (w *world) blocksCopy() blocklist.Copy {
	return blocklist.NewCopy(redisconn.Open(w.Host("AdminFunction")))
}

// copyBlocks reports whether an instance that starts now would refuse the buyer.
func (w *world) copyBlocks(buyer string) bool {
	_, set, err := w.blocksCopy().Read(w.t.Context(), blocklist.Missing, blocklist.Set{})
	require.NoError(w.t, err)
	return set.Blocks(buyer, "", w.Clock.Now())
}

func TestABlockedBuyerIsRefusedUntilTheBlockIsLifted(t *testing.T) {
	w := start(t)
	sale, challenged, ann := w.CreateSale(fields{"limitPerBuyer": 5}), w.CreateSale(fields{"challenge": "work"}), w.Buyer("ann")
	order := w.PlaceOrder(ann, sale, nil)
	block := w.block(fields{"buyer": "ann", "reason": " resells "})
	assert.Equal(t, "resells", block.Reason)
	stacktest.AssertProblem(t, ann.Buy(sale, nil), http.StatusForbidden, "blocked")
	for _, route := range []string{"/challenges", "/passes"} {
		stacktest.AssertProblem(t, ann.Post("/api/sales/"+challenged+route, fields{}), http.StatusForbidden, "blocked")
	}
	w.Win(w.Buyer("Ann"), sale, nil)
	w.CancelOrder(ann, order)

	w.Admin().Delete(blocksPath + "/" + block.ID).Expect(http.StatusNoContent)
	w.Clock.Advance(time.Second)
	w.Win(ann, sale, nil)
	stacktest.AssertProblem(t, w.Admin().Delete(blocksPath+"/"+block.ID), http.StatusNotFound, "not_found")
	assert.Empty(t, w.blocks())
}

func TestARangeIsBlockedWhateverTheHeadersClaim(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(nil)
	assert.Equal(t, "203.0.113.0/24", w.block(fields{"cidr": "203.0.113.77/24"}).CIDR)
	w.block(fields{"cidr": "2001:DB8::1"})
	w.block(fields{"cidr": "192.0.2.99"})
	for address, want := range map[string]int{
		"203.0.113.5": http.StatusForbidden, "[::ffff:203.0.113.5]": http.StatusForbidden, "[2001:db8::ffff:2]": http.StatusForbidden,
		"198.51.100.5": http.StatusAccepted, "[2001:db8:0:1::1]": http.StatusAccepted,
	} {
		assert.Equal(t, want, w.postFrom(address, address, sale, "orders", fields{}).Status, address)
	}
	assert.Len(t, w.blocks(), 3)
	stacktest.AssertProblem(t, w.Admin().Post(blocksPath, fields{"cidr": "203.0.113"}), http.StatusUnprocessableEntity, "invalid", "cidr")
}

func TestABlockExpiresAndASecondReplacesIt(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(nil)
	w.block(fields{"buyer": "ann"})
	second := w.block(fields{"buyer": "ann", "expiresAt": stacktest.FromNow(10 * time.Minute)})
	assert.Equal(t, []blocklist.Block{second}, w.blocks())
	stacktest.AssertProblem(t, w.Buyer("ann").Buy(sale, nil), http.StatusForbidden, "blocked")
	w.Clock.Advance(10 * time.Minute)
	w.Win(w.Buyer("ann"), sale, nil)
	assert.Empty(t, w.blocks())
}

func TestBlocksMadeAtOnceAllTakeEffect(t *testing.T) {
	w := start(t, stacktest.Racing())
	for _, response := range together(8, func(i int) stacktest.Response { return w.Admin().Post(blocksPath, fields{"buyer": buyerName(i)}) }) {
		response.Expect(http.StatusCreated)
	}
	for i := range 8 {
		assert.True(t, w.copyBlocks(buyerName(i)), i)
	}
}

func TestBlocksSurviveTheLossOfRedis(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(nil)
	w.block(fields{"buyer": "ann"})
	stacktest.AssertProblem(t, w.Buyer("ann").Buy(sale, nil), http.StatusForbidden, "blocked")
	w.FlushGate()
	w.Clock.Advance(time.Second)
	stacktest.Eventually(t, "the gate is back, and refuses her", func() bool {
		answer := w.Buyer("ann").Buy(sale, nil)
		require.NotEqual(t, http.StatusAccepted, answer.Status)
		return answer.Code() == "blocked"
	})
	w.PlaceOrderOnceOnSale(w.Buyer("bob"), sale)
	assert.True(t, w.copyBlocks("ann"), "the blocks are back before the gate opens")

	w.Links.Redis.Store(stacktest.RedisDown)
	w.block(fields{"buyer": "eve"})
	w.Links.Redis.Store(stacktest.RedisUp)
	stacktest.Eventually(t, "reconcile copies the block made in the outage", func() bool {
		w.Admin().Post("/api/admin/reconcile", nil)
		return w.copyBlocks("eve")
	})
}

func TestACopyAheadOfTheLedgerIsOverruled(t *testing.T) {
	w := start(t)
	w.block(fields{"buyer": "ann"})
	stale := blocklist.NewSet([]blocklist.Block{{BlockDraft: blocklist.BlockDraft{Buyer: "bob"}}})
	require.NoError(t, w.blocksCopy().Write(t.Context(), time.Now().Add(time.Hour).UnixMilli(), stale))
	require.True(t, w.copyBlocks("bob"))
	w.Reconcile()
	assert.True(t, w.copyBlocks("ann"))
	assert.False(t, w.copyBlocks("bob"))
}

func TestBlocksHaveALimitAndAutomaticOnesLeaveRoom(t *testing.T) {
	w := start(t, stacktest.Racing())
	first := w.block(fields{"buyer": "ann"})
	w.storeBlocks(0, blocklist.MaxAutomaticBlocks-2)
	change, err := blocks.NewStore(w.Host("AdminFunction")).AddAutomatic(t.Context(), []blocklist.Block{{ID: "a"}, {ID: "b"}}, time.Now())
	require.NoError(t, err)
	assert.Len(t, change.Blocks, 1)

	w.storeBlocks(blocklist.MaxAutomaticBlocks, blocklist.MaxBlocks)
	stacktest.AssertProblem(t, w.Admin().Post(blocksPath, fields{"buyer": "bob"}), http.StatusConflict, "limit_reached", "5000")
	w.block(fields{"buyer": "ann", "reason": "replacing needs no room"})
	w.Admin().Delete(blocksPath + "/" + first.ID).Expect(http.StatusNoContent)
	w.block(fields{"buyer": "bob"})
	assert.True(t, w.copyBlocks(buyerName(blocklist.MaxBlocks-1)))
}

func TestBlocksThatExpireMakeRoom(t *testing.T) {
	w := start(t, stacktest.Racing())
	w.storeBlocks(0, blocklist.MaxBlocks-1)
	w.block(fields{"buyer": "ann", "expiresAt": stacktest.FromNow(time.Hour)})
	stacktest.AssertProblem(t, w.Admin().Post(blocksPath, fields{"buyer": "bob"}), http.StatusConflict, "limit_reached")
	w.Clock.Advance(time.Hour)
	w.block(fields{"buyer": "bob"})
	stacktest.AssertProblem(t, w.Admin().Post(blocksPath, fields{"buyer": "ann"}), http.StatusConflict, "limit_reached")
}

func TestAChangeAfterARestoreBringsBackTheLedgersWholeList(t *testing.T) {
	w := start(t)
	sale, key := w.CreateSale(nil), dynamo.Key{Partition: "blocksVersion", Sort: "-"}
	ann := w.block(fields{"buyer": "ann"})
	backup, err := w.table().GetAll(t.Context(), []dynamo.Key{key, {Partition: "blocks", Sort: ann.ID}})
	require.NoError(t, err)
	w.Admin().Delete(blocksPath + "/" + ann.ID).Expect(http.StatusNoContent)
	w.Clock.Advance(time.Second)
	w.Win(w.Buyer("ann"), sale, nil)

	for _, item := range backup {
		require.NoError(t, w.table().PutOne(t.Context(), item, dynamo.Expression{}))
	}
	w.block(fields{"buyer": "bob"})
	for _, buyer := range []string{"ann", "bob"} {
		assert.True(t, w.copyBlocks(buyer), buyer)
	}
}

// storeBlocks adds blocks as format 1 first stored them, with a version and no count.
func (w *world) storeBlocks(from, to int) {
	var writes []dynamo.Write
	table := w.table()
	for i := from; i < to; i++ {
		block := blocklist.Block{ID: strconv.Itoa(i), BlockDraft: blocklist.BlockDraft{Buyer: buyerName(i)}}
		writes = append(writes, table.Put(dynamo.Document(dynamo.Key{Partition: "blocks", Sort: block.ID}, block), dynamo.Expression{}))
	}
	for batch := range slices.Chunk(writes, 100) {
		require.NoError(w.t, table.Commit(w.t.Context(), batch...))
	}
	w.Clock.Advance(time.Second)
	version := dynamo.NewItem(dynamo.Key{Partition: "blocksVersion", Sort: "-"})
	version["version"] = dynamo.Number(w.Clock.Now().UnixMilli())
	require.NoError(w.t, table.PutOne(w.t.Context(), version, dynamo.Expression{}))
}
