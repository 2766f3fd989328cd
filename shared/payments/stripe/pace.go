package stripe

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	sdk "github.com/stripe/stripe-go/v85"

	"seckill/shared/seckill"
)

// Stripe allows 25 calls a second to an endpoint, and 100 in all. Any second overlaps five windows
// at most, so four budgets of five calls a window stay within both limits.
const (
	paceWindow     = 250 * time.Millisecond
	callsPerWindow = 5
	// Background work leaves the rest of a shared window to notices and buyers.
	backgroundCallsPerWindow = 2
	// A call that has waited this many windows gives up with 429.
	maxPaceWindows = 8

	// CallsPerSecond is what all instances together may call within one budget.
	CallsPerSecond = callsPerWindow * int(time.Second/paceWindow)
)

// Priority says whose calls go first when the pace is used up.
type Priority int

// The priorities.
const (
	// Urgent is for calls that a buyer or a notice waits for.
	Urgent Priority = iota
	// Background is for sweeps.
	Background
)

// budget is a share of the pace, counted across all instances.
type budget struct {
	name string
	// backgroundLimit is how much of a window background work may use.
	backgroundLimit int64
}

var (
	opening = budget{"open", 0}
	// Units wait for a session's end, and notices never need this budget, so sweeps may use all of it.
	ending  = budget{"expire", callsPerWindow}
	reading = budget{"session", backgroundCallsPerWindow}
	// refunding also covers disputes and events.
	refunding = budget{"refund", callsPerWindow - 1}
)

// call makes one call to Stripe, once its budget allows it. The error is an *Error, a refusal with
// the code rate_limited, or a fault of DynamoDB, which keeps the count.
func call[T any](ctx context.Context, c *Client, from budget, operation string, send func() (T, error)) (T, error) {
	var nothing T
	if !c.SetUp() {
		return nothing, &Error{Operation: operation, cause: errNoKey}
	}
	if err := c.waitForPace(ctx, from); err != nil {
		return nothing, err
	}
	result, err := send()
	answer, _ := errors.AsType[*sdk.Error](err)
	switch {
	case err == nil:
		return result, nil
	case answer != nil && answer.HTTPStatusCode == http.StatusTooManyRequests:
		return nothing, c.busy()
	}
	return nothing, newError(operation, err)
}

func (c *Client) waitForPace(ctx context.Context, from budget) error {
	limit := int64(callsPerWindow)
	if c.priority == Background {
		limit = from.backgroundLimit
	}
	for range maxPaceWindows {
		window := c.now().Truncate(paceWindow)
		allowed, err := c.counter.Take(ctx, "stripe-"+from.name, window, limit)
		if err != nil {
			return fmt.Errorf("count a call to Stripe: %w", err)
		}
		if allowed {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(window.Add(paceWindow).Sub(c.now())):
		}
	}
	return c.busy()
}

func (c *Client) busy() error {
	// Spread out, so that a crowd that was refused together does not come back together.
	wait := time.Second + time.Duration(c.random.Int64N(int64(4*time.Second)))
	return &seckill.Error{Code: seckill.CodeRateLimited, Detail: "many buyers are paying at once; try again in a moment", RetryAfter: wait}
}
