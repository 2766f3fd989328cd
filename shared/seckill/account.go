package seckill

import (
	"cmp"
	"slices"
	"time"
)

// Account is a buyer's balance. One that has never been credited is empty, at version 0.
type Account struct {
	Buyer    string    `json:"buyer"`
	Balance  int64     `json:"balance" doc:"The sum of its entries, in minor units. Never negative."`
	Currency string    `json:"currency"`
	Version  int64     `json:"version" doc:"The number of its entries."`
	Owed     int64     `json:"owed,omitempty" doc:"Of top-ups that were refunded or disputed, the part that had been spent and could not be taken back."`
	Disputes []Dispute `json:"disputes,omitempty" doc:"Disputes of top-ups that are open, or lost with money owed. They hold each order that is paid from this balance."`
}

// EntryKind is the cause of an entry.
type EntryKind string

// The kinds of entry.
const (
	EntryCredit  EntryKind = "credit"
	EntryPayment EntryKind = "payment"
	EntryRefund  EntryKind = "refund"
	EntryTopUp   EntryKind = "top_up"
	// A top-up is taken back when it is refunded or disputed, and restored if that comes to nothing.
	EntryTopUpTakenBack EntryKind = "top_up_taken_back"
	EntryTopUpRestored  EntryKind = "top_up_restored"
)

// Entry is one movement of a balance. It never changes: a correction is a new entry.
type Entry struct {
	ID        string    `json:"id" doc:"For a payment or refund, its id."`
	Kind      EntryKind `json:"kind" enum:"credit,payment,refund,top_up,top_up_taken_back,top_up_restored"`
	Amount    int64     `json:"amount" doc:"Negative for money that leaves the balance."`
	Currency  string    `json:"currency"`
	Balance   int64     `json:"balance" doc:"After this entry."`
	Sequence  int64     `json:"sequence"`
	OrderID   OrderID   `json:"orderId,omitempty"`
	TopUpID   string    `json:"topUpId,omitempty"`
	Test      bool      `json:"test,omitempty" doc:"Its top-up was made with Stripe's test key, so no real money moved."`
	CreatedAt time.Time `json:"createdAt"`
}

// Credit asks for money to be added to a balance.
type Credit struct {
	Amount   int64  `json:"amount" minimum:"1" maximum:"9007199254740991" doc:"In minor units."`
	Currency string `json:"currency,omitempty" doc:"If sent, it must be the deployment's currency."`
}

// Entry returns the entry that a credit asks for.
func (c Credit) Entry(id, currency string, now time.Time) (Entry, error) {
	entry := Entry{ID: id, Kind: EntryCredit, Amount: c.Amount, Currency: currency, CreatedAt: Instant(now)}
	return entry, cmp.Or(checkRange("amount", c.Amount, 1, MaxAmount), CheckCurrency(c.Currency, currency))
}

// CheckCurrency refuses to mix currencies in one balance.
func (a Account) CheckCurrency(currency string) error {
	if a.Balance > 0 && a.Currency != currency {
		return Errorf(CodeWrongState, "the balance is in %s, not %s", a.Currency, currency)
	}
	return nil
}

// Post returns the account after an entry, and the entry with its sequence number and resulting balance.
func (a Account) Post(entry Entry) (Account, Entry, error) {
	if err := a.CheckCurrency(entry.Currency); err != nil {
		return a, entry, err
	}
	switch {
	case a.Balance+entry.Amount < 0:
		return a, entry, Errorf(CodeInsufficientFunds, "the balance is %d, and the order costs %d minor units", a.Balance, -entry.Amount)
	case entry.Kind == EntryCredit && a.Balance+entry.Amount > MaxBalance:
		return a, entry, Errorf(CodeInvalid, "amount would take the balance above the limit of %d", int64(MaxBalance))
	}
	a.Balance, a.Currency, a.Version = a.Balance+entry.Amount, entry.Currency, a.Version+1
	entry.Balance, entry.Sequence = a.Balance, a.Version
	return a, entry, nil
}

// Entries returns all the entries that the order has caused in its buyer's account.
func (o Order) Entries() []Entry {
	var entries []Entry
	add := func(id string, kind EntryKind, method Method, amount int64, at time.Time) {
		if method == MethodBalance && amount != 0 {
			entries = append(entries, Entry{ID: id, Kind: kind, Amount: amount, Currency: o.Currency, OrderID: o.ID, CreatedAt: at})
		}
	}
	for _, payment := range o.Payments {
		add(payment.ID, EntryPayment, payment.Method, -payment.Amount, payment.CreatedAt)
	}
	for _, refund := range o.Refunds {
		add(refund.ID, EntryRefund, refund.Method, refund.Amount, refund.CreatedAt)
	}
	return entries
}

// Entries returns the entries that this step causes.
func (c OrderChange) Entries() []Entry {
	before := c.Before.Entries()
	return slices.DeleteFunc(c.After.Entries(), func(entry Entry) bool { return slices.ContainsFunc(before, entry.Same) })
}

// Same reports whether two entries are the same movement of money.
func (e Entry) Same(other Entry) bool {
	return e.ID == other.ID && e.Amount == other.Amount && e.Currency == other.Currency && e.OrderID == other.OrderID && e.TopUpID == other.TopUpID
}
