package seckill

import (
	"cmp"
	"strings"
	"time"
)

// A sale's end can no longer change from this long before the gate clears it, so that no edit races the clearing.
const clearMargin = time.Hour

// SaleOptions are the settings that have defaults. A nil field is left as it is.
type SaleOptions struct {
	Label                *string          `json:"label,omitempty" doc:"Tells the sales of a group apart, such as EU 42."`
	ListPrice            *int64           `json:"listPrice,omitempty" doc:"The product's price by default."`
	ShippingFee          *int64           `json:"shippingFee,omitempty"`
	LimitPerBuyer        *int64           `json:"limitPerBuyer,omitempty" doc:"Counted over the group. 1 by default."`
	PaymentWindowSeconds *int64           `json:"paymentWindowSeconds,omitempty" doc:"1800 by default."`
	PaymentMethods       *[]Method        `json:"paymentMethods,omitempty" doc:"Of balance, stripe and merchant. By default, or if empty, all that are set up."`
	CheckoutURL          *string          `json:"checkoutUrl,omitempty" doc:"The merchant's own checkout, which sets up the method merchant. The order's id is added as the query parameter order."`
	Paused               *bool            `json:"paused,omitempty"`
	Listed               *bool            `json:"listed,omitempty"`
	Challenge            *string          `json:"challenge,omitempty" doc:"none (the default), work, image, math or slider. work needs no sight, and is the one to choose."`
	Admission            *string          `json:"admission,omitempty" doc:"race (the default) or queue. The queue sales of a group share one line."`
	PassesFrom           *time.Time       `json:"passesFrom,omitempty" doc:"By default 30 minutes before startsAt, and it then moves with startsAt."`
	EntriesCloseAt       *time.Time       `json:"entriesCloseAt,omitempty" doc:"By default startsAt, and it then moves with startsAt. In a queue it cannot change once it has passed."`
	TurnSeconds          *int64           `json:"turnSeconds,omitempty" doc:"60 by default."`
	AutoBlock            *bool            `json:"autoBlock,omitempty" doc:"Block suspects without an admin's word. Off by default: a campus shares one address."`
	RateLimits           *RateLimitsPatch `json:"rateLimits,omitempty"`
}

// RateLimitsPatch changes some of a sale's rate limits.
type RateLimitsPatch struct {
	PerBuyer       *int64 `json:"perBuyer,omitempty" doc:"5 by default."`
	PerBuyerMinute *int64 `json:"perBuyerMinute,omitempty" doc:"No limit by default."`
	PerAddress     *int64 `json:"perAddress,omitempty" doc:"20 by default."`
	PerSale        *int64 `json:"perSale,omitempty" doc:"1000 by default."`
}

// SaleDraft asks for a new sale.
type SaleDraft struct {
	SKU      string    `json:"sku" doc:"Of a product in the catalogue."`
	Name     string    `json:"name"`
	Price    int64     `json:"price" doc:"Of one unit, in minor units, with tax."`
	Stock    int64     `json:"stock"`
	StartsAt time.Time `json:"startsAt"`
	EndsAt   time.Time `json:"endsAt"`
	Currency string    `json:"currency,omitempty" doc:"If sent, it must be the deployment's currency."`
	Group    string    `json:"group,omitempty" doc:"Sales of one group share each buyer's limit. It never changes."`
	Test     bool      `json:"test,omitempty" doc:"A test sale is in no public list, shares no limit or line with the real sales of its group, and can be deleted with its orders. It never changes."`
	SaleOptions
}

// SalePatch changes the fields that it sets.
type SalePatch struct {
	Version  *int64     `json:"version,omitempty" doc:"If sent, it must be the sale's current version."`
	Name     *string    `json:"name,omitempty"`
	Price    *int64     `json:"price,omitempty" doc:"It cannot change once the sale has started."`
	StartsAt *time.Time `json:"startsAt,omitempty"`
	EndsAt   *time.Time `json:"endsAt,omitempty"`
	SaleOptions
}

// MayRestrictBuying reports whether the patch sets anything by which the gate could refuse more
// than before. It does not compare with the sale, so that a repeat is judged like the first try.
func (p SalePatch) MayRestrictBuying() bool {
	pauses := p.Paused != nil && *p.Paused
	return pauses || p.StartsAt != nil || p.EndsAt != nil || p.LimitPerBuyer != nil || p.RateLimits != nil ||
		p.Challenge != nil || p.Admission != nil
}

// NewSale returns the sale that a draft asks for. The same seed gives the same id.
func NewSale(draft SaleDraft, product Product, seed string, now time.Time) (Sale, error) {
	group := strings.TrimSpace(draft.Group)
	id := NewSaleID(group, seed)
	if draft.Test {
		id = NewTestSaleID(group, seed)
	}
	sale := Sale{
		Offer: Offer{
			ID: id, SKU: product.SKU, Group: cmp.Or(group, string(id)), Stock: draft.Stock,
			ListPrice: product.Price, Currency: product.Currency,
			LimitPerBuyer: 1, PaymentWindowSeconds: 1800, Challenge: ChallengeNone, Admission: AdmissionRace,
		},
		Controls: Controls{
			Listed: true, Test: draft.Test, CreatedAt: Instant(now),
			RateLimits: RateLimits{PerBuyer: 5, PerAddress: 20, PerSale: 1000},
		},
		Shards: shardsFor(draft.Stock),
	}.with(SalePatch{
		Name: &draft.Name, Price: &draft.Price, StartsAt: &draft.StartsAt, EndsAt: &draft.EndsAt, SaleOptions: draft.SaleOptions,
	}, now)
	return sale, cmp.Or(sale.check(), sale.CheckPrice(), CheckCurrency(draft.Currency, sale.Currency))
}

// Edit returns the sale with the patch applied.
func (s Sale) Edit(patch SalePatch, now time.Time) (Sale, error) {
	if err := checkVersion("sale", patch.Version, s.Version); err != nil {
		return s, err
	}
	s.Started = s.Started || !now.Before(s.StartsAt)
	edited := s.with(patch, now)
	switch {
	case s.Started && edited.Price != s.Price:
		return s, Errorf(CodeWrongState, "the price cannot change once the sale has started")
	case !edited.EndsAt.Equal(s.EndsAt) && s.Finished(now.Add(clearMargin)):
		return s, Errorf(CodeWrongState, "endsAt cannot change more than 23 hours after the sale has ended; create a new sale")
	}
	// Only when the patch sets these, so that a stored sale whose price Stripe cannot take can still be paused.
	if patch.Price != nil || patch.ShippingFee != nil || patch.PaymentMethods != nil {
		return edited, cmp.Or(edited.check(), edited.CheckPrice())
	}
	return edited, edited.check()
}

// with returns the next version of the sale, with the patch applied but not yet checked.
func (s Sale) with(patch SalePatch, now time.Time) Sale {
	oldStart, oldEnd := s.StartsAt, s.EndsAt
	set(&s.Name, patch.Name)
	set(&s.Price, patch.Price)
	set(&s.StartsAt, patch.StartsAt)
	set(&s.EndsAt, patch.EndsAt)
	set(&s.Label, patch.Label)
	set(&s.ListPrice, patch.ListPrice)
	set(&s.ShippingFee, patch.ShippingFee)
	set(&s.LimitPerBuyer, patch.LimitPerBuyer)
	set(&s.PaymentWindowSeconds, patch.PaymentWindowSeconds)
	set(&s.PaymentMethods, patch.PaymentMethods)
	set(&s.CheckoutURL, patch.CheckoutURL)
	set(&s.Paused, patch.Paused)
	set(&s.Listed, patch.Listed)
	limits := patch.RateLimits
	if limits != nil {
		set(&s.RateLimits.PerBuyer, limits.PerBuyer)
		set(&s.RateLimits.PerBuyerMinute, limits.PerBuyerMinute)
		set(&s.RateLimits.PerAddress, limits.PerAddress)
		set(&s.RateLimits.PerSale, limits.PerSale)
	}
	s.Name = strings.TrimSpace(s.Name)
	s.Label = CleanText(s.Label)
	s.CheckoutURL = CleanURL(s.CheckoutURL)
	s.PaymentMethods = cleanMethods(s.PaymentMethods)
	s.StartsAt, s.EndsAt = Instant(s.StartsAt), Instant(s.EndsAt)
	s = s.withAdmission(patch.SaleOptions, oldStart, now)
	s.PeakLimit = max(s.PeakLimit, s.LimitPerBuyer)
	if !s.EndsAt.Equal(oldEnd) {
		// An end set in the past must not cut short the retries of those who won a moment ago.
		s.ClearAt = Instant(now).Add(RetryWindow)
		if s.EndsAt.After(now) {
			s.ClearAt = s.EndsAt.Add(RetryWindow)
		}
	}
	return s.next(now)
}

func (s Sale) check() error {
	err := cmp.Or(
		CheckText("name", s.Name, 1, MaxNameChars),
		CheckText("group", s.Group, 1, MaxLabelChars),
		CheckText("label", s.Label, 0, MaxLabelChars),
		checkRange("price", s.Price, 0, MaxPrice),
		checkRange("listPrice", s.ListPrice, 0, MaxPrice),
		checkRange("shippingFee", s.ShippingFee, 0, MaxPrice),
		checkRange("stock", s.Stock, 0, MaxStock),
		checkRange("limitPerBuyer", s.LimitPerBuyer, 1, MaxStock),
		checkRange("paymentWindowSeconds", s.PaymentWindowSeconds, 1, int64(MaxPaymentWindow/time.Second)),
		checkRange("rateLimits.perBuyer", s.RateLimits.PerBuyer, 0, MaxRatePerSecond),
		checkRange("rateLimits.perBuyerMinute", s.RateLimits.PerBuyerMinute, 0, 60*MaxRatePerSecond),
		checkRange("rateLimits.perAddress", s.RateLimits.PerAddress, 0, MaxRatePerSecond),
		checkRange("rateLimits.perSale", s.RateLimits.PerSale, 0, MaxRatePerSecond),
		checkURL("checkoutUrl", s.CheckoutURL),
		s.CheckMethods(true),
		CheckYear("startsAt", s.StartsAt),
		CheckYear("endsAt", s.EndsAt),
	)
	if err == nil && !s.EndsAt.After(s.StartsAt) {
		return Errorf(CodeInvalid, "endsAt (%s) must be after startsAt (%s)", s.EndsAt.Format(time.RFC3339), s.StartsAt.Format(time.RFC3339))
	}
	return cmp.Or(err, s.checkAdmission())
}

// set copies a patch's value, unless it is nil.
func set[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}
