package payments

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"seckill/shared/payments/stripe"
	"seckill/shared/platform"
	"seckill/shared/seckill"
)

// The buyer can do nothing about a fault in the shop's Stripe account or settings, and is not shown it.
var errStripeRefused = seckill.Errorf(seckill.CodeInternal,
	"Stripe refused to open a checkout for this shop, and the shop has been told; nothing was charged")

// Checkout is the part of the service that buyers call.
type Checkout struct {
	*Service
	settings  stripe.Settings
	publicURL string
	currency  string
	topUps    bool
}

// NewCheckout reads the merchant's settings for taking money.
func NewCheckout(env *platform.Env, service *Service) *Checkout {
	c := &Checkout{Service: service, currency: env.Currency()}
	if service.stripe.SetUp() {
		c.settings = stripe.ReadSettings(env)
		c.publicURL = strings.TrimRight(env.Required("SECKILL_PUBLIC_URL"), "/")
		c.topUps = env.Optional("SECKILL_TOP_UPS") == "true"
	}
	return c
}

// Settings is what anyone may know of how the shop takes money.
type Settings struct {
	Stripe        bool     `json:"stripe" doc:"Stripe Checkout is set up."`
	TestMode      bool     `json:"testMode" doc:"Stripe's key is a test key, so no real money moves."`
	StripeMethods []string `json:"stripeMethods,omitempty" doc:"Of card, alipay and wechat_pay."`
	TopUps        bool     `json:"topUps" doc:"Buyers may add to their balance through Stripe."`
	MinTopUp      int64    `json:"minTopUp" doc:"In minor units."`
	MaxTopUp      int64    `json:"maxTopUp"`
}

// Settings returns the shop's payment settings.
func (c *Checkout) Settings() Settings {
	return Settings{
		Stripe: c.stripe.SetUp(), TestMode: c.stripe.TestMode(), StripeMethods: c.settings.Methods,
		TopUps: c.topUps, MinTopUp: seckill.MinStripeCharge(c.currency), MaxTopUp: seckill.MaxTopUp,
	}
}

// Pay pays an order from the balance, or starts a checkout for it, once for each idempotency key.
func (c *Checkout) Pay(ctx context.Context, idempotencyKey seckill.IdempotencyKey, order seckill.Order, method seckill.Method, details seckill.Details) (seckill.Payment, error) {
	sale, err := c.ledger.Sale(ctx, order.SaleID)
	if err != nil {
		return seckill.Payment{}, fmt.Errorf("pay order %s: %w", order.ID, err)
	}
	start := seckill.PaymentStart{ID: idempotencyKey.ID, Method: method, Offered: sale.Methods(c.stripe.SetUp())}

	// The checkout is opened before the commit, which records it only if the order is still unpaid.
	// One that is not recorded is harmless, since nobody learns its address.
	if slices.Contains(start.Offered, method) && order.NeedsCheckout(method, c.now()) {
		start.Checkout, err = c.openCheckout(ctx, sale, order, method, details)
		if err != nil {
			return seckill.Payment{}, err
		}
	}

	// Details that the order has already are no change, so asking again stores nothing.
	stored, err := c.ledger.Detailed(ctx, order)
	if err != nil {
		return seckill.Payment{}, fmt.Errorf("pay order %s: %w", order.ID, err)
	}
	start.Details = details.Without(stored.Details)

	// The rules are checked inside the idempotent update, so that a repeat gets its stored success
	// and not "already paid".
	order, err = c.orders.UpdateIdempotent(ctx, idempotencyKey, order.ID, func(order seckill.Order) (seckill.Order, error) {
		return order.StartPayment(start, c.now())
	})
	if err != nil {
		return seckill.Payment{}, err
	}
	if checkout, open := order.Checkout(method); open {
		return checkout, nil
	}
	return order.Payment(idempotencyKey.ID), nil
}

func (c *Checkout) openCheckout(ctx context.Context, sale seckill.Sale, order seckill.Order, method seckill.Method, details seckill.Details) (seckill.Session, error) {
	if method == seckill.MethodMerchant {
		url, err := sale.CheckoutFor(order.ID)
		return seckill.Session{URL: url}, err
	}
	checkout := stripe.Checkout{
		Subject: stripe.Subject{OrderID: order.ID}, Amount: order.Amount, Currency: order.Currency,
		Title:     strings.TrimSpace(fmt.Sprintf("%d × %s %s", order.Quantity, order.Name, order.Label)),
		ReturnURL: c.publicURL + "/#/orders/" + string(order.ID),
	}
	if details.Contact != nil {
		checkout.Email = details.Contact.Email
	}
	return c.openSession(ctx, checkout)
}

func (c *Checkout) openSession(ctx context.Context, checkout stripe.Checkout) (seckill.Session, error) {
	session, err := c.stripe.OpenSession(ctx, checkout, c.settings)
	err = c.alarm(ctx, checkout.Subject, err)
	if stripe.IsFailure(err) && !platform.IsTemporary(err) {
		return session, errStripeRefused
	}
	return session, err
}
