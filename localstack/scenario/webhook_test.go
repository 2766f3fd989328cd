package scenario

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/notify/webhooks"
)

func TestWebhooksAreCreatedOnceListedAndDeleted(t *testing.T) {
	w := start(t)
	admin, draft := w.Admin(), fields{"url": "http://127.0.0.1:1/hook"} // No event happens, so it is never called.
	first := admin.WithKey("first").Post(adminWebhooks, draft).Expect(http.StatusCreated)
	assert.Regexp(t, `^whsec_[A-Za-z0-9+/]{43}=$`, first.Text("secret"))
	assert.JSONEq(t, string(first.Body), string(admin.WithKey("first").Post(adminWebhooks, draft).Expect(http.StatusCreated).Body))
	stacktest.AssertProblem(t, admin.WithKey("first").Post(adminWebhooks, fields{"url": "http://127.0.0.1:1/other"}), 422, "idempotency_mismatch")
	stacktest.AssertProblem(t, admin.Post(adminWebhooks, fields{"url": "https://10.0.0.1/hook"}), 422, "invalid", "url", "public")
	stacktest.AssertProblem(t, w.Buyer("mei").Post(adminWebhooks, draft), 401, "unauthorized")

	codes := together(webhooks.MaxWebhooks+1, func(int) string { return admin.Post(adminWebhooks, draft).Code() })
	assert.Equal(t, "limit_reachedlimit_reached", strings.Join(codes, ""))
	assert.Len(t, stacktest.ListAll[webhooks.Webhook](admin, adminWebhooks+"?limit=3"), webhooks.MaxWebhooks)
	path := adminWebhooks + "/" + first.Text("id")
	assert.NotContains(t, string(admin.Get(adminWebhooks).Body)+string(admin.Get(path).Expect(http.StatusOK).Body), "whsec_")
	stacktest.AssertProblem(t, admin.Get(adminWebhooks+"?cursor=x"), 422, "invalid", "cursor")
	stacktest.AssertProblem(t, admin.Get(path+"/deliveries?status=lost"), 422, "invalid", "status")
	stacktest.AssertProblem(t, admin.Post(path+"/deliveries/none/replay", nil), 404, "not_found")

	admin.Delete(path).Expect(http.StatusNoContent)
	stacktest.AssertProblem(t, admin.Delete(path), 404, "not_found")
	stacktest.AssertProblem(t, admin.Get(path+"/deliveries"), 404, "not_found")
	assert.Len(t, stacktest.ListAll[webhooks.Webhook](admin, adminWebhooks), webhooks.MaxWebhooks-1)
}

func TestEveryWebhookHearsOfOrdersButNotOfTestSales(t *testing.T) {
	w := start(t)
	receivers := []*receiver{w.receiver(http.StatusOK), w.receiver(http.StatusOK)}
	mei, sale := w.Buyer("mei"), w.CreateSale(nil)
	w.CancelOrder(mei, w.PlaceOrder(mei, w.CreateSale(fields{"test": true}), nil))
	cancelled := w.PlaceOrder(mei, sale, nil)
	w.CancelOrder(mei, cancelled)
	expired := w.PlaceOrder(w.Buyer("omar"), sale, nil)
	w.Clock.Advance(31 * time.Minute)
	w.Reconcile()

	for _, r := range receivers {
		r.await("order.created", 2)
		assert.Equal(t, stacktest.Read[fields](w.Admin().Get("/api/admin/orders/"+cancelled)), r.data("order.cancelled"))
		assert.Subset(t, r.data("order.expired"), fields{"id": expired, "status": "expired", "version": 2.0})
		r.awaitDeliveries("delivered", 4)
		assert.Len(t, r.deliveries(""), 4)
	}
}

func TestAnOrderThatTheLedgerRejectsIsAnnounced(t *testing.T) {
	w := start(t)
	r, sale := w.receiver(http.StatusOK), w.CreateSale(fields{"stock": 1})
	rollBack := w.SnapshotGate(sale)
	w.Pause("PlaceFunction")
	w.Win(w.Buyer("mei"), sale, nil)
	rollBack()
	w.Clock.Advance(time.Minute) // buy forgets mei's win, and so cannot tell that the gate went back.
	w.Win(w.Buyer("omar"), sale, nil)
	w.Resume("PlaceFunction")

	r.await("order.created", 1)
	assert.Subset(t, r.data("order.rejected"), fields{"status": "rejected", "reason": "sold_out"})
}

func TestAFailedDeliveryIsRetriedWithoutReconcile(t *testing.T) {
	w := start(t)
	w.Pause("ReconcileFunction")
	r := w.receiver(http.StatusInternalServerError)
	w.PlaceOrder(w.Buyer("mei"), w.CreateSale(nil), nil)
	pending := r.awaitDeliveries("pending", 1)[0]
	assert.Equal(t, "HTTP 500", pending.LastResult)
	assert.True(t, pending.NextAttemptAt.After(pending.LastAttemptAt))

	r.status.Store(http.StatusOK)
	delivered := r.awaitDeliveries("Delivered", 1)[0]
	assert.Equal(t, r.await("order.created", 1)[0].ID, delivered.ID)
	assert.Greater(t, delivered.Attempts, pending.Attempts)
	assert.Equal(t, "HTTP 200", delivered.LastResult)
}

func TestDeliveriesFailAfterADayAndCanBeReplayed(t *testing.T) {
	w := start(t)
	r, sale := w.receiver(http.StatusInternalServerError), w.CreateSale(fields{"endsAt": stacktest.FromNow(48 * time.Hour), "paymentWindowSeconds": 200000})
	for i := range 3 {
		w.PlaceOrder(w.Buyer(buyerName(i)), sale, nil)
	}
	r.awaitDeliveries("pending", 3)
	w.Clock.Advance(webhooks.DeliveryWindow)
	w.Reconcile()
	failed := r.awaitDeliveries("failed", 3)

	r.status.Store(http.StatusOK)
	replayed := stacktest.Read[webhooks.Delivery](w.Admin().Post(fmt.Sprint(r.path, "/deliveries/", failed[0].ID, "/replay"), nil))
	assert.Equal(t, webhooks.DeliveryPending, replayed.Status)
	assert.Equal(t, failed[0].ID, r.await("order.created", 1)[0].ID)
	assert.Equal(t, fields{"replayed": 2.0}, stacktest.Read[fields](w.Admin().Post(r.path+"/replay", nil)))
	r.awaitDeliveries("delivered", 3)
}

func TestReconcileSendsWhatLostHintsLeftBehind(t *testing.T) {
	w := start(t)
	w.Pause("ReconcileFunction")
	r, sale := w.receiver(http.StatusOK), w.CreateSale(nil)
	w.Links.CutSQS("PlaceFunction")
	restore := w.Links.CutSQS("NotifyFunction")
	w.PlaceOrder(w.Buyer("mei"), sale, nil)
	w.Settle(sale)
	require.Empty(t, r.deliveries(""))

	w.Clock.Advance(2 * time.Minute)
	assert.Equal(t, 1, w.Reconcile().Repairs)
	stacktest.Eventually(t, "the outbox is fanned out", func() bool { return len(r.deliveries("pending")) == 1 })
	require.Zero(t, r.calls.Load())

	restore()
	w.Reconcile()
	r.await("order.created", 1)
}

func TestPersonalDetailsAreSentButNotStoredWithEvents(t *testing.T) {
	const email = "mei@example.com"
	w := start(t)
	r, mei, admin := w.receiver(http.StatusOK), w.Buyer("mei"), w.Admin()
	id := w.PlaceOrder(mei, w.CreateSale(nil), nil)
	admin.Post("/api/admin/accounts/mei/credits", fields{"amount": 9900}).Expect(http.StatusCreated)
	mei.Post("/api/orders/"+id+"/payments", fields{"method": "balance", "contact": fields{"email": email}}).Expect(http.StatusCreated)
	admin.Post("/api/admin/orders/"+id+"/fulfil", fields{"tracking": "1Z999"}).Expect(http.StatusOK)
	assert.Equal(t, fields{"email": email}, r.data("order.paid")["contact"])
	assert.Equal(t, stacktest.Read[fields](admin.Get("/api/admin/orders/"+id)), r.data("order.fulfilled"))
	r.awaitDeliveries("delivered", 3)

	// This event stays in the outbox, and the others are in deliveries.
	w.Pause("NotifyFunction")
	admin.Post("/api/admin/orders/"+id+"/refund", fields{}).Expect(http.StatusOK)
	admin.Post("/api/admin/accounts/mei/erase", nil).Expect(http.StatusOK)
	table, err := dynamodb.NewFromConfig(w.AWS).Scan(t.Context(), &dynamodb.ScanInput{TableName: new(w.Tables["LedgerTable"].Name)})
	require.NoError(t, err)
	stored, err := json.Marshal(table.Items)
	require.NoError(t, err)
	assert.Contains(t, string(stored), "order.refunded")
	assert.NotContains(t, string(stored), email)

	w.Resume("NotifyFunction")
	assert.NotContains(t, r.data("order.refunded"), "contact")
}
