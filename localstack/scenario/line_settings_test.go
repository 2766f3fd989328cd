package scenario

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/functions/shop"
	"seckill/localstack/stacktest"
	"seckill/shared/seckill"
)

func TestTheSeedIsASecretUntilEntriesCloseAndThenGivesTheDraw(t *testing.T) {
	w := start(t, stacktest.Racing())
	created := w.Admin().Post("/api/admin/sales", w.SaleBody(fields{"admission": "queue", "entriesCloseAt": stacktest.FromNow(entryTime)}))
	sale := created.Expect(http.StatusCreated).Text("id")
	crowd := w.gather(sale, 3)
	before := []stacktest.Response{
		created, w.Admin().Patch(stacktest.AdminSale(sale), fields{"name": "Drop"}), w.Admin().Get("/api/admin/sales"), w.Admin().Get(stacktest.AdminSale(sale)),
		w.Anonymous().Get("/api/sales"), w.Anonymous().Get("/api/sales/" + sale),
	}
	w.closeEntries(sale)

	seed := w.publicSale(sale).Seed
	require.Len(t, seed, 64)
	for _, response := range before {
		assert.Contains(t, string(response.Body), seckill.HashOfSeed(seed))
		assert.NotContains(t, string(response.Body), seed)
	}
	for _, e := range crowd {
		assert.Equal(t, seckill.DrawnTicket(seed, e.name), e.ticket)
	}
	assert.Equal(t, seed, stacktest.ListAll[shop.PublicSale](w.Anonymous(), "/api/sales")[0].Seed)
	assert.NotEqual(t, seckill.HashOfSeed(seed), w.publicSale(w.queueSale(nil)).SeedHash)
	assert.Zero(t, w.publicSale(w.CreateSale(nil)).Draw)
}

func TestTheSalesOfAGroupShareOneLine(t *testing.T) {
	w := start(t, stacktest.Racing())
	small := w.queueSale(fields{"group": "shoes", "stock": 1})
	large := w.queueSale(fields{"group": "shoes", "stock": 1, "entriesCloseAt": nil, "turnSeconds": nil})
	settings := func(sale string) []any {
		shown := stacktest.Read[shop.PublicSale](w.Admin().Get(stacktest.AdminSale(sale)))
		return []any{shown.SeedHash, shown.EntriesCloseAt, shown.TurnSeconds}
	}
	assert.EqualValues(t, turnTime/time.Second, settings(large)[2])
	w.EditSale(large, fields{"turnSeconds": 900})
	assert.Equal(t, settings(large), settings(small))
	assert.EqualValues(t, 900, settings(small)[2])

	crowd := w.gather(small, 3)
	assert.Equal(t, crowd[1].ticket, w.closeEntries(large).UpTo)
	w.PlaceOrder(crowd[0].Client, large, nil)
	w.PlaceOrder(crowd[1].Client, small, nil)
	stacktest.AssertProblem(t, crowd[2].Buy(large, nil), http.StatusForbidden, "not_your_turn")
}

func TestADrawThatHasBeenMadeIsNeitherMovedNorReusedUnasked(t *testing.T) {
	w := start(t, stacktest.Racing())
	sale := w.queueSale(fields{"group": "shoes", "entriesCloseAt": stacktest.FromNow(time.Minute)})
	closeAt := stacktest.FromNow(entryTime)
	w.EditSale(sale, fields{"entriesCloseAt": closeAt})
	w.Clock.Advance(time.Minute)
	w.checkedTurn(sale)
	assert.Less(t, w.join("ann", sale).ticket, seckill.LateTickets, "entries were extended")
	w.closeEntries(sale)

	stacktest.AssertProblem(t, w.Admin().Patch(stacktest.AdminSale(sale), fields{"entriesCloseAt": stacktest.FromNow(time.Hour)}), http.StatusConflict, "wrong_state", "draw")
	w.EditSale(sale, fields{"entriesCloseAt": closeAt, "name": "Unchanged is fine"})
	nextWeek := fields{"group": "shoes", "admission": "queue", "startsAt": stacktest.FromNow(7 * 24 * time.Hour), "endsAt": stacktest.FromNow(8 * 24 * time.Hour)}
	stacktest.AssertProblem(t, w.Admin().Post("/api/admin/sales", w.SaleBody(nextWeek)), http.StatusConflict, "wrong_state", "another group")
	nextWeek["entriesCloseAt"] = closeAt
	assert.Equal(t, w.publicSale(sale).Seed, w.publicSale(w.CreateSale(nextWeek)).Seed)
}

func TestSettingsUnderWhichALineCouldNotWorkAreRefused(t *testing.T) {
	w := start(t)
	for cause, body := range map[string]fields{
		"turnSeconds":   {"turnSeconds": 0},
		"before endsAt": {"entriesCloseAt": stacktest.FromNow(2 * time.Hour)},
		"passesFrom":    {"entriesCloseAt": stacktest.FromNow(time.Minute), "passesFrom": stacktest.FromNow(2 * time.Minute)},
	} {
		body["admission"] = "queue"
		stacktest.AssertProblem(t, w.Admin().Post("/api/admin/sales", w.SaleBody(body)), http.StatusUnprocessableEntity, "invalid", cause)
	}
}

func TestARaceCanBecomeAQueueAndARaceAgain(t *testing.T) {
	w := start(t, stacktest.Racing())
	sale := w.CreateSale(fields{"startsAt": stacktest.FromNow(time.Minute)})
	w.EditSale(sale, fields{"startsAt": stacktest.FromNow(-time.Minute), "admission": "queue"})
	stacktest.AssertProblem(t, w.Buyer("ann").Buy(sale, nil), http.StatusForbidden, "pass_required")
	w.Win(w.join("ann", sale).Client, sale, nil)
	w.EditSale(sale, fields{"admission": "race"})
	w.Win(w.Buyer("bob"), sale, nil)
}
