//go:build browser

package browser

import (
	"context"
	"errors"
	"io"
	"net/http"
	"sync/atomic"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"

	"seckill/localstack/stacktest"
	"seckill/shared/platform"
)

// redisSwitch fails every command to Redis while it is on.
type redisSwitch struct{ atomic.Bool }

func (s *redisSwitch) attach(_ string, clients *platform.Clients) {
	opened := clients.Opened
	clients.Opened = func(pool io.Closer) {
		if client, ok := pool.(redis.UniversalClient); ok {
			client.AddHook(s)
		}
		opened(pool)
	}
}

func (*redisSwitch) DialHook(next redis.DialHook) redis.DialHook { return next }

func (s *redisSwitch) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, command redis.Cmder) error {
		if s.Load() {
			return errors.New("connection refused")
		}
		return next(ctx, command)
	}
}

func (*redisSwitch) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return next
}

func TestConsoleSaysThatAChangeIsSavedAndNotYetInForce(t *testing.T) {
	var down redisSwitch
	c := startConsole(t, Device{}, stacktest.Customize(down.attach))
	small, large := c.stack.CreateSale(fields{"group": "runner", "label": "S"}), c.stack.CreateSale(fields{"group": "runner", "label": "L"})
	rehearsal := c.stack.CreateSale(fields{"group": "runner", "test": true})
	c.signIn("/sales/" + small)
	c.Click("button", "Pause")
	down.Store(true)
	c.Click("button", "Pause the sale")
	c.WaitText("Saved, but not yet in force")
	c.Inspect("console-not-in-force")
	c.Click("button", "Back")
	c.WaitText("may not be in force yet")
	c.Inspect("console-unconfirmed")
	assert.NotContains(t, c.Text(), "Sale paused.")
	assert.Equal(t, false, c.read("/sales/" + rehearsal)["paused"], "a test sale is no size of a real one")

	c.Click("link", "Edit")
	c.Fill("Limit for each buyer", "3")
	c.Click("button", "Save")
	c.WaitText("Saved, but not yet in force")
	for _, size := range []string{small, large} {
		assert.EqualValues(t, 3, c.read("/sales/" + size)["limitPerBuyer"])
	}
	down.Store(false)
	c.retry("a repeat succeeds", func() (bool, error) {
		if Eval[bool](c.Page, `!location.hash.endsWith("/edit")`) {
			return true, nil
		}
		assert.NotContains(t, c.Text(), "Someone else changed this")
		Eval[any](c.Page, `document.querySelector("form")?.requestSubmit() ?? null`)
		return false, nil
	})
	c.WaitNoText("may not be in force yet")
}

func TestStoreTellsABuyerThatTheirUnpaidTimeIsUsedUp(t *testing.T) {
	s := startStore(t)
	sale := s.CreateSale(fields{"paymentWindowSeconds": 1, "limitPerBuyer": 3})
	for range 3 {
		s.Buyer("kim").Buy(sale, nil).Expect(http.StatusAccepted)
	}
	s.await(func() bool { return s.Buyer("kim").Buy(sale, fields{"quantity": 4}).Text("reason") == "unpaid_time" }, "the orders have expired")
	page := s.open("kim", "/sales/"+sale, Device{})
	page.Click("button", "Buy now")
	page.WaitText("reserved for too long without paying")
	page.Inspect("store-unpaid-time")
}
