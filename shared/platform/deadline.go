package platform

import (
	"context"
	"time"
)

// replyTime is what is kept back from a function's timeout, to write the reply in.
const replyTime = 500 * time.Millisecond

// WithReplyTime ends a context a little before the function's timeout, so that a store that hangs
// leads to a proper reply and not to a killed instance.
func WithReplyTime(ctx context.Context) (context.Context, context.CancelFunc) {
	deadline, ok := ctx.Deadline()
	if !ok {
		return context.WithCancel(ctx)
	}
	return context.WithDeadline(ctx, deadline.Add(-replyTime))
}
