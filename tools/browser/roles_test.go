//go:build browser

package browser

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"seckill/shared/token"
)

func TestConsoleSaysWhatARoleMayDo(t *testing.T) {
	c := startConsole(t, Device{})
	order := c.paidOrder("ada", c.stack.CreateSale(nil))
	c.Go("/admin#token=" + c.stack.Token(token.Admin, token.Caller{Subject: "ian", Scope: "intern"}, time.Now().Add(time.Hour)))
	c.WaitText("That token's scope names no role")
	assert.False(t, c.Has("navigation", ""))

	c.signInAs(token.Caller{Subject: "wen", Scope: token.ScopeWarehouse}, "/orders/"+order)
	c.WaitText("Your role is warehouse")
	c.Wait("button", "Fulfil")
	c.Inspect("console-warehouse")
	c.visit("/webhooks")
	c.WaitText("Your token does not allow this.")
}
