package demo

import (
	"bytes"
	"cmp"
	"context"
	"html/template"
	"net/http"
	"net/http/httptest"
	"strings"
	"time"

	"github.com/bojanz/currency"

	"seckill/localstack"
	"seckill/localstack/fakestripe"
	"seckill/shared/httpapi"
	"seckill/shared/payments/stripe"
	"seckill/shared/seckill"
)

// The web function takes a POST only under /assets.
const checkoutPath = "/assets/test-checkout/"

var checkoutPage = template.Must(template.ParseFS(files, "checkout.html"))

// Checkout stands in for Stripe, so that a newcomer can pay by card and top up, offline.
type Checkout struct {
	stripe *fakestripe.Stripe
	// api is Stripe's API, on loopback, for the functions to call.
	api *httptest.Server
	// shop gets the notices.
	shop http.Handler
}

// NewCheckout starts the stand-in's API. Configure and Connect must follow before it is called.
func NewCheckout() *Checkout {
	c := &Checkout{stripe: fakestripe.New(time.Now)}
	c.api = httptest.NewServer(c.stripe)
	return c
}

// Configure points a stack's parameters at the stand-in, and turns top-ups on unless they say otherwise.
func (c *Checkout) Configure(parameters map[string]string) {
	parameters["StripeApiUrl"], parameters["StripeSecretKey"] = c.api.URL, fakestripe.SecretKey
	parameters["StripeWebhookSecret"] = fakestripe.WebhookSecret
	parameters["TopUps"] = cmp.Or(parameters["TopUps"], "true")
}

// Connect tells the stand-in where its page is served, and where to send its notices.
func (c *Checkout) Connect(stack *localstack.Stack) {
	c.shop = stack
	c.stripe.SetCheckoutURL(stack.Options.Parameters["PublicUrl"] + checkoutPath)
}

// Close stops the stand-in's API.
func (c *Checkout) Close() { c.api.Close() }

func (c *Checkout) servePage(ctx context.Context, request *httpapi.Request, id string) (httpapi.Response, error) {
	session, found := c.stripe.Session(id)
	if !found {
		return httpapi.Problem(seckill.Errorf(seckill.CodeNotFound, "there is no such checkout; the test checkout forgets them when it stops")), nil
	}
	body, err := httpapi.Body(request)
	if err != nil {
		return httpapi.Problem(err), nil
	}
	returnURL := session.Form.Get("success_url")
	if body == "card=good" && c.stripe.Pay(id, "Demo Buyer") {
		c.sendNotices(ctx)
		return httpapi.Response{StatusCode: http.StatusSeeOther, Headers: map[string]string{"Location": returnURL}}, nil
	}

	code := strings.ToUpper(session.Currency)
	amount, err := currency.NewAmountFromInt64(stripe.FromStripe(session.Amount, code), code)
	if err != nil {
		return httpapi.Response{}, err
	}
	var page strings.Builder
	err = checkoutPage.Execute(&page, map[string]any{
		"Title": session.Title(), "Amount": amount.String(), "ReturnURL": returnURL,
		"Open": session.Status == fakestripe.Open, "Declined": body == "card=declined",
	})
	return reply("text/html; charset=utf-8", page.String()), err
}

// sendNotices delivers each notice once. The shop's own sweep makes up for any that fails.
func (c *Checkout) sendNotices(ctx context.Context) {
	for _, notice := range c.stripe.TakeNotices() {
		request := httptest.NewRequestWithContext(ctx, http.MethodPost, "/api/stripe/notices", bytes.NewReader(notice))
		request.Header.Set("Stripe-Signature", notice.Signature(time.Now()))
		c.shop.ServeHTTP(httptest.NewRecorder(), request)
	}
}
