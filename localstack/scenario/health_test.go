package scenario

import (
	"net/http"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	smithyhttp "github.com/aws/smithy-go/transport/http"
	"github.com/stretchr/testify/assert"

	"seckill/localstack/stacktest"
	"seckill/shared/platform"
)

// tools/cluster has the failures that need a real Valkey.

func TestHealthNamesTheClockThatScriptsUse(t *testing.T) {
	w := start(t)
	assert.JSONEq(t, `{"ok": true, "clock": "PEXPIRETIME"}`, string(w.Anonymous().Get("/api/health").Expect(http.StatusOK).Body))
}

func TestHealthSaysThatTheCacheIsUnreachable(t *testing.T) {
	w := start(t)
	w.Links.Redis.Store(stacktest.RedisDown)
	health := w.Anonymous().Get("/api/health")
	stacktest.AssertProblem(t, health, http.StatusServiceUnavailable, "unavailable")
	assert.Equal(t, "unreachable", health.Text("reason"))
}

func TestHealthSaysThatTheLedgerCannotBeRead(t *testing.T) {
	w := start(t, stacktest.Customize(func(function string, host *platform.Host) {
		next := host.AWS.HTTPClient
		host.AWS.HTTPClient = aws.HTTPClient(smithyhttp.ClientDoFunc(func(request *http.Request) (*http.Response, error) {
			if function == "ShopFunction" && strings.HasPrefix(request.Header.Get("X-Amz-Target"), "DynamoDB") {
				return &http.Response{StatusCode: http.StatusForbidden, Header: http.Header{}, Body: http.NoBody}, nil
			}
			return next.Do(request)
		}))
	}))
	health := w.Anonymous().Get("/api/health")
	stacktest.AssertProblem(t, health, http.StatusServiceUnavailable, "unavailable")
	assert.Equal(t, "ledger", health.Text("reason"))
}
