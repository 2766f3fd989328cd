package challenge

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"seckill/shared/platform"
	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

// An attempt is kept for this long after its challenge expires, which is far more than clocks differ.
const attemptLifetime = time.Hour

// Attempts records in DynamoDB which challenges have been answered.
type Attempts struct {
	table  *dynamo.Table
	random *rand.Rand
}

// NewAttempts returns the attempts in the ledger's table.
func NewAttempts(host *platform.Host) *Attempts {
	return &Attempts{table: dynamo.LedgerTable(host), random: host.Rand}
}

// Spend records an attempt at a challenge, and reports whether it is the first.
func (a *Attempts) Spend(ctx context.Context, serial string, expiresAt time.Time) (first bool, err error) {
	attempt := dynamo.Text(seckill.KeyOrRandom("", a.random))
	item := dynamo.NewItem(dynamo.SingleKey("challenge#" + serial))
	item["attemptId"] = attempt
	item["discardAt"] = dynamo.Number(expiresAt.Add(attemptLifetime).Unix())
	// The condition allows one attempt. It accepts our own again, because the SDK repeats a write whose reply was lost.
	err = a.table.PutOne(ctx, item, dynamo.Expression{
		Text: dynamo.Absent.Text + " OR attemptId = :attempt", Values: dynamo.Item{":attempt": attempt},
	})
	if errors.Is(err, dynamo.ErrStale) {
		return false, nil
	}
	if err != nil {
		return false, fmt.Errorf("record an attempt at challenge %s: %w", serial, err)
	}
	return true, nil
}
