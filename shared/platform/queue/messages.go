package queue

import (
	"errors"

	"seckill/shared/platform"
	"seckill/shared/seckill"
)

// Message is the content of one of the queues.
type Message interface {
	// Check refuses a message that no function can have sent.
	Check() error
}

// Orders returns the queue of winning attempts, which place reads.
func Orders(host *platform.Host) Queue[seckill.Attempt] {
	return open[seckill.Attempt](host, "SECKILL_ORDER_QUEUE")
}

// GateWork asks for something to be done at the gate, for one sale.
type GateWork struct {
	SaleID seckill.SaleID `json:"saleId"`
	// Holds are changes to apply. With none, the message asks for a check of the sale.
	Holds []seckill.Hold `json:"holds,omitempty"`
	// Sale, if set, is loaded first: its stock has fallen by units that the holds release.
	Sale *seckill.Sale `json:"sale,omitempty"`
	// Cursor carries on a rebuild that ran out of time.
	Cursor string `json:"cursor,omitempty"`
}

// Check implements Message.
func (w GateWork) Check() error {
	if id, err := seckill.ParseSaleID(string(w.SaleID)); err != nil || id != w.SaleID {
		return errors.New("saleId is not a sale's id")
	}
	if w.Sale != nil && w.Sale.ID != w.SaleID {
		return errors.New("sale is another sale")
	}
	for _, hold := range w.Holds {
		if err := hold.Check(); err != nil {
			return err
		}
		if hold.OrderID.Sale() != w.SaleID {
			return errors.New("a hold is of another sale")
		}
	}
	return nil
}

// Gate returns the queue that apply reads. Functions outside the VPC reach the gate through it.
func Gate(host *platform.Host) Queue[GateWork] {
	return open[GateWork](host, "SECKILL_GATE_QUEUE")
}

// Sweep is a hint that work has fallen due. What work there is, only the ledger says.
type Sweep struct {
	// OrderID, if set, narrows the hint to an order whose due time has just changed,
	// which the due index may not show yet.
	OrderID seckill.OrderID `json:"orderId,omitempty"`
	// Events, if set, asks for a sweep of the payment provider's events instead of the ledger's orders.
	Events EventSweep `json:"events,omitempty"`
}

// EventSweep says when to read the payment provider's events.
type EventSweep string

// The times to do so.
const (
	EventsIfDue EventSweep = "ifDue"
	EventsNow   EventSweep = "now"
)

// Check implements Message.
func (s Sweep) Check() error {
	if id, _ := seckill.ParseOrderID(string(s.OrderID)); id != s.OrderID {
		return errors.New("orderId is not an order's id")
	}
	return nil
}

// Timers returns the queue that expire reads.
func Timers(host *platform.Host) Queue[Sweep] {
	return open[Sweep](host, "SECKILL_TIMER_QUEUE")
}
