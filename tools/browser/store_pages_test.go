//go:build browser

package browser

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack"
	"seckill/localstack/demo"
	"seckill/localstack/stacktest"
	"seckill/shared/token"
)

func startDemoStore(t *testing.T) *store {
	t.Helper()
	secret := strings.Repeat("s", token.MinSecretBytes)
	key, err := token.NewKey(token.Buyer, secret)
	require.NoError(t, err)
	s := startStore(t, stacktest.Parameter("LoginUrl", demo.SignInPath), func(o *localstack.Options) {
		o.BuyerSecret, o.Code = secret, localstack.WrapWeb(demo.Site(key))
	})
	_, err = demo.Load(t.Context(), s.Stack.Stack, s.Token(token.Admin, token.Caller{Subject: "demo"}, time.Now().Add(time.Hour)))
	require.NoError(t, err)
	return s
}

func TestStorePagesPassAxe(t *testing.T) {
	for name, device := range map[string]Device{
		"en-desktop-light": {},
		"zh-phone-dark":    {Width: 360, Height: 740, Language: "zh-CN", Dark: true, TimeZone: "Asia/Shanghai"},
	} {
		t.Run(name, func(t *testing.T) {
			s := startDemoStore(t)
			page := Open(t, s.URL, device)
			say := func(english, chinese string) string {
				if device.Language == "" {
					return english
				}
				return chinese
			}
			inspect := func(role, text, view string) {
				page.Wait(role, text)
				page.Until(`document.querySelector(".picture img, .message, .balance") && [...document.images].every((image) => image.complete)`)
				page.Inspect("store-" + view + "-" + name)
			}
			page.Go("/")
			page.Click("button", say("Sign in", "登录"))
			page.Click("link", "buyer-2")
			inspect("link", say("See the sale", "查看活动"), "home")
			page.Click("link", "明前龙井")
			inspect("timer", say("Starts in", "距开始"), "upcoming")
			page.Fill(say("Search", "搜索"), "键盘")
			page.Press(kb.Enter)
			inspect("heading", "机械键盘", "search")
			page.Click("link", "Seckill")
			page.Click("link", "Field jacket")
			inspect("radio", "XL", "sizes")
			page.Click("button", say("Buy now", "立即购买"))
			inspect("textbox", say("Full name", "收货人"), "payment")
			for _, label := range []string{say("Full name", "收货人"), say("Address", "详细地址"), say("City", "城市"), say("Phone", "手机号")} {
				page.Fill(label, "7")
			}
			page.Fill(say("Email", "电子邮箱"), "kim@example.com")
			page.Click("button", say("Pay $", "支付 US$"))
			inspect("heading", say("It is yours", "购买成功"), "paid")
			page.Click("link", say("Orders", "订单"))
			inspect("link", "Field jacket", "orders")
			page.Click("link", say("Account", "账户"))
			inspect("heading", say("History", "余额明细"), "account")
			page.Go("/#/sales/none")
			inspect("heading", say("We cannot find that", "找不到该页面"), "missing")

			page.Click("button", say("中文", "English"))
			page.Wait("heading", say("找不到该页面", "We cannot find that"))
		})
	}
}

func TestStoreShowsMarkupAsText(t *testing.T) {
	const markup = `<img src=x onerror="alert(1)">`
	// Yellow is the hardest colour to read on white, and browsers write IQD without its three decimals.
	s := startStore(t, stacktest.Parameter("ShopName", "</script>"+markup), stacktest.Parameter("BrandColor", "#ff0"), stacktest.Parameter("Currency", "IQD"))
	sku := s.CreateProduct(fields{"sku": "a/b?<i>#", "name": markup, "description": "About " + markup})
	sale := s.CreateSale(fields{"sku": sku, "name": "Sale " + markup, "label": "Size " + markup, "price": 1250})
	s.credit("%3Cb%3Ekim", 5000)
	page := s.open("<b>kim", "/", Device{Width: 360})
	shows := func(text string) {
		t.Helper()
		page.WaitText(text)
		assert.Zero(t, Eval[int](page, `document.querySelectorAll("img, main b, main i").length`), text)
	}
	shows("</script>" + markup)
	page.Fill("Search", markup)
	page.Press(kb.Enter)
	shows("Results for “" + markup)
	page.Click("link", "Sale "+markup)
	shows("About " + markup)
	shows("IQD 1.250")
	page.Inspect("store-markup")
	page.Click("button", "Buy now · Size "+markup)
	fillAddress(page, "Name "+markup)
	page.Click("button", "Pay IQD")
	shows("Name " + markup)
	s.Admin().Post("/api/admin/orders/"+s.onlyOrder(sale).ID+"/fulfil", fields{"tracking": "Parcel " + markup}).Expect(http.StatusOK)
	page.Reload()
	shows("Parcel " + markup)
	page.Click("link", "Account")
	shows("Signed in as <b>kim")
}

// The timers are the test's own here, so it can tell what the page waits for without waiting.
