package seckill

import (
	"cmp"
	"slices"
	"strconv"
	"time"
)

// MaxTopUp is the largest amount that Stripe takes by every way to pay, in minor units.
const MaxTopUp = 99_999_999

// ErrNoTopUp is for an id that names no top-up.
var ErrNoTopUp = Errorf(CodeNotFound, "there is no such top-up")

// TopUp is a buyer's payment into their own balance, through Stripe Checkout.
type TopUp struct {
	Payment
	Buyer    string    `json:"buyer"`
	Owed     int64     `json:"owed" doc:"Of what was refunded or disputed, the part that had been spent and could not be taken back."`
	Entries  []Entry   `json:"entries,omitempty" doc:"What it has added to the balance, and taken back."`
	Refunds  []Refund  `json:"refunds,omitempty"`
	Disputes []Dispute `json:"disputes,omitempty"`
	Version  int64     `json:"version"`
}

// TopUpRequest asks to add money to one's own balance.
type TopUpRequest struct {
	Amount   int64  `json:"amount" minimum:"1" maximum:"99999999" doc:"In minor units, and no less than Stripe's minimum charge."`
	Currency string `json:"currency,omitempty" doc:"If sent, it must be the deployment's currency."`
}

// NewTopUp returns the top-up that a request asks for. It has no checkout yet.
func NewTopUp(id, buyer string, request TopUpRequest, currency string, now time.Time) (TopUp, error) {
	payment := Payment{ID: id, Method: MethodStripe, Status: PaymentPending, Amount: request.Amount, Currency: currency, CreatedAt: Instant(now)}
	return TopUp{Payment: payment, Buyer: buyer, Version: 1}, cmp.Or(
		CheckCurrency(request.Currency, currency),
		checkRange("amount", request.Amount, 1, MaxTopUp),
		CheckStripeCharge("amount", request.Amount, currency),
	)
}

// WithCheckout returns a new top-up with the session that takes its money.
func (t TopUp) WithCheckout(session Session) TopUp {
	t.SessionID, t.CheckoutURL, t.Test = session.ID, session.URL, session.Test
	return t
}

// ApplySession takes in what became of the top-up's session. It is safe to repeat, in any order.
func (t TopUp) ApplySession(session Session) TopUp {
	if session.ID != t.SessionID || session.Status == PaymentPending || session.Status == t.Status || t.Status == PaymentSucceeded {
		return t
	}
	t.Payment = t.ended(session.Status)
	if session.Status == PaymentSucceeded {
		t.Amount, t.Reference = session.Amount, session.Reference
	}
	t.Version++
	return t
}

// ApplyRefunds takes in the refunds that were made at the provider. It is safe to repeat, in any order.
func (t TopUp) ApplyRefunds(reports []RefundReport) TopUp {
	refunds, changed := mergeRefunds(t.Refunds, t.Payment, reports, false)
	if changed {
		t.Refunds, t.Version = refunds, t.Version+1
	}
	return t
}

// ApplyDisputes takes in the top-up's disputes. It is safe to repeat, in any order.
func (t TopUp) ApplyDisputes(reported []Dispute) TopUp {
	reported = slices.Clone(reported)
	for i := range reported {
		reported[i].TopUpID = t.ID
	}
	disputes, changed := mergeDisputes(t.Disputes, reported)
	if changed {
		t.Disputes, t.Version = disputes, t.Version+1
	}
	return t
}

// Kept is the money that the merchant has from the top-up, and so the credit that the buyer is due.
// A pending refund and an open dispute count as gone, or the buyer could spend them meanwhile.
func (t TopUp) Kept() int64 {
	if t.Status != PaymentSucceeded {
		return 0
	}
	kept := t.Amount
	for _, refund := range t.Refunds {
		if refund.Status != RefundFailed {
			kept -= refund.Amount
		}
	}
	for _, dispute := range t.Disputes {
		if dispute.Stands() {
			kept -= dispute.Amount
		}
	}
	return max(0, kept)
}

// Credited is what the top-up has added to the balance, less what has been taken back.
// It is always Kept plus Owed.
func (t TopUp) Credited() (sum int64) {
	for _, entry := range t.Entries {
		sum += entry.Amount
	}
	return sum
}

// Post brings the buyer's account into line with a top-up that has just changed, and returns both.
// Money is taken back as far as the balance allows, and the rest is owed. Money that returns first
// cancels what is owed. A new entry, if one is needed, is added to the top-up's.
func (t TopUp) Post(account Account, now time.Time) (TopUp, Account, error) {
	owedBefore := t.Owed
	change := t.Kept() - (t.Credited() - t.Owed)
	entry := Entry{
		ID: Digest(t.ID, strconv.FormatInt(t.Version, 10)), Currency: t.Currency, TopUpID: t.ID, Test: t.Test, CreatedAt: Instant(now),
	}
	switch {
	case change < 0:
		entry.Kind, entry.Amount = EntryTopUpTakenBack, max(change, -account.Balance)
	case len(t.Entries) == 0:
		entry.Kind, entry.Amount = EntryTopUp, change
	default:
		entry.Kind, entry.Amount = EntryTopUpRestored, max(0, change-t.Owed)
	}
	if entry.Amount != 0 {
		var err error
		account, entry, err = account.Post(entry)
		if err != nil {
			return t, account, err
		}
		t.Entries = with(t.Entries, -1, entry)
	}
	t.Owed = t.Credited() - t.Kept()
	account.Owed += t.Owed - owedBefore
	account.Disputes = slices.DeleteFunc(slices.Clone(account.Disputes), func(d Dispute) bool { return d.TopUpID == t.ID })
	for _, dispute := range t.Disputes {
		if dispute.Status == DisputeOpen || (dispute.Status == DisputeLost && t.Owed > 0) {
			account.Disputes = append(account.Disputes, dispute)
		}
	}
	return t, account, nil
}
