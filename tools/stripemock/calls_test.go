//go:build emulator

package stripemock

import (
	"bytes"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	sdk "github.com/stripe/stripe-go/v85"

	"seckill/localstack/fakestripe"
	"seckill/localstack/stacktest"
	"seckill/shared/payments/stripe"
	"seckill/shared/seckill"
	"seckill/tools/servers"
)

// wire notes each call, and can misspell a parameter on the way.
type wire struct {
	calls    []string
	misspell bool
}

func (w *wire) RoundTrip(request *http.Request) (*http.Response, error) {
	if w.misspell {
		body, err := io.ReadAll(request.Body)
		if err != nil {
			return nil, err
		}
		request = request.Clone(request.Context())
		request.Body = io.NopCloser(bytes.NewReader(bytes.ReplaceAll(body, []byte("cancel_url"), []byte("cancel_uri"))))
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	if err == nil {
		w.calls = append(w.calls, request.Method+" "+request.URL.Path+" "+response.Status)
	}
	return response, err
}

func TestStripeMockAcceptsEveryCall(t *testing.T) {
	// Versions of the API with one name differ only by additions.
	require.True(t, strings.HasSuffix(sdk.APIVersion, ".dahlia"), "move stripe-mock in tools/go.mod to a release for %s", sdk.APIVersion)
	ctx := t.Context()
	program, err := servers.Tool(ctx, "stripe-mock")
	require.NoError(t, err)
	address, err := servers.FreeAddress(ctx)
	require.NoError(t, err)
	// It also serves HTTPS, on every interface unless told otherwise.
	mock, err := servers.Start(ctx, servers.Spec{Program: program, Args: []string{"-http-addr", address, "-https-addr", "127.0.0.1:0"}, Ready: servers.Listens(address)})
	require.NoError(t, err)
	t.Cleanup(mock.Stop)

	var options []stacktest.Option
	for name, value := range fakestripe.Parameters("http://" + address) {
		options = append(options, stacktest.Parameter(name, value))
	}
	stores, sent := stacktest.Stores(t, options...), &wire{}
	host := stores.Host("OrdersFunction")
	host.HTTP = sent
	c := stripe.New(host, stripe.Urgent)

	order := seckill.Order{ID: "order", Payments: []seckill.Payment{{ID: "p", Reference: "pi_1"}}}
	checkout := stripe.Checkout{Title: "2 × 跑鞋", Amount: 9900, Currency: "USD", ReturnURL: "https://shop.example/#/orders/order", Email: "ann@example.com"}
	settings := stripe.Settings{Methods: []string{"card", "alipay", "wechat_pay"}, Countries: []string{"US", "CN"}}
	for _, checkout.Subject = range []stripe.Subject{{OrderID: order.ID}, {TopUpID: "top-up"}} {
		session, err := c.OpenSession(ctx, checkout, settings)
		require.NoError(t, err)
		assert.Equal(t, seckill.PaymentPending, session.Status)
		assert.NotEmpty(t, session.URL)
	}
	session, err := c.Session(ctx, "cs_1")
	require.NoError(t, err)
	assert.Equal(t, "cs_1", session.ID)
	_, err = c.EndSession(ctx, "cs_1")
	require.NoError(t, err)
	report, err := c.SendRefund(ctx, order, seckill.Refund{ID: "r", PaymentID: "p", Amount: 100, Currency: "USD"})
	require.NoError(t, err)
	assert.Equal(t, seckill.RefundSucceeded, report.Status)
	refunds, err := c.Refunds(ctx, "pi_1")
	require.NoError(t, err)
	assert.NotEmpty(t, refunds)
	disputes, err := c.Disputes(ctx, "pi_1")
	require.NoError(t, err)
	assert.NotEmpty(t, disputes)
	_, err = c.SubjectOfIntent(ctx, "pi_1")
	require.NoError(t, err)
	events, _, err := c.Events(ctx, time.Now().Add(-time.Hour), time.Now(), "evt_1")
	require.NoError(t, err)
	assert.NotEmpty(t, events)
	assert.Equal(t, []string{
		"POST /v1/checkout/sessions 200 OK", "POST /v1/checkout/sessions 200 OK", "GET /v1/checkout/sessions/cs_1 200 OK",
		"POST /v1/checkout/sessions/cs_1/expire 200 OK", "POST /v1/refunds 200 OK", "GET /v1/refunds 200 OK",
		"GET /v1/disputes 200 OK", "GET /v1/payment_intents/pi_1 200 OK", "GET /v1/events 200 OK",
	}, sent.calls)

	sent.misspell = true
	_, err = c.OpenSession(ctx, checkout, settings)
	assert.ErrorContains(t, err, "status 400", "a wrong shape is refused")
}
