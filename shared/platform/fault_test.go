package platform_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/ratelimit"
	"github.com/aws/aws-sdk-go-v2/aws/retry"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/platform"
)

func TestTheOutermostMarkDecides(t *testing.T) {
	cause := errors.New("cause")
	assert.False(t, platform.IsTemporary(nil))
	assert.False(t, platform.IsTemporary(cause))
	assert.True(t, platform.IsTemporary(fmt.Errorf("read: %w", platform.Temporary(cause))))
	assert.False(t, platform.IsTemporary(platform.Permanent(platform.Temporary(cause))))
	assert.True(t, platform.IsTemporary(context.DeadlineExceeded))
	assert.False(t, platform.IsTemporary(platform.Permanent(context.DeadlineExceeded)))
	require.ErrorIs(t, platform.Temporary(cause), cause)
	require.NoError(t, platform.Temporary(nil))
}

// failOf returns the SDK's error for a call to a server that answers so.
func failOf(t *testing.T, retryer aws.Retryer, answer http.HandlerFunc) error {
	t.Helper()
	server := httptest.NewServer(answer)
	defer server.Close()
	client := dynamodb.New(dynamodb.Options{Region: "us-east-1", BaseEndpoint: &server.URL, Credentials: aws.AnonymousCredentials{}, Retryer: retryer})
	_, err := client.DescribeTable(t.Context(), &dynamodb.DescribeTableInput{TableName: aws.String("ledger")})
	require.Error(t, err)
	return err
}

func refuse(status int, code string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = fmt.Fprintf(w, `{"__type":%q}`, code)
	}
}

func TestOnlyTheSDKsFaultsThatARetryCanMendAreTemporary(t *testing.T) {
	for name, test := range map[string]struct {
		answer    http.HandlerFunc
		temporary bool
	}{
		"a throttle":           {refuse(400, "ProvisionedThroughputExceededException"), true},
		"a server's error":     {refuse(500, "InternalServerError"), true},
		"a dropped connection": {func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, true},
		"a missing permission": {refuse(400, "AccessDeniedException"), false},
		"a missing table":      {refuse(400, "ResourceNotFoundException"), false},
		"a bad request":        {refuse(400, "ValidationException"), false},
	} {
		assert.Equal(t, test.temporary, platform.IsTemporary(failOf(t, aws.NopRetryer{}, test.answer)), name)
	}
	noBudget := retry.NewStandard(func(options *retry.StandardOptions) { options.RateLimiter = ratelimit.NewTokenRateLimit(0) })
	assert.True(t, platform.IsTemporary(failOf(t, noBudget, refuse(500, "InternalServerError"))), "no retries left")
}
