package queue_test

import (
	"context"
	"testing"

	"github.com/aws/aws-lambda-go/events"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/platform/platformtest"
	"seckill/shared/platform/queue"
	"seckill/shared/seckill"
)

// Bodies as schema version 1 wrote them. A queue keeps such messages across a release.
const (
	attemptV1 = `{"schemaVersion":1,"message":{"orderId":"v65s0kk3vlbhsrh0tdbouucj-7nrbumfs0pq0ljvpolh4u2uij0","buyer":"ann",` +
		`"quantity":2,"metadata":{"cart":"7"},"saleVersion":4}}`
	gateWorkV1 = `{"schemaVersion":1,"message":{"saleId":"v65s0kk3vlbhsrh0tdbouucj","holds":[{"orderId":"v65s0kk3vlbhsrh0tdbouucj-7nrbumfs0pq0ljvpolh4u2uij0",` +
		`"buyer":"q7nn9fonm4s59r2i7vjgvecu9t","quantity":2,"fingerprint":"15gs761ugu2g","stage":3}],"cursor":"c"}}`
	sweepV1 = `{"schemaVersion":1,"message":{}}`
)

var sale = seckill.NewSaleID("runner", "seed")

func attempt(sale seckill.SaleID, buyer string) seckill.Attempt {
	return seckill.Attempt{
		OrderID: seckill.NewOrderID(sale, buyer, "key"), Buyer: buyer, SaleVersion: 4,
		Purchase: seckill.Purchase{Quantity: 2, Metadata: map[string]string{"cart": "7"}},
	}
}

func assertDecodes[M queue.Message](t *testing.T, body string, want M) {
	t.Helper()
	got, err := queue.Decode[M](body)
	require.NoError(t, err)
	assert.Equal(t, want, got)
}

func TestMessagesOfSchemaVersionOneStillDecode(t *testing.T) {
	won := attempt(sale, "ann")
	cancelled := seckill.Order{ID: won.OrderID, Buyer: "ann", Quantity: 2, Metadata: won.Metadata, Status: seckill.StatusCancelled}
	assertDecodes(t, attemptV1, won)
	assertDecodes(t, gateWorkV1, queue.GateWork{Kind: queue.GateApply, SaleID: sale, Holds: seckill.HoldsOf(cancelled), Cursor: "c"})
	assertDecodes(t, sweepV1, queue.Sweep{Kind: queue.SweepDue})
}

func TestGateWorkThatNoFunctionCanHaveSentIsRefused(t *testing.T) {
	for name, spoil := range map[string]func(*seckill.Hold){
		"another sale's":       func(h *seckill.Hold) { h.OrderID = attempt(seckill.NewSaleID("", "other"), "ann").OrderID },
		"unconfirmed":          func(h *seckill.Hold) { h.Stage = seckill.StageUnconfirmed },
		"no units":             func(h *seckill.Hold) { h.Quantity = 0 },
		"a space in its field": func(h *seckill.Hold) { h.Fingerprint = "a b" },
	} {
		work, err := queue.Decode[queue.GateWork](gateWorkV1)
		require.NoError(t, err)
		spoil(&work.Holds[0])
		_, err = queue.Decode[queue.GateWork](queue.Encode(work))
		assert.Error(t, err, name)
	}
}

func TestOnlyUnreadableMessagesAndFailedGroupsComeAgain(t *testing.T) {
	failing := seckill.NewSaleID("", "failing")
	var handled []seckill.Attempt
	handler := queue.Consumer[seckill.Attempt]{
		Group: func(a seckill.Attempt) string { return string(a.OrderID.Sale()) },
		Handle: func(_ context.Context, group []seckill.Attempt) error {
			if group[0].OrderID.Sale() == failing {
				return assert.AnError
			}
			handled = group
			return nil
		},
	}.Handler(platformtest.Host(nil))
	response, err := handler(t.Context(), events.SQSEvent{Records: []events.SQSMessage{
		{MessageId: "failed", Body: queue.Encode(attempt(failing, "ann"))},
		{MessageId: "1", Body: attemptV1},
		{MessageId: "unreadable", Body: sweepV1},
		{MessageId: "2", Body: queue.Encode(attempt(sale, "bob"))},
	}})
	require.NoError(t, err)
	assert.ElementsMatch(t, []events.SQSBatchItemFailure{{ItemIdentifier: "failed"}, {ItemIdentifier: "unreadable"}}, response.BatchItemFailures)
	assert.Equal(t, []seckill.Attempt{attempt(sale, "ann"), attempt(sale, "bob")}, handled)
}
