package seckill

// Stage is how far a hold has come. It only rises, so holds can reach the gate in any order,
// any number of times. The gate's scripts use the same numbers.
type Stage int

// The stages.
const (
	StageUnconfirmed Stage = iota
	StageConfirmed
	StagePaid
	StageReleased
)

// Hold is what the gate knows of an order.
type Hold struct {
	OrderID     OrderID  `json:"orderId"`
	Buyer       BuyerKey `json:"buyer"`
	Quantity    int64    `json:"quantity"`
	Fingerprint string   `json:"fingerprint"`
	Stage       Stage    `json:"stage"`
	// UnpaidTime is what Order.UnpaidTime returns.
	UnpaidTime int64 `json:"unpaidTime,omitempty"`
}

// Check refuses a hold that no order can have given.
func (h Hold) Check() error {
	id, err := ParseOrderID(string(h.OrderID))
	if err != nil || id != h.OrderID || len(h.Buyer) != digestChars || !inAlphabet(string(h.Buyer)+h.Fingerprint) ||
		h.Fingerprint == "" || h.Stage < StageConfirmed || h.Stage > StageReleased || h.UnpaidTime < 0 || h.UnpaidTime > oneWindow {
		return Errorf(CodeInvalid, "the hold is malformed")
	}
	return checkRange("quantity", h.Quantity, 1, MaxQuantity)
}

// HoldsOf returns the holds that the gate should have for the orders.
func HoldsOf(orders ...Order) []Hold {
	holds := make([]Hold, len(orders))
	for i, order := range orders {
		holds[i] = Hold{
			OrderID: order.ID, Buyer: KeyOfBuyer(order.Buyer), Quantity: order.Quantity, Stage: order.Stage(), UnpaidTime: order.UnpaidTime(),
			Fingerprint: Purchase{Quantity: order.Quantity, Metadata: order.Metadata}.Fingerprint(),
		}
	}
	return holds
}

// Stage is the stage of the order's hold.
func (o Order) Stage() Stage {
	switch o.Status {
	case StatusPendingPayment:
		return StageConfirmed
	case StatusPaid:
		return StagePaid
	default:
		return StageReleased
	}
}
