package seckill

import "time"

// RetryWindow is how long after a sale's end a winner's retry still gets the order's id.
const RetryWindow = 24 * time.Hour

// Offer is what anyone may know of a sale.
type Offer struct {
	ID                   SaleID    `json:"id"`
	SKU                  string    `json:"sku"`
	Name                 string    `json:"name"`
	Group                string    `json:"group" doc:"Sales of one group share each buyer's limit."`
	Label                string    `json:"label" doc:"Tells the sales of a group apart."`
	Price                int64     `json:"price" doc:"Of one unit, in minor units, with tax."`
	ListPrice            int64     `json:"listPrice" doc:"The usual price, for comparison."`
	ShippingFee          int64     `json:"shippingFee" doc:"Added once to each order."`
	Currency             string    `json:"currency"`
	Stock                int64     `json:"stock" doc:"All units, sold or not."`
	LimitPerBuyer        int64     `json:"limitPerBuyer"`
	StartsAt             time.Time `json:"startsAt"`
	EndsAt               time.Time `json:"endsAt" doc:"The first instant at which the sale is closed."`
	PaymentWindowSeconds int64     `json:"paymentWindowSeconds"`
	PaymentMethods       []Method  `json:"paymentMethods,omitempty" doc:"The ways to pay."`
	CheckoutURL          string    `json:"checkoutUrl,omitempty" doc:"The merchant's own checkout."`
	Challenge            string    `json:"challenge" enum:"none,work,image,math,slider" doc:"What a buyer must solve to get a pass."`
	Admission            string    `json:"admission" enum:"race,queue" doc:"In a queue, buyers are called in turns."`
	PassesFrom           time.Time `json:"passesFrom" doc:"When challenges and passes can first be had."`
	EntriesCloseAt       time.Time `json:"entriesCloseAt" doc:"In a queue, those who join before this are in the draw, and the rest follow them."`
	TurnSeconds          int64     `json:"turnSeconds" doc:"In a queue, how long those who are called have to buy."`
	Version              int64     `json:"version"`
}

// Controls is what only admins see of a sale.
type Controls struct {
	Paused     bool       `json:"paused"`
	Listed     bool       `json:"listed"`
	Test       bool       `json:"test"`
	RateLimits RateLimits `json:"rateLimits"`
	AutoBlock  bool       `json:"autoBlock" doc:"Suspects are blocked without an admin's word."`
	CreatedAt  time.Time  `json:"createdAt"`
	UpdatedAt  time.Time  `json:"updatedAt"`
}

// RateLimits bounds new attempts to buy. Zero is no limit.
type RateLimits struct {
	PerBuyer       int64 `json:"perBuyer" doc:"Attempts a second."`
	PerBuyerMinute int64 `json:"perBuyerMinute" doc:"Attempts a minute."`
	PerAddress     int64 `json:"perAddress" doc:"Attempts a second from one IPv4 address or IPv6 /64."`
	PerSale        int64 `json:"perSale" doc:"Attempts a second."`
}

// Sale is some units of one product, offered for a time.
type Sale struct {
	Offer
	Controls
	// Shards is how many items hold the stock. It never falls.
	Shards int `json:"shards"`
	// PeakLimit is the highest limit that orders may have been placed under.
	PeakLimit int64 `json:"peakLimit"`
	// Started is set by the first edit after the start, and fixes the price even if the start is then moved later.
	Started bool `json:"started,omitempty"`
	// ClearAt is when the gate may forget the sale.
	ClearAt time.Time `json:"clearAt"`
	Deleted bool      `json:"deleted,omitempty"`
	// Retired means that the gate has forgotten the sale, and reconcile no longer visits it.
	Retired bool `json:"retired,omitempty"`
}

// Finished reports whether the gate has no more use for the sale.
func (s Sale) Finished(now time.Time) bool {
	return s.Deleted || s.Retired || !now.Before(s.ClearAt)
}

// TestsInRealGroup reports whether this is a test sale with the group tag of real ones, as earlier
// releases made them. Its id cannot change, so the gate and the ledger count its orders apart.
func (s Sale) TestsInRealGroup() bool { return s.Test && !s.ID.HasTestTag() }

// Public reports whether the sale belongs in public lists.
func (s Sale) Public() bool { return s.Listed && !s.Test && !s.Deleted }

// Delete returns the sale as deleted. Its record stays, because its orders name it.
func (s Sale) Delete(now time.Time) Sale {
	s.Deleted = true
	return s.next(now)
}

// Retire returns the sale marked as cleared from the gate.
func (s Sale) Retire(now time.Time) Sale {
	s.Retired = true
	return s.next(now)
}

func (s Sale) next(now time.Time) Sale {
	s.Version++
	s.UpdatedAt = Instant(now)
	return s
}

// Instant is a time as it is stored: in UTC, to the millisecond.
func Instant(t time.Time) time.Time { return t.UTC().Truncate(time.Millisecond) }
