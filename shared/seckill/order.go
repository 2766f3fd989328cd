package seckill

import "time"

// Status is where an order stands.
type Status string

// The statuses. A queued order is not in the ledger yet.
const (
	StatusQueued         Status = "queued"
	StatusPendingPayment Status = "pending_payment"
	StatusPaid           Status = "paid"
	StatusCancelled      Status = "cancelled"
	StatusExpired        Status = "expired"
	StatusRefunded       Status = "refunded"
	StatusRejected       Status = "rejected"
)

// StoredStatuses are those that an order in the ledger can have.
var StoredStatuses = []Status{StatusPendingPayment, StatusPaid, StatusCancelled, StatusExpired, StatusRefunded, StatusRejected}

// Order is the ledger's record of an attempt. It keeps the name and price that it was placed with.
type Order struct {
	ID        OrderID           `json:"id"`
	SaleID    SaleID            `json:"saleId"`
	Buyer     string            `json:"buyer"`
	SKU       string            `json:"sku"`
	Name      string            `json:"name"`
	Label     string            `json:"label,omitempty"`
	Quantity  int64             `json:"quantity"`
	Amount    int64             `json:"amount" doc:"Price times quantity plus the shipping fee, in minor units."`
	Currency  string            `json:"currency"`
	Status    Status            `json:"status" enum:"pending_payment,paid,cancelled,expired,refunded,rejected"`
	Reason    Code              `json:"reason,omitempty" doc:"Why it was rejected: sold_out, insufficient_stock, limit_reached or ended."`
	PayBy     time.Time         `json:"payBy,omitzero" required:"false" doc:"Absent from a rejected order."`
	Metadata  map[string]string `json:"metadata"`
	Test      bool              `json:"test,omitempty" doc:"The order was made in a test sale."`
	Version   int64             `json:"version"`
	CreatedAt time.Time         `json:"createdAt"`
	UpdatedAt time.Time         `json:"updatedAt"`

	ExtendedFrom time.Time `json:"extendedFrom,omitzero" required:"false" doc:"The first payBy, if an admin has moved it."`
	ReleasedAt   time.Time `json:"releasedAt,omitzero" required:"false" doc:"When it was cancelled or expired."`

	PaidAt            time.Time   `json:"paidAt,omitzero" required:"false"`
	CancelRequestedAt time.Time   `json:"cancelRequestedAt,omitzero" required:"false" doc:"A cancel that must first end a Stripe session."`
	Payments          []Payment   `json:"payments,omitempty" doc:"Every attempt to pay."`
	Refunds           []Refund    `json:"refunds,omitempty"`
	Disputes          []Dispute   `json:"disputes,omitempty" doc:"One that is open or lost stops fulfilment, unless it is overridden."`
	Fulfilment        *Fulfilment `json:"fulfilment,omitempty"`
	Archived          bool        `json:"archived,omitempty" doc:"Admins' lists leave it out. Buyers are not shown this."`
	DetailsErased     bool        `json:"detailsErased,omitempty" doc:"Contact and address were erased, and none has been given since."`
	HasDetails        bool        `json:"hasDetails,omitempty" doc:"Contact or address were given. They are absent if they have since been erased."`
	// Details are stored apart, so that they can be erased. An order has them only where a
	// change sets them, or a reader has asked the ledger for them.
	Details

	// FollowUp is when to ask the provider next, while the order awaits it.
	FollowUp FollowUp `json:"-"`
	// RefundServerErrors counts, by refund, the times that the provider has answered it with a 500.
	RefundServerErrors map[string]int `json:"-"`
	// DetailChanges counts the times that the buyer has replaced the details of an open checkout.
	DetailChanges int `json:"-"`
	// Shard is a stock shard that is known to exist, for the units to return to.
	Shard int `json:"-"`
}

// QueuedOrder is all that is known of an order until the ledger has it.
type QueuedOrder struct {
	ID     OrderID `json:"id"`
	SaleID SaleID  `json:"saleId"`
	Status Status  `json:"status" enum:"queued"`
}

// Queued describes the order with this id as queued.
func Queued(id OrderID) QueuedOrder {
	return QueuedOrder{ID: id, SaleID: id.Sale(), Status: StatusQueued}
}

// Live reports whether the order holds units and counts toward its buyer's limit.
func (o Order) Live() bool { return o.Status == StatusPendingPayment || o.Status == StatusPaid }

func (o Order) nextVersion(now time.Time) Order {
	o.Version++
	// Clocks differ between functions, and a sync by updatedAt must never see it fall.
	if Instant(now).After(o.UpdatedAt) {
		o.UpdatedAt = Instant(now)
	}
	return o
}

// OrderChange is one step in an order's life. Before is the zero value for a new order.
type OrderChange struct{ Before, After Order }

// Archive hides a closed order from admins' lists.
func (o Order) Archive(now time.Time) (Order, error) {
	if o.Live() {
		return o, o.wrongState("only a closed order can be archived")
	}
	if o.Archived {
		return o, nil
	}
	o.Archived = true
	return o.nextVersion(now), nil
}

// Unarchive puts an order back in admins' lists.
func (o Order) Unarchive(now time.Time) Order {
	if !o.Archived {
		return o
	}
	o.Archived = false
	return o.nextVersion(now)
}

// ForBuyer returns the order as its buyer sees it.
func (o Order) ForBuyer() Order {
	o.Archived = false
	return o
}

func (o Order) wrongState(rule string) error {
	if o.Status == StatusPendingPayment && !o.CancelRequestedAt.IsZero() {
		return Errorf(CodeWrongState, "the order is being cancelled; %s", rule)
	}
	return Errorf(CodeWrongState, "the order is %s; %s", o.Status, rule)
}
