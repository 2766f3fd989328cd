package scenario

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

// backUpLedger returns a function that puts the ledger back as it is now. It stops whatever would
// repair the gate by itself, so that the test decides when that happens.
func (w *world) backUpLedger() (restore func()) {
	w.Pause("ReconcileFunction")
	backup := w.ledgerItems()
	return func() {
		w.Pause("ApplyFunction")
		client, table, ctx := dynamodb.NewFromConfig(w.AWS), aws.String(w.Tables["LedgerTable"].Name), w.t.Context()
		kept := map[dynamo.Key]bool{}
		for _, item := range backup {
			kept[item.Key()] = true
			_, err := client.PutItem(ctx, &dynamodb.PutItemInput{TableName: table, Item: item})
			require.NoError(w.t, err)
		}
		for _, item := range w.ledgerItems() {
			if !kept[item.Key()] {
				_, err := client.DeleteItem(ctx, &dynamodb.DeleteItemInput{TableName: table, Key: dynamo.Item{"pk": item["pk"], "sk": item["sk"]}})
				require.NoError(w.t, err)
			}
		}
	}
}

// reconcileAfterRestore requires that the audit finds the problem, and that one run repairs it.
func (w *world) reconcileAfterRestore(sale, problem string) {
	w.t.Helper()
	audit := w.Audit(sale)
	assert.False(w.t, audit.OK)
	assert.Contains(w.t, strings.Join(audit.Problems, "; "), problem)
	assert.Positive(w.t, w.Reconcile().Repairs)
	audit = w.Audit(sale)
	require.Empty(w.t, audit.Problems)
	require.Equal(w.t, audit.Available, audit.GateAvailable)
	require.Zero(w.t, w.Reconcile().Repairs, "a second run finds nothing")
}

func TestAfterARestoreTheGateDropsLaterSettingsAndStock(t *testing.T) {
	w := start(t)
	sibling := w.CreateSale(fields{"group": "runner", "startsAt": stacktest.FromNow(-time.Hour)})
	sale := w.CreateSale(fields{"group": "runner", "stock": 4})
	restore := w.backUpLedger()
	w.Restock(sale, 5).Expect(http.StatusOK)
	w.EditSale(sale, fields{"paused": true})
	restore()

	w.reconcileAfterRestore(sale, "that the ledger does not have")
	assert.EqualValues(t, 4, w.Audit(sale).GateAvailable)
	w.PlaceOrder(w.Buyer("ann"), sale, nil)
	w.PlaceOrder(w.Buyer("bob"), sibling, nil)
}

func TestAfterARestoreAnEditWithAVersionThatTheGateHasSeenTakesEffect(t *testing.T) {
	for name, lostEdits := range map[string]int{"the same version": 1, "a lower version": 2} {
		t.Run(name, func(t *testing.T) {
			w := start(t)
			sale := w.CreateSale(nil)
			restore := w.backUpLedger()
			for range lostEdits {
				w.EditSale(sale, fields{"name": "Lost"})
			}
			restore()
			w.EditSale(sale, fields{"paused": true})
			stacktest.AssertProblem(t, w.Buyer("ann").Buy(sale, nil), http.StatusConflict, "paused")
		})
	}
}

func TestAfterARestoreADeletedSaleIsBackAndCanBeDeletedAgain(t *testing.T) {
	w := start(t)
	back, deletedAgain := w.CreateSale(nil), w.CreateSale(nil)
	restore := w.backUpLedger()
	w.Admin().Delete(stacktest.AdminSale(back)).Expect(http.StatusNoContent)
	w.Restock(deletedAgain, 1).Expect(http.StatusOK)
	w.Restock(deletedAgain, 1).Expect(http.StatusOK)
	restore()

	w.Admin().Delete(stacktest.AdminSale(deletedAgain)).Expect(http.StatusNoContent)
	stacktest.AssertProblem(t, w.Buyer("ann").Buy(deletedAgain, nil), http.StatusNotFound, "not_found")
	w.reconcileAfterRestore(back, "a deletion")
	w.PlaceOrder(w.Buyer("ann"), back, nil)
}

func TestAfterARestoreSalesThatTheLedgerLacksStopSellingAndCounting(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"group": "runner"})
	restore := w.backUpLedger()
	sibling, alone := w.CreateSale(fields{"group": "runner"}), w.CreateSale(nil)
	ann := w.Buyer("ann")
	w.PlaceOrder(ann, sibling, nil)
	w.Settle(sibling)
	restore()

	w.reconcileAfterRestore(sale, "the gate has sale "+sibling)
	for _, lost := range []string{sibling, alone} {
		stacktest.AssertProblem(t, w.Buyer("bob").Buy(lost, nil), http.StatusNotFound, "not_found")
	}
	w.PlaceOrder(ann, sale, nil)
}

func TestAfterARestoreTheGateDropsLaterHoldsEvenIfTheTotalsAgree(t *testing.T) {
	// Each starts with ann's unpaid order in the backup.
	for name, later := range map[string]func(w *world, sale, order string){
		"the unit changed hands": func(w *world, sale, order string) {
			w.CancelOrder(w.Buyer("ann"), order)
			w.PlaceOrder(w.Buyer("bob"), sale, nil)
		},
		"an order came and went": func(w *world, sale, _ string) {
			w.CancelOrder(w.Buyer("bob"), w.PlaceOrder(w.Buyer("bob").WithKey("k"), sale, nil))
		},
		"the order was paid": func(w *world, sale, order string) {
			pay(w.funded("ann", salePrice), order, seckill.MethodBalance).Expect(http.StatusCreated)
			stacktest.Eventually(w.t, "the gate knows", func() bool {
				counts, err := w.Gate().CountsOf(w.t.Context(), seckill.SaleID(sale))
				require.NoError(w.t, err)
				return counts.Sold == 1
			})
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := start(t)
			sale := w.CreateSale(nil)
			order := w.PlaceOrder(w.Buyer("ann"), sale, nil)
			w.Settle(sale)
			restore := w.backUpLedger()
			later(w, sale, order)
			w.Settle(sale)
			restore()

			w.reconcileAfterRestore(sale, "ahead of the ledger")
			stacktest.AssertProblem(t, w.Buyer("ann").Buy(sale, nil), http.StatusConflict, "limit_reached")
			w.PlaceOrder(w.Buyer("bob").WithKey("k"), sale, nil)
		})
	}
}

func TestAfterARestoreTheGateHasTheLedgersLine(t *testing.T) {
	w := start(t)
	sale := w.queueSale(fields{"stock": 1})
	crowd := w.gather(sale, 3)
	w.closeEntries(sale)
	restore := w.backUpLedger()
	w.Clock.Advance(turnTime)
	w.awaitTurn(sale, 2)
	restore()

	assert.Contains(t, w.Audit(sale).Problems, "the gate has a line that the ledger does not have")
	w.Reconcile()
	assert.Empty(t, w.Audit(sale).Problems)
	stacktest.AssertProblem(t, crowd[1].Buy(sale, nil), http.StatusForbidden, "not_your_turn")
	w.PlaceOrder(crowd[0].Client, sale, nil)
}

func TestAfterARestoreAWarmPlaceForgetsTheLaterSettings(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"limitPerBuyer": 2})
	restore := w.backUpLedger()
	w.EditSale(sale, fields{"limitPerBuyer": 1})
	w.PlaceOrder(w.Buyer("ann"), sale, nil)
	w.Settle(sale)
	restore()
	w.Reconcile()
	w.PlaceOrder(w.Buyer("bob"), sale, fields{"quantity": 2})
}
