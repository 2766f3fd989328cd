package stripe

import (
	"context"
	"fmt"
	"slices"
	"strings"

	sdk "github.com/stripe/stripe-go/v85"

	"seckill/shared/seckill"
)

// Checkout is what a new session needs.
type Checkout struct {
	Subject
	// Title names what is paid for, on Stripe's page.
	Title     string
	Amount    int64
	Currency  string
	ReturnURL string
	// Email, unless empty, is filled in for the buyer.
	Email string
}

// OpenSession makes a session. Nobody can pay it until its URL is given out.
// It would last a day, so an order's deadline is kept by EndSession.
func (c *Client) OpenSession(ctx context.Context, checkout Checkout, settings Settings) (seckill.Session, error) {
	if err := seckill.CheckStripeCharge("amount", checkout.Amount, checkout.Currency); err != nil {
		return seckill.Session{}, err
	}
	params := checkout.params(settings)
	session, err := call(ctx, c, opening, "open a session", func() (*sdk.CheckoutSession, error) {
		return c.api.V1CheckoutSessions.Create(ctx, params)
	})
	refusal := refusalOf(err)
	switch {
	case err == nil:
		return sessionOf(session), nil
	case refusal == nil:
		return seckill.Session{}, err
	case refusal.Param == "customer_email" || refusal.Code == sdk.ErrorCodeEmailInvalid:
		// The only part of the request that the buyer wrote.
		return seckill.Session{}, seckill.Errorf(seckill.CodeInvalid, "contact.email is not an address that Stripe accepts")
	}
	// The merchant needs Stripe's own words to mend their account or settings.
	return seckill.Session{}, fmt.Errorf("%w: %.300s", err, checkout.withoutEmail(refusal.Msg))
}

func (c Checkout) withoutEmail(text string) string {
	if c.Email == "" {
		return text
	}
	return strings.ReplaceAll(text, c.Email, "(the buyer's email)")
}

func (c Checkout) params(settings Settings) *sdk.CheckoutSessionCreateParams {
	params := &sdk.CheckoutSessionCreateParams{
		Mode:               sdk.String(sdk.CheckoutSessionModePayment),
		PaymentMethodTypes: sdk.StringSlice(settings.Methods),
		// Some new accounts have this on by default, and then refuse a list of methods and an address.
		ManagedPayments: &sdk.CheckoutSessionCreateManagedPaymentsParams{Enabled: new(false)},
		LineItems: []*sdk.CheckoutSessionCreateLineItemParams{{
			// One line for the whole amount, so that Stripe does no arithmetic of its own.
			Quantity: sdk.Int64(1),
			PriceData: &sdk.CheckoutSessionCreateLineItemPriceDataParams{
				Currency: sdk.String(strings.ToLower(c.Currency)), UnitAmount: new(toStripe(c.Amount, c.Currency)),
				ProductData: &sdk.CheckoutSessionCreateLineItemPriceDataProductDataParams{Name: &c.Title},
			},
		}},
		ClientReferenceID: sdk.String(c.ID()),
		Metadata:          c.metadata(),
		PaymentIntentData: &sdk.CheckoutSessionCreatePaymentIntentDataParams{Metadata: c.metadata()},
		SuccessURL:        &c.ReturnURL, CancelURL: &c.ReturnURL,
	}
	if c.Email != "" {
		params.CustomerEmail = &c.Email
	}
	if slices.Contains(settings.Methods, weChatPay) {
		params.PaymentMethodOptions = &sdk.CheckoutSessionCreatePaymentMethodOptionsParams{
			WeChatPay: &sdk.CheckoutSessionCreatePaymentMethodOptionsWeChatPayParams{Client: sdk.String("web")},
		}
	}
	// A top-up ships nothing.
	if c.OrderID == "" {
		return params
	}
	params.PhoneNumberCollection = &sdk.CheckoutSessionCreatePhoneNumberCollectionParams{Enabled: new(true)}
	if len(settings.Countries) > 0 {
		params.ShippingAddressCollection = &sdk.CheckoutSessionCreateShippingAddressCollectionParams{AllowedCountries: sdk.StringSlice(settings.Countries)}
	}
	return params
}

// Session asks what has become of a session.
func (c *Client) Session(ctx context.Context, id string) (seckill.Session, error) {
	params := &sdk.CheckoutSessionRetrieveParams{Expand: sdk.StringSlice([]string{"payment_intent"})}
	session, err := call(ctx, c, reading, "read session "+id, func() (*sdk.CheckoutSession, error) {
		return c.api.V1CheckoutSessions.Retrieve(ctx, id, params)
	})
	if err != nil {
		return seckill.Session{}, err
	}
	return sessionOf(session), nil
}

// EndSession stops a session from taking money, and returns how it ended: it may have been paid.
func (c *Client) EndSession(ctx context.Context, id string) (seckill.Session, error) {
	session, err := call(ctx, c, ending, "end session "+id, func() (*sdk.CheckoutSession, error) {
		return c.api.V1CheckoutSessions.Expire(ctx, id, nil)
	})
	switch {
	case err == nil:
		return sessionOf(session), nil
	case refusalOf(err) != nil:
		// Stripe expires only a session that is open.
		return c.Session(ctx, id)
	}
	return seckill.Session{}, err
}

func sessionOf(from *sdk.CheckoutSession) seckill.Session {
	currency := strings.ToUpper(string(from.Currency))
	session := seckill.Session{
		ID: from.ID, URL: from.URL, Status: seckill.PaymentPending, Test: !from.Livemode,
		Amount: FromStripe(from.AmountTotal, currency), Currency: currency, Details: detailsOf(from),
	}
	completed := from.Status == sdk.CheckoutSessionStatusComplete && from.PaymentStatus != sdk.CheckoutSessionPaymentStatusUnpaid
	// A wallet's app may confirm a payment after its session has expired.
	confirmed := from.PaymentIntent != nil && from.PaymentIntent.Status == sdk.PaymentIntentStatusSucceeded
	if completed || confirmed {
		session.Status = seckill.PaymentSucceeded
	} else if from.Status == sdk.CheckoutSessionStatusExpired {
		session.Status = seckill.PaymentExpired
	}
	if from.PaymentIntent != nil {
		session.Reference = from.PaymentIntent.ID
	}
	return session
}

func detailsOf(from *sdk.CheckoutSession) (details seckill.Details) {
	text := func(typed string) string { return fit(seckill.CleanText(typed)) }
	identifier := func(typed string) string { return fit(seckill.CleanIdentifier(typed)) }
	customer := from.CustomerDetails
	if customer != nil {
		details.Contact = &seckill.Contact{Name: text(customer.Name), Email: fit(seckill.CleanEmail(customer.Email)), Phone: identifier(customer.Phone)}
	}
	collected := from.CollectedInformation
	if collected != nil && collected.ShippingDetails != nil && collected.ShippingDetails.Address != nil {
		to := collected.ShippingDetails.Address
		details.ShipTo = &seckill.Address{
			Name: text(collected.ShippingDetails.Name), Line1: text(to.Line1), Line2: text(to.Line2),
			City: text(to.City), State: text(to.State), PostalCode: identifier(to.PostalCode), Country: identifier(to.Country),
		}
	}
	return details
}

// fit cuts what a buyer typed at Stripe to our limit, on which the size of a page depends.
// The money has been taken, so it is too late to refuse.
func fit(text string) string { return fmt.Sprintf("%.*s", seckill.MaxNameChars, text) }
