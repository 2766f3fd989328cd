package seckill

import (
	"cmp"
	"time"
)

// Shipment says how goods were sent.
type Shipment struct {
	Carrier  string `json:"carrier,omitempty"`
	Tracking string `json:"tracking,omitempty"`
}

// Fulfilment records that goods were sent.
type Fulfilment struct {
	Shipment
	FulfilledAt time.Time `json:"fulfilledAt"`
}

// Fulfil marks a paid order as sent. On one that is sent already, it corrects the fields that are given.
func (o Order) Fulfil(shipment Shipment, now time.Time) (Order, error) {
	if err := cmp.Or(cleanLine("carrier", &shipment.Carrier), cleanCode("tracking", &shipment.Tracking)); err != nil {
		return o, err
	}
	paid, _ := o.Paid()
	if o.Status != StatusPaid {
		return o, o.wrongState("only a paid order can be fulfilled")
	}
	if paid.Amount > 0 && o.refundsOf(paid, RefundSucceeded, RefundPending) >= paid.Amount {
		return o, Errorf(CodeWrongState, "the order is being refunded in full, so it cannot be fulfilled")
	}
	if o.Disputed() && o.Fulfilment == nil {
		return o, Errorf(CodeWrongState, "the order's money is disputed; wait until the dispute is won, or have the owner override it")
	}
	fulfilment := Fulfilment{FulfilledAt: Instant(now)}
	set(&fulfilment, o.Fulfilment)
	fulfilment.Carrier, fulfilment.Tracking = cmp.Or(shipment.Carrier, fulfilment.Carrier), cmp.Or(shipment.Tracking, fulfilment.Tracking)
	if o.Fulfilment != nil && o.Fulfilment.Shipment == fulfilment.Shipment {
		return o, nil
	}
	o.Fulfilment = &fulfilment
	return o.nextVersion(now), nil
}
