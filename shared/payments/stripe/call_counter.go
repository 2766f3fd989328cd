package stripe

import (
	"context"
	"errors"
	"strconv"
	"time"

	"seckill/shared/platform"
	"seckill/shared/platform/dynamo"
)

// CallCounter counts all instances' calls to Stripe. The counts are in DynamoDB, because the
// functions that can reach Stripe are outside the VPC and cannot reach Redis.
type CallCounter struct{ table *dynamo.Table }

// NewCallCounter returns a counter.
func NewCallCounter(host *platform.Host) CallCounter {
	return CallCounter{table: dynamo.LedgerTable(host)}
}

// Take counts a call and returns true, unless the window has reached the limit.
func (c CallCounter) Take(ctx context.Context, name string, window time.Time, limit int64) (bool, error) {
	key := dynamo.SingleKey("calls#" + name + "#" + strconv.FormatInt(window.UnixMilli(), 10))
	increment := dynamo.Expression{
		Text: "SET schemaVersion = :schema, discardAt = :discard ADD callsMade :one",
		Values: dynamo.Item{
			":schema": dynamo.Number(dynamo.Schema), ":discard": dynamo.Number(window.Add(time.Hour).Unix()), ":one": dynamo.Number(1),
		},
	}
	// Of two callers, only one gets a window's last call.
	belowLimit := dynamo.Expression{Text: "attribute_not_exists(pk) OR callsMade < :limit", Values: dynamo.Item{":limit": dynamo.Number(limit)}}
	err := c.table.UpdateOne(ctx, key, increment, belowLimit)
	if errors.Is(err, dynamo.ErrStale) || errors.Is(err, dynamo.ErrContended) {
		return false, nil
	}
	return err == nil, err
}
