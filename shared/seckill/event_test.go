package seckill_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"seckill/shared/seckill"
)

func TestEventsOfAChange(t *testing.T) {
	order := func(version int64, status seckill.Status, tracking string) seckill.Order {
		made := seckill.Order{ID: "order", Version: version, Status: status, Details: seckill.Details{Contact: &seckill.Contact{Email: "mei@example.com"}}}
		if tracking != "" {
			made.Fulfilment = &seckill.Fulfilment{Shipment: seckill.Shipment{Tracking: tracking}}
		}
		return made
	}
	none, unpaid, paid, shipped := seckill.Order{}, order(1, "pending_payment", ""), order(2, "paid", ""), order(3, "paid", "A")
	ids := map[string]bool{}
	for _, test := range []struct {
		before, after seckill.Order
		want          []seckill.EventType
	}{
		{none, unpaid, []seckill.EventType{"order.created"}},
		{none, order(1, "rejected", ""), []seckill.EventType{"order.rejected"}},
		{unpaid, order(2, "pending_payment", ""), nil},
		{unpaid, paid, []seckill.EventType{"order.paid"}},
		{unpaid, order(2, "cancelled", ""), []seckill.EventType{"order.cancelled"}},
		{unpaid, order(2, "expired", ""), []seckill.EventType{"order.expired"}},
		{paid, order(3, "paid", ""), nil},
		{paid, shipped, []seckill.EventType{"order.fulfilled"}},
		{shipped, order(4, "paid", "A"), nil},
		{shipped, order(4, "paid", "B"), []seckill.EventType{"order.fulfilled"}},
		{shipped, order(4, "refunded", "A"), []seckill.EventType{"order.refunded"}},
	} {
		change := seckill.OrderChange{Before: test.before, After: test.after}
		var got []seckill.EventType
		for _, event := range change.Events() {
			got = append(got, event.Type)
			assert.NotContains(t, string(event.Data), "mei@example.com")
			assert.NotContains(t, ids, event.ID)
			ids[event.ID] = true
		}
		assert.Equal(t, test.want, got, "%+v", change)
		for _, again := range change.Events() {
			assert.Contains(t, ids, again.ID)
		}
	}
}
