package scenario

import (
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	smithyhttp "github.com/aws/smithy-go/transport/http"
	"github.com/stretchr/testify/assert"

	"seckill/localstack/stacktest"
	"seckill/shared/platform"
)

// awsRefusal is what AWS answers to every call of buy and orders. The code "panic" panics instead.
type awsRefusal struct {
	status int
	code   string
}

func refuseAWSCalls(current *atomic.Pointer[awsRefusal]) stacktest.Option {
	return stacktest.Customize(func(function string, host *platform.Host) {
		if function != "BuyFunction" && function != "OrdersFunction" {
			return
		}
		host.AWS.Retryer = func() aws.Retryer { return aws.NopRetryer{} }
		next := host.AWS.HTTPClient
		host.AWS.HTTPClient = aws.HTTPClient(smithyhttp.ClientDoFunc(func(request *http.Request) (*http.Response, error) {
			refusal := current.Load()
			if refusal == nil {
				return next.Do(request)
			}
			if refusal.code == "panic" {
				panic("a bug")
			}
			body := io.NopCloser(strings.NewReader(`{"__type":"` + refusal.code + `"}`))
			return &http.Response{StatusCode: refusal.status, Header: http.Header{}, Body: body}, nil
		}))
	})
}

func TestAPermanentFaultIs500AndIsLoggedWithItsOperation(t *testing.T) {
	var log transcript
	var current atomic.Pointer[awsRefusal]
	w := start(t, log.option(), refuseAWSCalls(&current))
	sale := w.CreateSale(nil)
	ann, bob := w.Buyer("ann"), w.Buyer("bob").WithKey("k")
	annsOrder := w.PlaceOrder(ann, sale, nil)
	for refusal, want := range map[awsRefusal]awsRefusal{
		{400, "AccessDeniedException"}: {500, "internal"},
		{0, "panic"}:                   {500, "internal"},
		{400, "ThrottlingException"}:   {503, "unavailable"},
		{500, "InternalServerError"}:   {503, "unavailable"},
	} {
		current.Store(&refusal)
		stacktest.AssertProblem(t, bob.Buy(sale, nil), want.status, want.code)
		stacktest.AssertProblem(t, ann.Get("/api/orders/"+annsOrder), want.status, want.code)
	}
	current.Store(nil)
	bobsOrder := w.PlaceOrder(bob, sale, nil)
	assert.Len(t, w.OrdersOf(sale), 2, "once the fault is mended, the same key makes one order")
	assert.Regexp(t, `"level":"ERROR".*"operation":"buy".*AccessDenied.*"orderId":"`+bobsOrder, log.String())
	assert.Regexp(t, `"level":"ERROR".*"operation":"getOwnOrder".*AccessDenied.*"orderId":"`+annsOrder, log.String())
	assert.Regexp(t, `"level":"ERROR".*"operation":"buy".*panic: a bug`, log.String())
}
