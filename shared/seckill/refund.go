package seckill

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"
)

// RefundStatus is where a refund stands.
type RefundStatus string

// The statuses of a refund. The amount of a failed one can be refunded anew.
const (
	RefundPending   RefundStatus = "pending"
	RefundSucceeded RefundStatus = "succeeded"
	RefundFailed    RefundStatus = "failed"
)

// Refund returns some of a payment.
type Refund struct {
	ID            string       `json:"id"`
	PaymentID     string       `json:"paymentId"`
	Method        Method       `json:"method" enum:"balance,stripe,merchant" doc:"The way that the money goes back."`
	Status        RefundStatus `json:"status" enum:"pending,succeeded,failed" doc:"Pending until the provider confirms."`
	Amount        int64        `json:"amount"`
	Currency      string       `json:"currency"`
	Restock       bool         `json:"restock" doc:"If this refund completes the order's, whether its units go back on sale."`
	External      bool         `json:"external,omitempty" doc:"It was made at the provider, as in Stripe's dashboard."`
	Failures      int          `json:"failures,omitempty" doc:"Times that the provider has failed it."`
	FailureReason string       `json:"failureReason,omitempty" doc:"The provider's code for why it failed, such as expired_or_canceled_card."`
	CreatedAt     time.Time    `json:"createdAt"`
}

// RefundRequest asks for a refund.
type RefundRequest struct {
	Amount    *int64 `json:"amount,omitempty" minimum:"1" maximum:"9007199254740991" doc:"By default, all that is left."`
	Currency  string `json:"currency,omitempty" doc:"If sent, it must be the order's currency."`
	Restock   *bool  `json:"restock,omitempty" doc:"Whether a fully refunded order's units go back on sale, or leave the sale's stock. By default they go back only if the order was not fulfilled."`
	PaymentID string `json:"paymentId,omitempty" doc:"Refund only this payment, such as a surplus one whose own refund has failed."`
	Method    Method `json:"method,omitempty" doc:"By default the way that the money came. balance credits the buyer's balance, and merchant records that you return it yourself."`
}

// UnmarshalJSON refuses a null amount. JavaScript sends NaN as null, and that must not refund everything.
func (r *RefundRequest) UnmarshalJSON(text []byte) error {
	var sent struct {
		Amount json.RawMessage `json:"amount"`
	}
	if json.Unmarshal(text, &sent) == nil && string(sent.Amount) == "null" {
		return Errorf(CodeInvalid, "amount must be a whole number; leave it out to refund all that is left")
	}
	type request RefundRequest
	return json.Unmarshal(text, (*request)(r))
}

// Refund starts a refund. With no amount it takes all that is left, surplus money whose own refund
// failed included, and changes nothing if that is none.
func (o Order) Refund(id string, request RefundRequest, now time.Time) (Order, error) {
	if err := CheckCurrency(request.Currency, o.Currency); err != nil {
		return o, err
	}
	request.Method = request.Method.Clean()
	payments, err := o.paymentsToRefund(request)
	if err != nil {
		return o, err
	}
	refunded := o
	for _, payment := range payments {
		refund := newRefund(Digest(id, payment.ID), payment, o.refundable(payment), now)
		refund.Method, refund.Restock = cmp.Or(request.Method, payment.Method), o.restocksByDefault()
		set(&refund.Restock, request.Restock)
		if refund.Method != payment.Method && refund.Method != MethodBalance && refund.Method != MethodMerchant {
			return o, Errorf(CodeInvalid, "method must be balance, merchant or the way that the money came, which is %s", payment.Method)
		}
		if request.Amount != nil {
			refund.ID, refund.Amount = id, *request.Amount
			if err := o.checkPartialRefund(refund, payment); err != nil {
				return o, err
			}
		}
		if refund.Amount > 0 || o.closesWithoutMoney(payment) {
			refunded = refunded.addRefund(refund, now)
		}
	}
	if len(refunded.Refunds) == len(o.Refunds) {
		return o, nil
	}
	return refunded.nextVersion(now), nil
}

// paymentsToRefund returns the payment that a request names. If it names none, an amount comes out
// of the order's own payment, and "all that is left" out of every payment.
func (o Order) paymentsToRefund(request RefundRequest) ([]Payment, error) {
	succeeded := slices.DeleteFunc(slices.Clone(o.Payments), func(p Payment) bool { return p.Status != PaymentSucceeded })
	named := o.Payment(request.PaymentID)
	switch {
	case len(succeeded) == 0:
		return nil, o.wrongState("it has no payment to refund")
	case request.PaymentID != "" && named.Status != PaymentSucceeded:
		return nil, Errorf(CodeInvalid, "paymentId must name a payment of this order that has succeeded")
	case request.PaymentID != "":
		return []Payment{named}, nil
	case request.Amount != nil:
		paid, _ := o.Paid()
		return []Payment{paid}, nil
	}
	return succeeded, nil
}

func (o Order) checkPartialRefund(refund Refund, payment Payment) error {
	left := o.refundable(payment)
	switch {
	case refund.Amount > 0 && left == 0:
		return Errorf(CodeWrongState, "no amount is left to refund")
	case refund.Amount < 1 || refund.Amount > left:
		return Errorf(CodeInvalid, "amount must be from 1 to the %d minor units that are left to refund, not %d", left, refund.Amount)
	case len(o.Refunds) >= MaxRefunds:
		return Errorf(CodeWrongState, "the order has had %d refunds; leave out amount to refund the rest", len(o.Refunds))
	case refund.Method == MethodStripe:
		return checkStripeStep("amount", refund.Amount, refund.Currency)
	}
	return nil
}

// closesWithoutMoney reports whether the order is paid and has nothing to refund, because it was free
// or a dispute took its money. A refund of nothing then closes it, which frees its units.
func (o Order) closesWithoutMoney(payment Payment) bool {
	return o.Status == StatusPaid && !payment.Surplus && o.Revenue() <= 0
}

// restocksByDefault is the one rule for every refund that does not say: goods that have left are not sold again.
func (o Order) restocksByDefault() bool { return o.Fulfilment == nil }

// PendingRefunds returns the refunds that the provider has not confirmed.
func (o Order) PendingRefunds() []Refund {
	return slices.DeleteFunc(slices.Clone(o.Refunds), func(r Refund) bool { return r.Status != RefundPending })
}

// Restocks reports whether the units of an order that has just closed go back on sale.
func (o Order) Restocks() bool {
	paid, _ := o.Paid()
	for _, refund := range slices.Backward(o.Refunds) {
		if refund.PaymentID == paid.ID && refund.Status != RefundFailed {
			return refund.Restock
		}
	}
	return true
}

// Refunded is the part of the order's own payment that has gone back.
func (o Order) Refunded() int64 {
	paid, _ := o.Paid()
	return o.refundsOf(paid, RefundSucceeded)
}

// Revenue is the part of the order's own payment that the merchant still has.
// It is negative if a dispute took money that had also been refunded.
func (o Order) Revenue() int64 {
	paid, _ := o.Paid()
	return paid.Amount - o.Refunded() - o.lostToDisputes(paid)
}

func newRefund(id string, payment Payment, amount int64, now time.Time) Refund {
	return Refund{ID: id, PaymentID: payment.ID, Method: payment.Method, Amount: amount, Currency: payment.Currency, CreatedAt: Instant(now)}
}

func (o Order) addRefund(refund Refund, now time.Time) Order {
	// A balance is credited in the same transaction, and a merchant returns its own money.
	refund.Status = RefundSucceeded
	if refund.Method == MethodStripe && refund.Amount > 0 {
		refund.Status, o.FollowUp = RefundPending, FollowUp{At: Instant(now)}
	}
	o.Refunds = with(o.Refunds, atEnd, refund)
	return o.closeIfRefunded()
}

func (o Order) closeIfRefunded() Order {
	paid, _ := o.Paid()
	refunded := slices.ContainsFunc(o.Refunds, func(r Refund) bool { return r.PaymentID == paid.ID && r.Status == RefundSucceeded })
	if o.Status == StatusPaid && refunded && o.Revenue() <= 0 {
		o.Status = StatusRefunded
	}
	return o
}

// refundable counts pending refunds as gone, so that refunds together never pass the payment.
func (o Order) refundable(payment Payment) int64 {
	if payment.Status != PaymentSucceeded {
		return 0
	}
	return max(0, payment.Amount-o.refundsOf(payment, RefundSucceeded, RefundPending)-o.lostToDisputes(payment))
}

func (o Order) refundsOf(payment Payment, statuses ...RefundStatus) (sum int64) {
	for _, refund := range o.Refunds {
		if refund.PaymentID == payment.ID && slices.Contains(statuses, refund.Status) {
			sum += refund.Amount
		}
	}
	return sum
}
