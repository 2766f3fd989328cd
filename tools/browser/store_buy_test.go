//go:build browser

package browser

import (
	"net/http"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
)

func TestStoreCountdownBuyAndPayByKeyboard(t *testing.T) {
	s := startStore(t)
	s.credit("kim", 10000)
	sale := s.CreateSale(fields{"startsAt": fromNow(50 * time.Minute), "endsAt": fromNow(2 * time.Hour)})
	// By this device's clock the sale is long over.
	page := s.open("kim", "/sales/"+sale, Device{ClockError: 72 * time.Hour})
	page.Wait("timer", "Starts in")
	assert.Regexp(t, `00 hours (4\d|50) min`, page.Text())
	assert.Equal(t, s.site+"/#/sales/"+sale, page.URL(), "the token has left the address bar")
	page.TabTo("button", "Buy now")
	page.Press(kb.Enter)
	assert.Empty(t, page.Requests(http.MethodPost, "/orders"))

	s.edit(sale, fields{"startsAt": fromNow(4 * time.Second)})
	page.Reload()
	page.TabTo("button", "Buy now")
	page.WaitText("10 of 10 left")
	s.Pause("PlaceFunction")
	page.Press(kb.Enter)
	page.Wait("heading", "Confirming your order")
	page.Inspect("store-queued")
	s.Resume("PlaceFunction")
	page.WaitText("Pay within")
	assert.Regexp(t, `Pay within (2\d|30):\d\d`, page.Text())

	page.TabTo("textbox", "Full name")
	page.Press("Kim Lee\tkim@example.com\t\t1 High Street\t\tLeeds" + kb.Enter)
	page.Wait("heading", "It is yours")
	order := s.onlyOrder(sale)
	assert.Equal(t, "paid", order.Status)
	assert.Equal(t, map[string]string{"name": "Kim Lee", "line1": "1 High Street", "city": "Leeds", "country": "US"}, order.ShipTo)
	page.TabTo("link", "Account")
	page.Press(kb.Enter)
	page.WaitText("Balance $1.00")
	page.WaitText("-$99.00")
}

func TestStoreTellsReservedFromSoldOut(t *testing.T) {
	s := startStore(t)
	sale := s.CreateSale(fields{"stock": 1})
	first := s.order("ann", sale)
	page := s.open("kim", "/sales/"+sale, Device{})
	page.WaitText("unpaid ones may return")
	assert.False(t, page.Enabled("button", "Buy now"))
	page.Inspect("store-reserved")

	s.Buyer("ann").Post("/api/orders/"+first+"/cancel", nil).Expect(http.StatusOK)
	page.WaitText("1 of 1 left")
	assert.True(t, page.Enabled("button", "Buy now"))

	s.credit("ann", 9900)
	s.Buyer("ann").Post("/api/orders/"+s.order("ann", sale)+"/payments", fields{"method": "balance"}).Expect(http.StatusCreated)
	page.WaitText("Sold out. Every one has been bought")
	assert.False(t, page.Has("button", "Buy now"))
	page.Inspect("store-sold-out")
}

func TestStoreOrderExpiresAndCanBeMadeAgain(t *testing.T) {
	s := startStore(t)
	sale := s.CreateSale(fields{"stock": 1, "paymentWindowSeconds": 1})
	page := s.open("kim", "/sales/"+sale, Device{})
	page.Click("button", "Buy now")
	page.Wait("heading", "The time to pay ran out")
	page.Inspect("store-expired")
	expired := page.URL()

	s.edit(sale, fields{"paymentWindowSeconds": 600})
	page.Click("link", "Back to the sale")
	page.Click("button", "Buy now")
	page.WaitText("Your balance is too low")
	assert.NotEqual(t, expired, page.URL())
	assert.False(t, page.Enabled("button", "Pay $99.00"))
	page.Click("button", "Cancel this order")
	page.Wait("dialog", "Cancel this order?")
	page.Inspect("store-cancel")
	page.Click("button", "Yes, cancel")
	page.Wait("heading", "This order is cancelled")
}

// The limit is 5, so nothing but the page's own care stops a second order.
func TestStoreNeverLosesOrDoublesAnOrder(t *testing.T) {
	s := startStore(t)
	s.credit("kim", 50000)
	sale := s.CreateSale(fields{"limitPerBuyer": 5, "stock": 2})
	page := s.open("kim", "/sales/"+sale, Device{})
	restore := page.LoseAnswers(http.MethodPost, "*/api/sales/*", 0)
	page.DoubleClick("button", "Buy now")
	page.WaitText("No answer yet")
	page.Reload()
	page.WaitText("No answer yet")
	page.Inspect("store-unanswered")
	placed := s.onlyOrder(sale)

	tab := page.NewTab()
	tab.Go("/#/sales/" + sale)
	tab.Wait("heading", "It is reserved for you")
	assert.Equal(t, s.site+"/#/orders/"+placed.ID, tab.URL())
	restore()
	page.Go("/#/sales/" + sale)
	page.Click("link", "Go to your order")

	restore = page.LoseAnswers(http.MethodPost, "*/payments", 0)
	fillAddress(page, "Kim Lee")
	page.DoubleClick("button", "Pay $99.00")
	s.await(func() bool { return s.onlyOrder(sale).Status == "paid" }, "the payment arrives")
	restore()
	page.Wait("heading", "It is yours")
	page.Click("link", "Account")
	page.WaitText("Balance $401.00")

	page.Go("/#/sales/" + sale)
	page.Click("button", "Buy more")
	page.Fill("Quantity", "2")
	page.Click("button", "Buy now")
	page.WaitText("fewer left than you asked for")
	page.Fill("Quantity", "1")
	page.Click("button", "Buy now")
	page.Wait("heading", "It is reserved for you")
	assert.NotContains(t, page.URL(), placed.ID)
}

func TestStoreOffersToRepeatAnOrderThatStaysQueued(t *testing.T) {
	s := startStore(t)
	sale := s.CreateSale(fields{"stock": 1})
	s.Pause("PlaceFunction")
	page := s.open("kim", "/sales/"+sale, Device{})
	page.Click("button", "Buy now")
	page.Wait("heading", "Confirming your order")
	queued := page.URL()

	// Five minutes later, as the page sees it.
	page.BeforeLoad(`for (const [name, text] of Object.entries(location.host ? localStorage : {})) {
		if (name.includes("attempt")) localStorage[name] = JSON.stringify({ ...JSON.parse(text), sentAt: Date.now() - 300_000 });
	}`)
	page.Go("/#/sales/" + sale)
	page.Click("button", "Try again")
	s.Resume("PlaceFunction")
	page.Wait("heading", "It is reserved for you")
	assert.Equal(t, queued, page.URL())
}

func TestStoreSizesShareALimit(t *testing.T) {
	s := startStore(t)
	sku, sales := s.CreateProduct(nil), map[string]string{}
	for _, label := range []string{"L", "S", "M"} {
		sales[label] = s.CreateSale(fields{"sku": sku, "group": "runner", "label": label})
	}
	page := s.open("kim", "/sales/"+sales["S"], Device{})
	page.WaitText("S M L")
	page.TabTo("radio", "S")
	page.Press(kb.ArrowRight)
	page.Wait("button", "Buy now · M")
	assert.True(t, page.Focused("radio", "M"))
	page.Click("button", "Buy now · M")
	page.WaitText("M · Quantity 1")
	assert.Equal(t, "pending_payment", s.onlyOrder(sales["M"]).Status)

	otherDevice := s.open("kim", "/sales/"+sales["L"], Device{})
	otherDevice.Click("button", "Buy now · L")
	otherDevice.WaitText("past the limit for one person")
}
