package dynamo

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
	"github.com/aws/smithy-go"

	"seckill/shared/platform"
)

// Errors after which nothing was written by that call.
var (
	// ErrStale means that a condition failed: read again and plan again.
	ErrStale = platform.Temporary(errors.New("a condition failed"))
	// ErrContended means that the write met another, or a throttle: the same plan may be tried again.
	ErrContended = platform.Temporary(errors.New("the item is busy"))
)

const (
	maxTries     = 60
	firstBackoff = 5 * time.Millisecond
	maxBackoff   = 200 * time.Millisecond
)

// Retry calls try until it returns something other than ErrStale or ErrContended.
// The SDK retries neither, and a queue would redeliver only after a minute.
func (t *Table) Retry(ctx context.Context, try func() error) error {
	backoff := firstBackoff
	for tries := 1; ; tries++ {
		err := try()
		if tries == maxTries || (!errors.Is(err, ErrStale) && !errors.Is(err, ErrContended)) {
			return err
		}
		select {
		case <-ctx.Done():
			return errors.Join(ctx.Err(), err)
		case <-time.After(time.Duration(t.random.Int64N(int64(backoff)))):
		}
		// A failed condition means that another writer is done, so it is no reason to wait longer.
		if errors.Is(err, ErrContended) {
			backoff = min(2*backoff, maxBackoff)
		}
	}
}

func classify(err error) error {
	var codes []string
	if cancelled, ok := errors.AsType[*types.TransactionCanceledException](err); ok {
		for _, reason := range cancelled.CancellationReasons {
			if reason.Code != nil {
				codes = append(codes, *reason.Code)
			}
		}
	} else if refused, ok := errors.AsType[smithy.APIError](err); ok {
		codes = append(codes, refused.ErrorCode())
	}
	result := err
	for _, code := range codes {
		switch code {
		case "ConditionalCheckFailed", "ConditionalCheckFailedException":
			return fmt.Errorf("%w: %w", ErrStale, err)
		case "TransactionConflict", "TransactionConflictException", "TransactionInProgressException",
			"ThrottlingError", "ThrottlingException", "RequestLimitExceeded",
			"ProvisionedThroughputExceeded", "ProvisionedThroughputExceededException":
			result = fmt.Errorf("%w: %w", ErrContended, err)
		}
	}
	return result
}
