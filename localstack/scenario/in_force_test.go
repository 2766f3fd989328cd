package scenario

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"seckill/functions/admin"
	"seckill/localstack/stacktest"
)

func TestARestrictionSucceedsOnlyOnceTheGateHasIt(t *testing.T) {
	patch := func(body fields) func(*world, string) stacktest.Response {
		return func(w *world, sale string) stacktest.Response {
			return w.Admin().Patch(stacktest.AdminSale(sale), body)
		}
	}
	for name, test := range map[string]struct {
		send    func(w *world, sale string) stacktest.Response
		refusal string
	}{
		"pause":     {patch(fields{"paused": true}), "paused"},
		"end":       {patch(fields{"endsAt": stacktest.FromNow(-time.Second)}), "ended"},
		"postpone":  {patch(fields{"startsAt": stacktest.FromNow(50 * time.Minute)}), "not_started"},
		"limit":     {patch(fields{"limitPerBuyer": 1}), "limit_reached"},
		"challenge": {patch(fields{"challenge": "work"}), "pass_required"},
		"delete":    {func(w *world, sale string) stacktest.Response { return w.Admin().Delete(stacktest.AdminSale(sale)) }, "not_found"},
		"cut": {func(w *world, sale string) stacktest.Response {
			return w.Admin().WithKey("k").Post(stacktest.AdminSale(sale)+"/stock", fields{"delta": -9})
		}, "insufficient_stock"},
	} {
		t.Run(name, func(t *testing.T) {
			w := start(t)
			sale := w.CreateSale(fields{"limitPerBuyer": 2, "startsAt": stacktest.FromNow(-time.Hour)})
			// Only the repeat can bring the change to the gate.
			w.Pause("ApplyFunction")
			w.Pause("ReconcileFunction")
			w.Links.Redis.Store(stacktest.RedisDown)
			for range 2 {
				response := test.send(w, sale)
				stacktest.AssertProblem(t, response, http.StatusServiceUnavailable, "unavailable", "saved, but not yet in force")
				assert.Equal(t, "not_in_force", response.Text("reason"))
			}

			w.Links.Redis.Store(stacktest.RedisUp)
			stacktest.Eventually(t, "the repeat succeeds", func() bool { return test.send(w, sale).Status < http.StatusMultipleChoices })
			assert.Equal(t, test.refusal, w.Buyer("ann").Buy(sale, fields{"quantity": 2}).Code())
		})
	}
}

func TestAnEditThatIsNotInForceNamesTheVersionToRepeatItWith(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(nil)
	w.Pause("ApplyFunction")
	w.Pause("ReconcileFunction")
	w.Links.Redis.Store(stacktest.RedisDown)
	stacktest.AssertProblem(t, w.Admin().Patch(stacktest.AdminSale(sale), fields{"version": 1, "paused": true}), http.StatusServiceUnavailable, "unavailable", "with the version 2")
	saved := stacktest.Read[admin.Sale](w.Admin().Get(stacktest.AdminSale(sale)))
	assert.Equal(t, []bool{true, true}, []bool{saved.Paused, saved.Unconfirmed})

	w.Links.Redis.Store(stacktest.RedisUp)
	w.Clock.Advance(time.Second) // The breaker lets a call through again.
	assert.True(t, stacktest.Read[admin.Sale](w.Admin().Get(stacktest.AdminSale(sale))).Unconfirmed, "the gate answers, with the old settings")
	assert.False(t, stacktest.Read[admin.Sale](w.Admin().Patch(stacktest.AdminSale(sale), fields{"version": 2, "paused": true})).Unconfirmed)
	stacktest.AssertProblem(t, w.Buyer("ann").Buy(sale, nil), http.StatusConflict, "paused")
}

func TestAnEditThatRestrictsNothingSucceedsWithoutTheGateAndSaysSo(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"paused": true})
	w.Links.Redis.Store(stacktest.RedisDown)
	assert.True(t, stacktest.Read[admin.Sale](w.Admin().Patch(stacktest.AdminSale(sale), fields{"name": "Relaunch", "paused": false})).Unconfirmed)
	assert.True(t, stacktest.Read[admin.Sale](w.Restock(sale, 1)).Unconfirmed)
}
