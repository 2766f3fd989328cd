package httpapi_test

import (
	"encoding/base64"
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/platform"
	"seckill/shared/platform/httpapi"
	"seckill/shared/seckill"
)

func TestTheClientsNetworkIsAnIPv4AddressOrAnIPv6Slash64(t *testing.T) {
	for address, network := range map[string]string{
		"192.0.2.1": "192.0.2.1", "::ffff:192.0.2.1": "192.0.2.1", "2001:DB8:0:1:a:b:c:d": "2001:db8:0:1::/64", "": "unknown",
	} {
		request := &httpapi.Request{Headers: map[string]string{"X-Forwarded-For": "198.51.100.1"}}
		request.RequestContext.Identity.SourceIP = address
		assert.Equal(t, network, httpapi.ClientNetwork(request))
	}
}

func TestAHeaderIsFoundInAnyLetterCase(t *testing.T) {
	assert.Equal(t, "k", httpapi.Header(&httpapi.Request{Headers: map[string]string{"idempotency-key": "k"}}, "Idempotency-Key"))
}

func TestABodysLimitCountsItsDecodedBytes(t *testing.T) {
	read := func(body string) (string, error) {
		return httpapi.Body(&httpapi.Request{Body: base64.StdEncoding.EncodeToString([]byte(body)), IsBase64Encoded: true})
	}
	largest := strings.Repeat("é", httpapi.MaxBodyBytes/2)
	body, err := read(largest)
	require.NoError(t, err)
	assert.Equal(t, largest, body)
	_, err = read(largest + "x")
	assert.Equal(t, seckill.CodeTooLarge, seckill.CodeOf(err))
}

func TestAFaultsOwnTextNeverReachesTheClient(t *testing.T) {
	fault := errors.New("dial ledger.private")
	for status, err := range map[int]error{http.StatusInternalServerError: fault, http.StatusServiceUnavailable: platform.Temporary(fault)} {
		response := httpapi.Problem(err)
		assert.Equal(t, status, response.StatusCode)
		assert.NotContains(t, response.Body, "ledger.private")
	}
}

func TestRetryAfterRoundsUp(t *testing.T) {
	for wait, seconds := range map[time.Duration]string{0: "1", time.Second: "1", 1001 * time.Millisecond: "2"} {
		assert.Equal(t, seconds, httpapi.Problem(&seckill.Error{Code: seckill.CodeRateLimited, RetryAfter: wait}).Headers["Retry-After"])
	}
}
