package scenario

import (
	"encoding/json"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/ledger/ledgertest"
	"seckill/shared/seckill"
)

func TestARehearsalSharesNoLimitWithRealSales(t *testing.T) {
	// Each returns a test sale and a real one that name the same group.
	for name, create := range map[string]func(w *world) (test, live string){
		"by name": func(w *world) (string, string) {
			return w.CreateSale(fields{"group": "runner", "test": true}), w.CreateSale(fields{"group": "Runner"})
		},
		"by the test sale's id": func(w *world) (string, string) {
			test := w.CreateSale(fields{"test": true})
			return test, w.CreateSale(fields{"group": test})
		},
		"by the real sale's id": func(w *world) (string, string) {
			live := w.CreateSale(nil)
			return w.CreateSale(fields{"group": live, "test": true}), live
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := start(t)
			test, live := create(w)
			ann, bob := w.funded("ann", salePrice), w.funded("bob", salePrice)
			w.paidOrder(ann, test)
			w.paidOrder(bob, test)
			w.PlaceOrder(ann, live, nil)

			// Each kind still shares the limit within itself.
			group := w.Admin().Get(stacktest.AdminSale(test)).Text("group")
			stacktest.AssertProblem(t, bob.Buy(w.CreateSale(fields{"group": group, "test": true}), nil), http.StatusConflict, "limit_reached")
			stacktest.AssertProblem(t, ann.Buy(w.CreateSale(fields{"group": group}), nil), http.StatusConflict, "limit_reached")

			w.Admin().Delete(stacktest.AdminSale(test)).Expect(http.StatusNoContent)
			w.PlaceOrder(bob, live, nil)
		})
	}
}

func TestARehearsalSharesNoLineDrawOrPassWithRealSales(t *testing.T) {
	w := start(t)
	test := w.queueSale(fields{"group": "runner", "test": true})
	tester := w.join("ann", test)
	w.closeEntries(test)

	live := w.queueSale(fields{"group": "runner", "entriesCloseAt": stacktest.FromNow(2 * entryTime)})
	assert.NotEqual(t, w.publicSale(test).SeedHash, w.publicSale(live).SeedHash)
	assert.Empty(t, stacktest.ListAll[seckill.Entrant](w.Admin(), stacktest.AdminSale(live)+"/line"))
	stacktest.AssertProblem(t, tester.Buy(live, nil), http.StatusForbidden, "pass_required")
}

// firstReleaseTestSale stores a test sale as the first release did: with the group tag of real
// sales, and with state at the gate that counts its holds among theirs.
func (w *world) firstReleaseTestSale(group, admission string) string {
	ctx := w.t.Context()
	asReal := ledgertest.OpenSale(w.t, "rehearsal", group, 10, 1)
	asReal.Admission = admission
	test := asReal
	test.Test = true
	ledgertest.StoreSale(w.t, w.Ledger(), test)
	test, err := w.Ledger().Sale(ctx, test.ID)
	require.NoError(w.t, err)
	document, err := json.Marshal(test)
	require.NoError(w.t, err)
	_, err = w.Gate().Load(ctx, asReal)
	require.NoError(w.t, err)
	counts, err := w.Gate().CountsOf(ctx, asReal.ID)
	require.NoError(w.t, err)
	opened, err := w.Gate().Open(ctx, asReal.ID, counts.Epoch)
	require.NoError(w.t, err)
	require.True(w.t, opened)
	require.NoError(w.t, w.RedisClient().HSet(ctx, w.GateKey(string(test.ID)), string(test.ID)+":sale", document).Err())
	return string(test.ID)
}

func TestATestSaleOfTheFirstReleaseCountsTowardNoRealLimit(t *testing.T) {
	for name, deleted := range map[string]bool{"deleted": true, "kept": false} {
		t.Run(name, func(t *testing.T) {
			w := start(t)
			test := w.firstReleaseTestSale("runner", seckill.AdmissionRace)
			ann, bob := w.funded("ann", salePrice), w.Buyer("bob")
			w.paidOrder(ann, test)
			w.Settle(test)
			if deleted {
				w.Admin().Delete(stacktest.AdminSale(test)).Expect(http.StatusNoContent)
			}
			live := w.CreateSale(fields{"group": "runner"})
			require.Equal(t, seckill.SaleID(test).GroupTag(), seckill.SaleID(live).GroupTag())
			w.Reconcile()

			w.PlaceOrderOnceOnSale(ann, live)
			stacktest.AssertProblem(t, ann.Buy(live, nil), http.StatusConflict, "limit_reached")
			assert.Equal(t, seckill.CodeLimitReached, ledgertest.Place(t, w.Ledger(), ledgertest.Attempt(seckill.SaleID(live), "ann", "past the gate", 1))[0].Reason)
			if !deleted {
				w.PlaceOrder(bob, live, nil)
				w.PlaceOrder(bob, test, nil)
				stacktest.AssertProblem(t, ann.Buy(test, nil), http.StatusConflict, "limit_reached")
			}
		})
	}
}

func TestATestSaleOfTheFirstReleaseCostsNobodyTheirTurn(t *testing.T) {
	w := start(t)
	test := w.firstReleaseTestSale("runner", seckill.AdmissionRace)
	w.paidOrder(w.funded("ann", salePrice), test)
	w.Admin().Delete(stacktest.AdminSale(test)).Expect(http.StatusNoContent)
	live := w.queueSale(fields{"group": "runner", "stock": 1})
	ann := w.join("ann", live)
	assert.Equal(t, ann.ticket, w.closeEntries(live).UpTo)
	w.PlaceOrder(ann.Client, live, nil)
}

func TestARealSaleCannotJoinTheLineOfATestSaleOfTheFirstRelease(t *testing.T) {
	w := start(t)
	w.firstReleaseTestSale("runner", seckill.AdmissionQueue)
	refused := w.Admin().Post("/api/admin/sales", w.SaleBody(fields{"group": "runner", "admission": "queue"}))
	stacktest.AssertProblem(t, refused, http.StatusConflict, "wrong_state", "test sale", "another group")
}

func TestAWarmPlaceLandsNoOrderInADeletedTestSale(t *testing.T) {
	d := stores(t)
	warm, other := newLedger(d), newLedger(d)
	sale := ledgertest.OpenSale(t, "seed", "", 5, 1)
	sale.Test = true
	ledgertest.StoreSale(t, other, sale)
	first := ledgertest.Place(t, warm, ledgertest.Attempt(sale.ID, "ann", "k", 1))
	_, err := other.DeleteSale(t.Context(), sale.ID, time.Now())
	require.NoError(t, err)
	ledgertest.Cancel(t, other, first...)
	assert.Equal(t, seckill.CodeEnded, ledgertest.Place(t, warm, ledgertest.Attempt(sale.ID, "bob", "k", 1))[0].Reason)
}
