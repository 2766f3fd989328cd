//go:build browser

package browser

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	smithyhttp "github.com/aws/smithy-go/transport/http"
	"github.com/stretchr/testify/assert"

	"seckill/localstack/stacktest"
	"seckill/shared/platform"
)

// denyAWS takes every permission from a function, which no retry mends.
func denyAWS(denied string) stacktest.Option {
	return stacktest.Customize(func(function string, clients *platform.Clients) {
		if function != denied {
			return
		}
		clients.AWS.HTTPClient = aws.HTTPClient(smithyhttp.ClientDoFunc(func(*http.Request) (*http.Response, error) {
			body := io.NopCloser(strings.NewReader(`{"__type":"AccessDeniedException"}`))
			return &http.Response{StatusCode: http.StatusBadRequest, Header: http.Header{}, Body: body}, nil
		}))
	})
}

func TestConsoleOffersNoRetryOfAPermanentFault(t *testing.T) {
	c := startConsole(t, Device{}, denyAWS("AdminFunction"))
	c.signIn("/orders")
	c.WaitText("repeating the request will not mend")
	assert.Regexp(t, `\(request \d+\)`, c.Text())
	assert.False(t, c.Has("button", "Try again"))
	c.Inspect("console-internal")
}

func TestStoreSaysThatAFaultIsTheShops(t *testing.T) {
	page := startStore(t, denyAWS("OrdersFunction")).open("ada", "/orders", Device{})
	page.WaitText("contact the shop")
	assert.NotContains(t, page.Text(), "keep trying")
	page.Inspect("store-internal")
}
