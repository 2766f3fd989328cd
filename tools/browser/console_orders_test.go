//go:build browser

package browser

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"seckill/localstack/stacktest"
)

func TestConsoleTakesOrdersThroughTheirSteps(t *testing.T) {
	c := startConsole(t, Device{})
	sale := c.stack.CreateSale(nil)
	kept, dropped := c.order("ada", sale, nil), c.order("bo", sale, nil)
	payBy := c.read("/orders/" + kept)["payBy"]
	c.signIn("/orders")
	c.Fill("Buyer's or order's id", kept)
	c.Click("button", "Find")
	c.Click("button", "Give more time")
	c.confirm("Extend")
	assert.Greater(t, c.read("/orders/" + kept)["payBy"], payBy)
	c.Click("button", "Record a payment")
	c.Fill("Your reference", "wire-17")
	c.confirm("Record $99.00")

	c.Click("link", "Edit details")
	c.Fill("Email", "not an address")
	c.Click("button", "Save")
	c.WaitText("Email (optional) Email must be one address")
	c.Fill("Email", "ada@example.com")
	c.Click("button", "Save")
	c.Click("button", "Fulfil")
	c.Fill("Tracking number", "1Z999")
	c.confirm("Mark as sent")
	c.WaitText("1Z999")
	assert.Subset(t, c.read("/orders/"+kept), stacktest.Fields{"status": "paid", "contact": stacktest.Fields{"email": "ada@example.com"}})

	c.Click("link", "ada")
	c.Click("button", "Erase details")
	c.confirm("Erase the details")
	assert.NotContains(t, c.read("/orders/"+kept), "contact")

	c.visit("/orders/" + dropped)
	c.Click("button", "Cancel")
	c.confirm("Cancel the order")
	c.Click("button", "Archive")
	c.confirm("Archive the order")
	c.visit("/orders")
	c.Choose("Status", "Cancelled")
	c.WaitText("No order matches")
	c.Click("checkbox", "With archived")
	c.Wait("link", "bo")
}

func TestConsoleFollowsPagesToTheEnd(t *testing.T) {
	c := startConsole(t, Device{})
	sale := c.stack.CreateSale(nil)
	for _, buyer := range []string{"ada", "bo", "cy", "李雷", "=1+1"} {
		c.order(buyer, sale, nil)
	}
	c.order("elsewhere", c.stack.CreateSale(nil), nil)
	// The server's own pages are too long to fill here.
	c.BeforeLoad(`{ const real = fetch; fetch = (path, init) => real(path.replace(/\.csv\?(?!.*cursor)/, "$&limit=2&").replace("limit=25", "limit=3"), init) }`)
	c.signIn("/orders?sale=" + sale)

	whole := c.api.Get("/api/admin/orders.csv?sale=" + sale).Expect(http.StatusOK).Body
	assert.Equal(t, string(whole), string(c.Download("button", "Export CSV", "orders.csv")))
	assert.Len(t, c.Requests(http.MethodGet, "/orders.csv"), 3)

	c.Click("button", "Next")
	c.Wait("link", "ada")
	c.Click("button", "Previous")
	c.Wait("link", "李雷")

	assert.Equal(t, 6, Eval[int](c.Page, importing(t, "api.js")+
		`.then(({ follow }) => follow("GET", "/orders", { query: { limit: 1 } })).then((parts) => parts.flatMap((part) => part.items).length)`))
}
