package ledger

import (
	"context"
	"errors"
	"time"

	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

// The note of an attempt outlives its challenge by far more than clocks differ.
const spentLifetime = time.Hour

// SpendChallenge notes an attempt at a challenge, and reports whether it is the first.
func (l *Ledger) SpendChallenge(ctx context.Context, serial string, expiresAt time.Time) (first bool, err error) {
	attempt := dynamo.Text(seckill.KeyOrRandom("", l.random))
	item := dynamo.NewItem(dynamo.SingleKey("challenge#" + serial))
	item["attemptId"], item["discardAt"] = attempt, dynamo.Number(expiresAt.Add(spentLifetime).Unix())
	// Absent: one attempt. Or our own: the SDK sends a write again when its answer is lost.
	err = l.table.PutOne(ctx, item, dynamo.Expression{
		Text: dynamo.Absent.Text + " OR attemptId = :attempt", Values: dynamo.Item{":attempt": attempt},
	})
	if errors.Is(err, dynamo.ErrStale) {
		return false, nil
	}
	return err == nil, err
}
