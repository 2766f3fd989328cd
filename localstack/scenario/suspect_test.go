package scenario

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/functions/admin"
	"seckill/localstack/stacktest"
	"seckill/shared/antibot/suspects"
)

// gatherPeople has 25 buyers ask for a challenge from their homes, and 25 from one campus.
func (w *world) gatherPeople(sale string) {
	for i := range 50 {
		address := fmt.Sprint("198.51.100.", min(i, 25))
		require.Equal(w.t, http.StatusCreated, w.postFrom(address, buyerName(i), sale, "challenges", fields{}).Status)
	}
}

func (w *world) guess(address, buyer, sale string, times int) {
	for range times {
		require.Equal(w.t, "wrong_answer", w.postFrom(address, buyer, sale, "passes", fields{"challengeId": "made up", "answer": "1"}).Code())
	}
}

func TestSuspectsAreListedWithReasonsAndACampusIsNot(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"challenge": "work"})
	assert.JSONEq(t, `{"items": [], "entrants": 0, "full": false}`, string(w.Admin().Get(stacktest.AdminSale(sale)+"/suspects").Body))
	w.gatherPeople(sale)
	w.guess("198.51.100.25", "a script on the campus", sale, 15)
	for i := range 10 {
		w.guess(fmt.Sprintf("[2001:db8::%d]", i), fmt.Sprint("farm-", i), sale, 2)
	}
	assert.Equal(t, 61, stacktest.Read[admin.Suspects](w.Admin().Get(stacktest.AdminSale(sale)+"/suspects")).Entrants)
	found := stacktest.ListAll[suspects.Suspect](w.Admin(), stacktest.AdminSale(sale)+"/suspects?limit=1")
	require.Len(t, found, 2)
	assert.Equal(t, "2001:db8::/64", found[0].CIDR)
	assert.Equal(t, "10 accounts came from this address; the typical address has 1.", found[0].Reasons[0].Detail)
	assert.Equal(t, "a script on the campus", found[1].Buyer)
	assert.Equal(t, "failed_challenges", found[1].Reasons[0].Signal)

	w.Reconcile()
	assert.Empty(t, w.blocks(), "autoBlock is off by default")
	w.block(fields{"cidr": found[0].CIDR})
	found = stacktest.ListAll[suspects.Suspect](w.Admin(), stacktest.AdminSale(sale)+"/suspects")
	assert.Equal(t, []bool{true, false}, []bool{found[0].Blocked, found[1].Blocked})
	stacktest.AssertProblem(t, w.Admin().Get(stacktest.AdminSale(sale)+"/suspects?cursor=-1"), http.StatusUnprocessableEntity, "invalid", "cursor")
}

func TestAutoBlockBlocksStrongSuspectsAndDefersToAdmins(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"challenge": "work", "autoBlock": true, "endsAt": stacktest.FromNow(48 * time.Hour)})
	w.gatherPeople(sale)
	w.guess("198.51.100.25", "script", sale, 15)
	w.guess("198.51.100.25", "clumsy", sale, 6)
	w.Reconcile()
	w.Reconcile()
	blocks := w.blocks()
	require.Len(t, blocks, 1)
	assert.Equal(t, "script", blocks[0].Buyer)
	assert.EqualValues(t, sale, blocks[0].SaleID)
	assert.WithinDuration(t, time.Now().Add(time.Hour), blocks[0].ExpiresAt, 2*stacktest.Patience)
	w.Clock.Advance(time.Second)
	stacktest.AssertProblem(t, w.Buyer("script").Buy(sale, nil), http.StatusForbidden, "blocked")

	w.Admin().Delete(blocksPath + "/" + blocks[0].ID).Expect(http.StatusNoContent)
	w.Reconcile()
	assert.Empty(t, w.blocks(), "what an admin has lifted stays lifted")
}

func TestPassesAreGivenWhileVisitsCannotBeNoted(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"challenge": "math"})
	posed := w.pose("ann", sale, nil)
	w.Links.Redis.Store(stacktest.RedisDown)
	w.answer("ann", sale, posed.ID, w.solve("ann", sale, posed)).Expect(http.StatusCreated)
}
