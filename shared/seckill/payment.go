package seckill

import (
	"cmp"
	"slices"
	"time"
)

// PaymentStatus is where an attempt to pay stands.
type PaymentStatus string

// The statuses of a payment.
const (
	PaymentPending   PaymentStatus = "pending"
	PaymentSucceeded PaymentStatus = "succeeded"
	PaymentExpired   PaymentStatus = "expired"
)

// Payment is one attempt to pay an order. It is stored in the order, so the order's version is the
// one condition that keeps paying, closing and refunding from crossing.
type Payment struct {
	ID          string        `json:"id"`
	Method      Method        `json:"method" enum:"balance,stripe,merchant"`
	Status      PaymentStatus `json:"status" enum:"pending,succeeded,expired"`
	Amount      int64         `json:"amount"`
	Currency    string        `json:"currency"`
	CheckoutURL string        `json:"checkoutUrl,omitempty" doc:"Where to send the buyer, while it is pending."`
	SessionID   string        `json:"sessionId,omitempty" doc:"Stripe's Checkout Session."`
	Reference   string        `json:"reference,omitempty" doc:"Stripe's PaymentIntent, or the merchant's own reference."`
	Surplus     bool          `json:"surplus,omitempty" doc:"The money came for an order that was closed or already paid, and is refunded."`
	Test        bool          `json:"test,omitempty" doc:"It was made with Stripe's test key, so no real money moved."`
	CreatedAt   time.Time     `json:"createdAt"`
}

func (p Payment) ended(status PaymentStatus) Payment {
	p.Status, p.CheckoutURL = status, ""
	return p
}

// Receipt is a merchant's statement that its own checkout has taken money.
type Receipt struct {
	Reference string `json:"reference" doc:"The merchant's own id for the payment. A repeat of it has no second effect."`
	Amount    int64  `json:"amount" minimum:"0" maximum:"9007199254740991" doc:"It must be the order's amount."`
	Currency  string `json:"currency,omitempty" doc:"If sent, it must be the order's currency."`
	Details
}

// CheckPayable names the reason why no payment may start now.
func (o Order) CheckPayable(now time.Time) error {
	switch {
	case o.Payable(now):
		return nil
	case o.Status == StatusPendingPayment && o.CancelRequestedAt.IsZero():
		return Errorf(CodeWrongState, "the time to pay ended at %s", o.PayBy.Format(time.RFC3339))
	default:
		return o.wrongState("it cannot take a payment")
	}
}

// maxDetailChanges bounds what a buyer can make us store by asking for an open checkout again.
const maxDetailChanges = 20

// PaymentStart is a buyer's request to pay, with what has been prepared for it.
type PaymentStart struct {
	ID     string
	Method Method
	// Offered is the ways to pay that the sale has.
	Offered []Method
	// Checkout is where to send the buyer, unless the method is balance or a checkout is open already.
	Checkout Session
	Details  Details
}

// NeedsCheckout reports whether starting to pay by this method would open a new checkout.
func (o Order) NeedsCheckout(method Method, now time.Time) bool {
	return method != MethodBalance && o.Payable(now) && o.pendingPayment(method) < 0 && len(o.Payments) < MaxPayments
}

// StartPayment pays from the balance, which the ledger debits in the same transaction, or records
// that the buyer is sent elsewhere to pay. If a checkout of that method is open already, that one stands.
func (o Order) StartPayment(start PaymentStart, now time.Time) (Order, error) {
	if !slices.Contains(start.Offered, start.Method) {
		return o, Errorf(CodeInvalid, "method must be one of %v in this sale", start.Offered)
	}
	if err := o.CheckPayable(now); err != nil {
		return o, err
	}
	payment := o.newPayment(start.ID, start.Method, now)
	_, open := o.Checkout(start.Method)
	switch {
	case start.Method == MethodBalance:
		o = o.markPaid(atEnd, payment, now)
	case open && start.Details == Details{}:
		return o, nil
	case open && o.DetailChanges >= maxDetailChanges:
		return o, Errorf(CodeWrongState, "the order's contact and address have been changed %d times, which is the limit; leave them out", maxDetailChanges)
	case open:
		o.DetailChanges++
	case len(o.Payments) >= MaxPayments:
		return o, Errorf(CodeWrongState, "the order has had %d attempts to pay, which is the limit", MaxPayments)
	case start.Checkout.URL == "":
		// The checkout that was open when this request began has ended since.
		return o, Errorf(CodeVersionConflict, "the order changed meanwhile; repeat the request")
	default:
		payment.CheckoutURL, payment.SessionID, payment.Test = start.Checkout.URL, start.Checkout.ID, start.Checkout.Test
		o = o.withPayment(atEnd, payment).followUpLater(0, now)
	}
	return o.withDetails(start.Details).nextVersion(now), nil
}

// RecordReceipt marks the order as paid through the merchant's own checkout.
func (o Order) RecordReceipt(id string, receipt Receipt, now time.Time) (Order, error) {
	reference := CleanIdentifier(receipt.Reference)
	if err := cmp.Or(CheckText("reference", reference, 1, MaxNameChars), CheckCurrency(receipt.Currency, o.Currency)); err != nil {
		return o, err
	}
	if receipt.Amount != o.Amount {
		return o, Errorf(CodeInvalid, "amount must be the order's amount of %d minor units, not %d", o.Amount, receipt.Amount)
	}
	if paid, ok := o.Paid(); ok && paid.Method == MethodMerchant && CleanIdentifier(paid.Reference) == reference {
		return o, nil
	}
	if err := o.CheckPayable(now); err != nil {
		return o, Errorf(CodeWrongState, "%v, so nothing was recorded: return this money to the buyer", err)
	}
	payment, i := o.newPayment(id, MethodMerchant, now), o.pendingPayment(MethodMerchant)
	if i >= 0 {
		payment = o.Payments[i]
	}
	payment.Reference = reference
	return o.markPaid(i, payment, now).nextVersion(now).SetDetails(receipt.Details, o, now)
}

// Paid returns the payment that paid the order.
func (o Order) Paid() (Payment, bool) {
	i := slices.IndexFunc(o.Payments, func(p Payment) bool { return p.Status == PaymentSucceeded && !p.Surplus })
	if i < 0 {
		return Payment{}, false
	}
	return o.Payments[i], true
}

// Payment returns the payment with this id, or the zero value.
func (o Order) Payment(id string) Payment {
	for _, payment := range o.Payments {
		if payment.ID == id {
			return payment
		}
	}
	return Payment{}
}

// PaymentByReference returns the Stripe payment that has this PaymentIntent.
func (o Order) PaymentByReference(reference string) (Payment, bool) {
	for _, payment := range o.Payments {
		if payment.Method == MethodStripe && payment.Status == PaymentSucceeded && payment.Reference == reference {
			return payment, true
		}
	}
	return Payment{}, false
}

// Checkout returns the open checkout of a method.
func (o Order) Checkout(method Method) (Payment, bool) {
	i := o.pendingPayment(method)
	if i < 0 {
		return Payment{}, false
	}
	return o.Payments[i], true
}

func (o Order) newPayment(id string, method Method, now time.Time) Payment {
	return Payment{ID: id, Method: method, Status: PaymentPending, Amount: o.Amount, Currency: o.Currency, CreatedAt: Instant(now)}
}

func (o Order) pendingPayment(method Method) int {
	return slices.IndexFunc(o.Payments, func(p Payment) bool { return p.Method == method && p.Status == PaymentPending })
}

func (o Order) markPaid(i int, payment Payment, now time.Time) Order {
	o.PaidAt, o.CancelRequestedAt = Instant(now), time.Time{}
	return o.withPayment(i, payment.ended(PaymentSucceeded)).endPaymentWindow(StatusPaid, now)
}

func (o Order) withPayment(i int, payment Payment) Order {
	o.Payments = with(o.Payments, i, payment)
	return o
}

// atEnd is the index of a value that is not in a list yet, as slices.IndexFunc gives it.
const atEnd = -1

// with returns a copy of list with value at index i, which may be atEnd.
// Orders are values, so a change never writes to the list of the order that it started from.
func with[T any](list []T, i int, value T) []T {
	list = slices.Clone(list)
	if i < 0 {
		return append(list, value)
	}
	list[i] = value
	return list
}
