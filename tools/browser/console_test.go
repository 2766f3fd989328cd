//go:build browser

package browser

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/token"
)

// console is a stack, and an admin's tab on it.
type console struct {
	*Page
	stack *stacktest.Stack
	api   stacktest.Client
}

func startConsole(t *testing.T, device Device, options ...stacktest.Option) console {
	t.Helper()
	t.Parallel()
	stack := stacktest.Start(t, options...)
	return console{Page: Open(t, stack.URL, device), stack: stack, api: stack.Admin()}
}

func (c console) signIn(route string) {
	c.t.Helper()
	c.signInAs(token.Caller{Subject: "dana"}, route)
}

func (c console) signInAs(admin token.Caller, route string) {
	c.t.Helper()
	c.Go("/admin#token=" + c.stack.Token(token.Admin, admin, time.Now().Add(time.Hour)))
	c.Wait("navigation", "")
	c.visit(route)
}

// visit follows a link within the console.
func (c console) visit(route string) {
	c.t.Helper()
	Eval[string](c.Page, script(`new Promise((done) => { location.hash = %s; setTimeout(() => requestAnimationFrame(() => done(""))) })`, route))
}

// confirm presses a dialog's button, and waits for the dialog to go.
func (c console) confirm(button string) {
	c.t.Helper()
	c.Wait("dialog", "")
	c.Click("button", button)
	c.Until(`!document.querySelector("dialog")`)
}

// read returns one of the admin API's records.
func (c console) read(path string) (record stacktest.Fields) {
	c.t.Helper()
	c.api.Get("/api/admin" + path).Expect(http.StatusOK).Decode(&record)
	return record
}

// order returns the id of an unpaid order, once it is in the ledger.
func (c console) order(buyer, sale string, body any) string {
	c.t.Helper()
	id := c.stack.Buyer(buyer).Buy(sale, body).Expect(http.StatusAccepted).Text("id")
	require.Eventually(c.t, func() bool { return c.api.Get("/api/admin/orders/"+id).Status == http.StatusOK }, patience, pollInterval)
	return id
}

// paidOrder returns the id of an order that has taken all of its buyer's balance.
func (c console) paidOrder(buyer, sale string) string {
	c.t.Helper()
	id := c.order(buyer, sale, nil)
	c.api.Post("/api/admin/accounts/"+buyer+"/credits", stacktest.Fields{"amount": c.read("/orders/" + id)["amount"]}).Expect(http.StatusCreated)
	c.stack.Buyer(buyer).Post("/api/orders/"+id+"/payments", stacktest.Fields{"method": "balance"}).Expect(http.StatusCreated)
	return id
}
