package doctor

import (
	"context"
	"errors"
	"time"

	"seckill/shared/platform/apiclient"
)

const (
	// A cold function may fail its first call or two. More than that is a finding.
	maxTries   = 4
	retryPause = time.Second
	// Short enough that two reads fall within the second for which the edge keeps a sale.
	pollPause = 250 * time.Millisecond
)

var errOutOfPatience = errors.New("it did not happen in time")

// retry repeats a call that is safe to repeat while it fails for a passing reason.
func retry[T any](ctx context.Context, call func() (T, error)) (T, error) {
	for tries := 1; ; tries++ {
		value, err := call()
		if !apiclient.Transient(err) || tries == maxTries {
			return value, err
		}
		if err := sleep(ctx, retryPause); err != nil {
			return value, err
		}
	}
}

// await asks until the answer is yes or an error. After the patience it returns errOutOfPatience.
func await(ctx context.Context, patience time.Duration, happened func() (bool, error)) error {
	deadline := time.Now().Add(patience)
	for {
		done, err := retry(ctx, happened)
		if done || err != nil {
			return err
		}
		if time.Now().After(deadline) {
			return errOutOfPatience
		}
		if err := sleep(ctx, pollPause); err != nil {
			return err
		}
	}
}

func sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(duration):
		return nil
	}
}
