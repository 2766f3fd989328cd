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
	"seckill/shared/payments/stripe"
)

const (
	checkoutPath = "/dev/checkout/"
	maxFormBytes = 1024
)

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

// Configure points a stack at the stand-in, gives it the checkout's page, and turns top-ups on unless it says otherwise.
func (c *Checkout) Configure(options *localstack.Options) {
	parameters := options.Parameters
	parameters["StripeApiUrl"], parameters["StripeSecretKey"] = c.api.URL, fakestripe.SecretKey
	parameters["StripeWebhookSecret"] = fakestripe.WebhookSecret
	parameters["TopUps"] = cmp.Or(parameters["TopUps"], "true")
	pages := http.NewServeMux()
	pages.HandleFunc(checkoutPath+"{session}", c.servePage)
	options.DevPages = http.MaxBytesHandler(pages, maxFormBytes)
}

// Connect tells the stand-in where its page is served, and where to send its notices.
func (c *Checkout) Connect(stack *localstack.Stack) {
	c.shop = stack
	c.stripe.SetCheckoutURL(stack.Options.Parameters["PublicUrl"] + checkoutPath)
}

// Close stops the stand-in's API.
func (c *Checkout) Close() { c.api.Close() }

func (c *Checkout) servePage(w http.ResponseWriter, request *http.Request) {
	session, found := c.stripe.Session(request.PathValue("session"))
	if !found {
		http.Error(w, "There is no such checkout. The test checkout forgets them when it stops.", http.StatusNotFound)
		return
	}
	card, returnURL := request.PostFormValue("card"), session.Form.Get("success_url")
	if card == "good" && c.stripe.Pay(session.ID, "Demo Buyer") {
		c.sendNotices(request.Context())
		http.Redirect(w, request, returnURL, http.StatusSeeOther)
		return
	}

	code := strings.ToUpper(session.Currency)
	amount, _ := currency.NewAmountFromInt64(stripe.FromStripe(session.Amount, code), code) // The stack has checked its currency.
	for name, value := range headers("text/html; charset=utf-8") {
		w.Header().Set(name, value)
	}
	// It fails only when the client has gone.
	_ = checkoutPage.Execute(w, map[string]any{
		"Title": session.Title(), "Amount": amount.String(), "ReturnURL": returnURL,
		"Open": session.Status == fakestripe.Open, "Declined": card == "declined",
	})
}

// sendNotices delivers each notice once. The shop's own sweep makes up for any that fails.
func (c *Checkout) sendNotices(ctx context.Context) {
	for _, notice := range c.stripe.TakeNotices() {
		request := httptest.NewRequestWithContext(ctx, http.MethodPost, "/api/stripe/notices", bytes.NewReader(notice))
		request.Header.Set("Stripe-Signature", notice.Signature(time.Now()))
		c.shop.ServeHTTP(httptest.NewRecorder(), request)
	}
}
