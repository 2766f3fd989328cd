//go:build browser

package browser

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack"
	"seckill/localstack/demo"
	"seckill/localstack/fakestripe"
	"seckill/localstack/stacktest"
	"seckill/shared/seckill"
)

func TestANewcomerPaysByCardIsDeclinedAndTopsUp(t *testing.T) {
	checkout := demo.NewCheckout()
	t.Cleanup(checkout.Close)
	s := startStore(t, func(o *localstack.Options) {
		checkout.Configure(o)
		o.Parameters["StripeMethods"] = "card,alipay"
		o.Code = localstack.WrapWeb(demo.Site(nil))
	})
	checkout.Connect(s.Stack.Stack)
	sale := s.CreateSale(fields{"limitPerBuyer": 2})
	page := s.open("ann", "/orders/"+s.order("ann", sale), Device{Width: 390})
	page.WaitText("Test mode")
	page.WaitText("Card or wallet, Alipay, with Stripe")
	page.Inspect("pay-by-card")
	page.Click("button", "Continue to pay $99.00")
	page.Click("button", "Pay with a card that is declined")
	page.WaitText("The card was declined")
	page.Inspect("test-checkout")
	page.Click("button", "Pay with a card that works")
	page.WaitText("It is yours")
	page.WaitText("A test, with no real money")

	page.Go("/#/account")
	page.Fill("Amount in USD", "0.2")
	page.Click("button", "Continue to pay")
	page.WaitText("Enter an amount from $0.50")
	page.Inspect("top-up")
	page.Fill("Amount in USD", "$120")
	page.Click("button", "Continue to pay")
	page.Click("button", "Pay with a card that works")
	page.WaitText("Balance $120.00")
}

func TestConsoleShowsDisputesFailedRefundsAndWhatIsOwed(t *testing.T) {
	stripe := fakestripe.New(time.Now)
	server := httptest.NewServer(stripe)
	t.Cleanup(server.Close)
	options := []stacktest.Option{stacktest.Parameter("TopUps", "true")}
	for name, value := range fakestripe.Parameters(server.URL) {
		options = append(options, stacktest.Parameter(name, value))
	}
	c := startConsole(t, Device{}, options...)
	deliverNotices := func() {
		for _, notice := range stripe.TakeNotices() {
			c.stack.Anonymous().With("Stripe-Signature", notice.Signature(time.Now())).Post("/api/stripe/notices", []byte(notice)).Expect(http.StatusOK)
		}
	}
	payOnStripe := func(buyer, path string, body stacktest.Fields) string {
		session := c.stack.Buyer(buyer).Post(path, body).Expect(http.StatusCreated).Text("sessionId")
		require.True(t, stripe.Pay(session, buyer))
		deliverNotices()
		return session
	}
	sale := c.stack.CreateSale(nil)
	topUp := payOnStripe("ada", "/api/account/top-ups", stacktest.Fields{"amount": 9900})
	held, refunded := c.order("ada", sale, nil), c.order("bo", sale, nil)
	c.stack.Buyer("ada").Post("/api/orders/"+held+"/payments", stacktest.Fields{"method": "balance"}).Expect(http.StatusCreated)
	stripe.Dispute(topUp, 9900)
	payOnStripe("bo", "/api/orders/"+refunded+"/payments", stacktest.Fields{"method": seckill.MethodStripe})

	c.signIn("/accounts")
	c.WaitText("Stripe is in test mode")
	c.WaitText("Disputed")
	c.Inspect("money-owed")
	c.visit("/orders/" + held)
	c.WaitText("cannot be sent until the dispute is won")
	assert.False(t, c.Has("button", "Fulfil"))
	c.Inspect("disputed-order")
	c.Click("button", "Override the dispute")
	c.confirm("Allow sending")

	// Another admin sends the order while the refund's dialog is open.
	c.Click("button", "Refund")
	c.api.Post("/api/admin/orders/"+held+"/fulfil", nil).Expect(http.StatusOK)
	c.confirm("Refund $99.00")
	assert.EqualValues(t, 9, c.read("/sales/" + sale)["stock"])
	c.Click("button", "Archive")
	c.confirm("Archive the order")
	c.Click("button", "Unarchive")
	c.confirm("Unarchive the order")
	assert.NotContains(t, c.read("/orders/"+held), "archived")

	stripe.PlanRefunds(fakestripe.Failed)
	c.visit("/orders/" + refunded)
	c.Click("button", "Refund")
	c.confirm("Refund $99.00")
	c.WaitText("The card has expired or was cancelled.")
	c.Click("button", "Refund")
	c.WaitText("How it goes back")
	c.Inspect("repay-another-way")
	c.confirm("Refund $99.00")
	assert.EqualValues(t, 9900, c.read("/accounts/bo")["balance"])
}
