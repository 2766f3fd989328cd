// Package stripe speaks to Stripe in the domain's terms.
package stripe

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"time"

	sdk "github.com/stripe/stripe-go/v85"

	"seckill/shared/platform"
	"seckill/shared/seckill"
)

// The library would wait 80 seconds.
const callTimeout = 5 * time.Second

var errNoKey = errors.New("SECKILL_STRIPE_SECRET_KEY is not set")

// Client is one instance's access to Stripe.
type Client struct {
	// api is nil while no key is set.
	api      *sdk.Client
	key      string
	priority Priority
	counter  CallCounter
	now      func() time.Time
	random   *rand.Rand
}

// New returns a client, set up or not.
func New(host *platform.Host, priority Priority) *Client {
	c := &Client{key: host.Env.Optional("SECKILL_STRIPE_SECRET_KEY"), priority: priority, counter: NewCallCounter(host), now: host.Now, random: host.Rand}
	if c.key != "" {
		c.api = sdk.NewClient(c.key, sdk.WithBackends(sdk.NewBackendsWithConfig(&sdk.BackendConfig{
			URL:        sdk.String(host.Env.Required("SECKILL_STRIPE_API_URL")),
			HTTPClient: &http.Client{Transport: host.HTTP, Timeout: callTimeout},
			// Follow-ups do the retrying, at a pace. The library's log could hold a buyer's details.
			MaxNetworkRetries: sdk.Int64(0),
			LeveledLogger:     &sdk.LeveledLogger{Level: sdk.LevelNull},
			EnableTelemetry:   new(false),
		})))
	}
	return c
}

// SetUp reports whether Stripe's key is set.
func (c *Client) SetUp() bool { return c.api != nil }

// TestMode reports whether the key is a test key, with which no real money moves.
func (c *Client) TestMode() bool {
	return strings.HasPrefix(c.key, "sk_test_") || strings.HasPrefix(c.key, "rk_test_")
}

// KeyDigest changes when the key does, and does not reveal it.
func (c *Client) KeyDigest() string { return seckill.Digest("stripe key", c.key) }

// Error is a call to Stripe that failed. Waiting for our own pace is not one.
type Error struct {
	// Operation says what the call was for.
	Operation string
	// answer is nil if Stripe gave none that could be read.
	answer *sdk.Error
	cause  error
}

// Error leaves out Stripe's own text, which can repeat a key or an address.
func (e *Error) Error() string {
	if e.answer == nil {
		return fmt.Sprintf("stripe: %s: %v", e.Operation, e.cause)
	}
	return fmt.Sprintf("stripe: %s: status %d, type %q, code %q, parameter %q, request %s",
		e.Operation, e.answer.HTTPStatusCode, e.answer.Type, e.answer.Code, e.answer.Param, e.answer.RequestID)
}

// newError marks an outage as temporary. A wrong key or request is not: a person must fix it.
func newError(operation string, cause error) error {
	answer, _ := errors.AsType[*sdk.Error](cause)
	err := &Error{Operation: operation, answer: answer, cause: cause}
	if answer == nil || answer.HTTPStatusCode >= http.StatusInternalServerError || answer.HTTPStatusCode == http.StatusConflict {
		return platform.Temporary(err)
	}
	return err
}

// IsFailure reports whether an error is Stripe's, and not that of our own pace or stores.
func IsFailure(err error) bool {
	_, failed := errors.AsType[*Error](err)
	return failed
}

// IsServerError reports whether Stripe answered 500. It gives that answer again for the same idempotency key.
func IsServerError(err error) bool {
	answer := answerOf(err)
	return answer != nil && answer.HTTPStatusCode == http.StatusInternalServerError
}

// IsMissing reports whether Stripe has no such object. After a change of key, it has none of the old ones.
func IsMissing(err error) bool {
	answer := answerOf(err)
	return answer != nil && answer.Code == sdk.ErrorCodeResourceMissing
}

// refusalOf returns Stripe's answer if that says that the request can never succeed, and otherwise nil.
func refusalOf(err error) *sdk.Error {
	answer := answerOf(err)
	if answer == nil || answer.Type == sdk.ErrorTypeIdempotency {
		return nil
	}
	switch answer.HTTPStatusCode {
	case http.StatusBadRequest, http.StatusPaymentRequired, http.StatusNotFound:
		return answer
	}
	return nil
}

func answerOf(err error) *sdk.Error {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure.answer
	}
	return nil
}
