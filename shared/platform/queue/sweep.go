package queue

import (
	"errors"

	"seckill/shared/platform"
	"seckill/shared/seckill"
)

// SweepKind is what a Sweep asks expire to look at.
type SweepKind string

// The kinds of Sweep.
const (
	// SweepDue is for all the orders that are due.
	SweepDue SweepKind = "due"
	// SweepOrder is for one order whose due time has just changed, which the due index may not show yet.
	SweepOrder SweepKind = "order"
	// SweepEvents is for the payment provider's events.
	SweepEvents SweepKind = "events"
)

// Sweep is a hint that work may have fallen due. The ledger decides whether it has.
type Sweep struct {
	Kind SweepKind `json:"kind"`
	// OrderID is the order of a SweepOrder.
	OrderID seckill.OrderID `json:"orderId,omitempty"`
	// Events says when a SweepEvents is to run.
	Events EventSweep `json:"events,omitempty"`
}

// EventSweep says when to read the payment provider's events.
type EventSweep string

// The times to do so.
const (
	EventsIfDue EventSweep = "ifDue"
	EventsNow   EventSweep = "now"
)

func (s Sweep) withKind() Sweep {
	switch {
	case s.Kind != "":
	case s.Events != "":
		s.Kind = SweepEvents
	case s.OrderID != "":
		s.Kind = SweepOrder
	default:
		s.Kind = SweepDue
	}
	return s
}

// Check implements Message.
func (s Sweep) Check() error {
	// No orderId at all passes too.
	id, _ := seckill.ParseOrderID(string(s.OrderID))
	switch {
	case s.Kind != SweepDue && s.Kind != SweepOrder && s.Kind != SweepEvents:
		return unknownKind(s.Kind)
	case id != s.OrderID:
		return errors.New("orderId is not an order's id")
	case (s.Kind == SweepOrder) != (s.OrderID != ""):
		return errors.New("a sweep of one order must have an orderId, and no other may")
	case (s.Kind == SweepEvents) != (s.Events != ""):
		return errors.New("a sweep of events must say when, and no other may")
	}
	return nil
}

// Timers returns the queue that expire reads.
func Timers(host *platform.Host) Queue[Sweep] {
	return open[Sweep](host, "SECKILL_TIMER_QUEUE")
}
