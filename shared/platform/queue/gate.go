package queue

import (
	"errors"

	"seckill/shared/platform"
	"seckill/shared/seckill"
)

// GateKind is what a GateWork asks for.
type GateKind string

// The kinds of GateWork.
const (
	// GateApply brings changes of orders to the gate.
	GateApply GateKind = "apply"
	// GateCheck compares the sale at the gate with the ledger, and rebuilds it if need be.
	GateCheck GateKind = "check"
)

// GateWork asks for something to be done at the gate, for one sale.
type GateWork struct {
	Kind   GateKind       `json:"kind"`
	SaleID seckill.SaleID `json:"saleId"`
	// Holds are the changes of a GateApply.
	Holds []seckill.Hold `json:"holds,omitempty"`
	// Sale, if set, is loaded before the holds are applied. It is sent when units that they release
	// do not go back on sale, so that the gate learns of the lower stock first.
	Sale *seckill.Sale `json:"sale,omitempty"`
	// Cursor lets a GateCheck resume a rebuild that ran out of time.
	Cursor string `json:"cursor,omitempty"`
}

func (w GateWork) withKind() GateWork {
	switch {
	case w.Kind != "":
	case len(w.Holds) > 0:
		w.Kind = GateApply
	default:
		w.Kind = GateCheck
	}
	return w
}

// Check implements Message.
func (w GateWork) Check() error {
	if w.Kind != GateApply && w.Kind != GateCheck {
		return unknownKind(w.Kind)
	}
	if (w.Kind == GateApply) != (len(w.Holds) > 0) {
		return errors.New("an apply must have holds, and a check must have none")
	}
	id, err := seckill.ParseSaleID(string(w.SaleID))
	if err != nil || id != w.SaleID {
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
