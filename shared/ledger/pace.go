package ledger

import (
	"context"
	"errors"
	"strconv"
	"time"

	"seckill/shared/platform/dynamo"
)

// TakeCall counts a call against a limit that all instances share, and reports whether it is within
// it. The functions that call providers are outside the VPC, so this cannot be in Redis.
func (l *Ledger) TakeCall(ctx context.Context, name string, window time.Time, limit int64) (bool, error) {
	err := l.table.UpdateOne(ctx, dynamo.SingleKey("calls#"+name+"#"+strconv.FormatInt(window.UnixMilli(), 10)), dynamo.Expression{
		Text: "SET schemaVersion = :schema, discardAt = :discard ADD callsMade :one",
		Values: dynamo.Item{
			":schema": dynamo.Number(dynamo.Schema), ":discard": dynamo.Number(window.Add(time.Hour).Unix()), ":one": dynamo.Number(1),
		},
	}, withUnits("attribute_not_exists(pk) OR callsMade < :units", limit))
	if errors.Is(err, dynamo.ErrStale) || errors.Is(err, dynamo.ErrContended) {
		return false, nil
	}
	return err == nil, err
}
