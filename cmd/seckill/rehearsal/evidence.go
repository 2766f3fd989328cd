package rehearsal

import "seckill/shared/platform/apiclient"

// Evidence is what the buyers were told and what the order list shows.
type Evidence struct {
	Buyers, Stock, LimitPerBuyer int
	// GateMayBeLost is as in Plan.
	GateMayBeLost bool

	Wins    []Win
	Repeats []Repeat
	Orders  []apiclient.Order
	// PrivacyProbe is zero if nobody won.
	PrivacyProbe PrivacyProbe
}

// Win is a 202 for a new Idempotency-Key.
type Win struct {
	Buyer, OrderID string
}

// Reply is the lasting answer to a buyer: an order's id, or else the kind of refusal.
type Reply struct {
	OrderID, Refusal string
}

// Repeat is a winning request that was sent again.
type Repeat struct {
	Win
	When Moment
	Got  Reply
}

// Moment is when a request was repeated.
type Moment string

// The moments, in order.
const (
	DuringRush Moment = "during the rush"
	AfterRush  Moment = "after the rush"
	AfterEnd   Moment = "after the sale's end"
)

// PrivacyProbe is what came of asking for one order, as its owner and as a buyer who has none.
type PrivacyProbe struct {
	OwnerRead, StrangerRead, StrangerCancel string
	// StrangerListed is the length of the stranger's own order list.
	StrangerListed int
}

// The two proper outcomes of asking for an order.
const (
	Allowed = "allowed"
	Hidden  = "not found"
)

// unlanded returns the wins that are not in the list under their buyer's name.
func unlanded(wins []Win, orders []apiclient.Order) []Win {
	landed := make(map[Win]bool, len(orders))
	for _, order := range orders {
		landed[Win{order.Buyer, order.ID}] = order.Status != "queued"
	}
	var missing []Win
	for _, win := range wins {
		if !landed[win] {
			missing = append(missing, win)
		}
	}
	return missing
}

// LiveUnits counts the units that these orders hold.
func LiveUnits(orders []apiclient.Order) int {
	units := 0
	for _, order := range orders {
		if order.Live() {
			units += order.Quantity
		}
	}
	return units
}
