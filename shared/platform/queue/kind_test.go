package queue_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"seckill/shared/platform/queue"
	"seckill/shared/seckill"
)

const (
	saleV1  = "v65s0kk3vlbhsrh0tdbouucj"
	orderV1 = saleV1 + "-7nrbumfs0pq0ljvpolh4u2uij0"
)

func enveloped(message string) string { return `{"schemaVersion":1,"message":` + message + `}` }

// assertUpgrades checks both directions of an upgrade: the old body is read as want, and want is
// written as the old body with only a kind added, which an old instance ignores.
func assertUpgrades[M queue.Message](t *testing.T, old, kind string, want M) {
	t.Helper()
	assertDecodes(t, enveloped(old), want)
	assertDecodes(t, queue.Encode(want), want)
	withKind := strings.Replace(fmt.Sprintf(`{"kind":%q,%s`, kind, old[1:]), ",}", "}", 1)
	assert.JSONEq(t, enveloped(withKind), queue.Encode(want))
}

func TestMessagesWithoutAKindAreReadAndTheKindIsAllThatIsNew(t *testing.T) {
	assertUpgrades(t, `{"saleId":"`+saleV1+`"}`, "check", queue.GateWork{Kind: queue.GateCheck, SaleID: saleV1})
	assertUpgrades(t, `{"saleId":"`+saleV1+`","cursor":"c"}`, "check", queue.GateWork{Kind: queue.GateCheck, SaleID: saleV1, Cursor: "c"})
	hold := seckill.Hold{OrderID: orderV1, Buyer: "q7nn9fonm4s59r2i7vjgvecu9t", Quantity: 2, Fingerprint: "15gs761ugu2g", Stage: seckill.StageReleased}
	assertUpgrades(t,
		`{"saleId":"`+saleV1+`","holds":[{"orderId":"`+orderV1+`","buyer":"q7nn9fonm4s59r2i7vjgvecu9t","quantity":2,"fingerprint":"15gs761ugu2g","stage":3}]}`,
		"apply", queue.GateWork{Kind: queue.GateApply, SaleID: saleV1, Holds: []seckill.Hold{hold}})

	assertUpgrades(t, `{}`, "due", queue.Sweep{Kind: queue.SweepDue})
	assertUpgrades(t, `{"orderId":"`+orderV1+`"}`, "order", queue.Sweep{Kind: queue.SweepOrder, OrderID: orderV1})
	assertUpgrades(t, `{"events":"now"}`, "events", queue.Sweep{Kind: queue.SweepEvents, Events: queue.EventsNow})

	assertUpgrades(t, `{"outbox":"o"}`, "fanOut", queue.WebhookWork{Kind: queue.WebhookFanOut, Outbox: "o"})
	assertUpgrades(t, `{"webhook":"w"}`, "send", queue.WebhookWork{Kind: queue.WebhookSend, Webhook: "w"})
	assertUpgrades(t, `{"webhook":"w","courier":3,"fresh":true}`, "send", queue.WebhookWork{Kind: queue.WebhookSend, Webhook: "w", Worker: 3, Fresh: true})
}

func assertRefused[M queue.Message](t *testing.T, message, reason string) {
	t.Helper()
	_, err := queue.Decode[M](enveloped(message))
	assert.ErrorContains(t, err, reason, message)
}

func TestAKindThatIsUnknownOrDoesNotFitItsFieldsIsRefused(t *testing.T) {
	assertRefused[queue.GateWork](t, `{"kind":"drain","saleId":"`+saleV1+`"}`, `kind "drain"`)
	assertRefused[queue.GateWork](t, `{"kind":"apply","saleId":"`+saleV1+`"}`, "must have holds")
	assertRefused[queue.Sweep](t, `{"kind":"carts"}`, `kind "carts"`)
	assertRefused[queue.Sweep](t, `{"kind":"order"}`, "orderId")
	assertRefused[queue.Sweep](t, `{"kind":"events"}`, "when")
	assertRefused[queue.Sweep](t, `{"kind":"due","orderId":"`+orderV1+`"}`, "no other may")
	assertRefused[queue.Sweep](t, `{"kind":"order","orderId":"`+orderV1+`","events":"now"}`, "no other may")
	assertRefused[queue.WebhookWork](t, `{"kind":"mail","webhook":"w"}`, `kind "mail"`)
	assertRefused[queue.WebhookWork](t, `{"kind":"fanOut","webhook":"w"}`, "must name an outbox")
}
