package platform

import (
	"context"
	"errors"
	"net"
	"net/http"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/ratelimit"
	"github.com/aws/aws-sdk-go-v2/aws/retry"
	"github.com/aws/smithy-go"
)

// markedError is a fault whose author has said whether a retry can fix it.
type markedError struct {
	error
	temporary bool
}

func (e *markedError) Unwrap() error { return e.error }

// Temporary marks a fault that a retry can fix, such as an outage or contention. It keeps the
// error's text and chain, and returns nil for nil.
func Temporary(err error) error { return mark(err, true) }

// Permanent marks a fault that a retry cannot fix, even if its cause looks temporary. It keeps the
// error's text and chain, and returns nil for nil.
func Permanent(err error) error { return mark(err, false) }

func mark(err error, temporary bool) error {
	if err == nil {
		return nil
	}
	return &markedError{error: err, temporary: temporary}
}

// IsTemporary reports whether a retry can fix a fault. The outermost mark decides. With no mark,
// a timeout, a failed connection, a throttle and a server's error are temporary, and all else is permanent.
func IsTemporary(err error) bool {
	if marked, ok := errors.AsType[*markedError](err); ok {
		return marked.temporary
	}
	return err != nil && (wasCutShort(err) || isServerBusy(err) || isRetriedByAWS(err))
}

// wasCutShort reports whether a call ended before its whole answer had come.
func wasCutShort(err error) bool {
	_, network := errors.AsType[net.Error](err)
	_, unreadable := errors.AsType[*smithy.DeserializationError](err)
	return network || unreadable || errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled)
}

func isServerBusy(err error) bool {
	var answer interface{ HTTPStatusCode() int }
	if !errors.As(err, &answer) {
		return false
	}
	return answer.HTTPStatusCode() >= http.StatusInternalServerError || answer.HTTPStatusCode() == http.StatusTooManyRequests
}

// isRetriedByAWS asks the SDK, which knows each service's codes for a throttle. When the SDK has
// used up its budget of retries, it reports that in place of the fault.
func isRetriedByAWS(err error) bool {
	_, outOfRetries := errors.AsType[ratelimit.QuotaExceededError](err)
	return outOfRetries || retry.IsErrorRetryables(retry.DefaultRetryables).IsErrorRetryable(err) == aws.TrueTernary
}
