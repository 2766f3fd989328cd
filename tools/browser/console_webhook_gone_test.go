//go:build browser

package browser

import (
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
)

func TestConsoleShowsAWebhookThatA410TurnedOffAndTurnsItOn(t *testing.T) {
	t.Parallel()
	for name, look := range map[string]struct {
		device                   Device
		off, button, confirm, on string
	}{
		"desktop": {Device{}, "Turned off", "Turn on again", "Turn it on", "Webhook turned on."},
		"phone":   {Device{Width: 360, Height: 740, Language: "zh-CN"}, "已停用", "重新启用", "确认启用", "Webhook 已启用。"},
	} {
		t.Run(name, func(t *testing.T) {
			c := startConsole(t, look.device)
			var mended atomic.Bool
			receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				if !mended.Load() {
					w.WriteHeader(http.StatusGone)
				}
			}))
			t.Cleanup(receiver.Close)
			id := c.api.Post("/api/admin/webhooks", stacktest.Fields{"url": receiver.URL}).Expect(http.StatusCreated).Text("id")
			c.order("ada", c.stack.CreateSale(nil), nil)
			require.Eventually(t, func() bool { return c.api.Get("/api/admin/webhooks/"+id).Text("disabledAt") != "" }, time.Minute, 50*time.Millisecond)

			c.signIn("/webhooks")
			c.WaitText(look.off)
			c.Click("link", receiver.URL)
			c.WaitText("410 Gone")
			c.WaitText("order.created")
			c.Inspect("console-" + name + "-webhook-off")
			mended.Store(true)
			c.Click("button", look.button)
			c.confirm(look.confirm)
			c.WaitText(look.on)
			c.WaitNoText("410 Gone")
		})
	}
}
