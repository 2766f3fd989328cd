// Package idempotency lets a request take effect once, however often it is repeated. The record of
// its result commits in the same DynamoDB transaction as its effect.
package idempotency

import (
	"context"

	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

// storedRecord is the result of the first call that succeeded under an idempotency key. It is
// kept for good: if it expired, a late repeat would move stock or money again.
type storedRecord[T any] struct {
	Fingerprint string `json:"fingerprint"`
	Result      T      `json:"result"`
}

// Do commits the writes that plan returns together with an idempotency record, or returns
// the result of the earlier call that did. plan is called again whenever its writes turn out stale.
func Do[T any](ctx context.Context, table *dynamo.Table, key seckill.IdempotencyKey, plan func() (T, []dynamo.Write, error)) (T, error) {
	return DoWith(ctx, table, key, func() (T, CommitWithRecord, error) {
		result, writes, err := plan()
		return result, func(record dynamo.Write) error { return table.Commit(ctx, append(writes, record)...) }, err
	})
}

// CommitWithRecord commits a plan's writes and the idempotency record in one transaction.
type CommitWithRecord func(record dynamo.Write) error

// DoWith is Do for a plan that has its own way to commit.
func DoWith[T any](ctx context.Context, table *dynamo.Table, key seckill.IdempotencyKey, plan func() (T, CommitWithRecord, error)) (T, error) {
	recordKey := dynamo.SingleKey("receipt#" + key.ID)
	var result T
	err := table.Retry(ctx, func() error {
		planned, commit, refusal := plan()
		// Read after planning. The plan may have been refused only because a repeat of this same
		// call has just taken effect, and the answer is then that call's result.
		item, err := table.Get(ctx, recordKey)
		switch {
		case err != nil:
			return err
		case item != nil:
			result, err = recordedResult[T](item, key)
			return err
		case refusal != nil:
			return refusal
		}
		result = planned
		// Absent: of two calls with one key, only one has an effect.
		return commit(table.Put(dynamo.Document(recordKey, storedRecord[T]{Fingerprint: key.Fingerprint, Result: planned}), dynamo.Absent))
	})
	return result, err
}

func recordedResult[T any](item dynamo.Item, key seckill.IdempotencyKey) (T, error) {
	record, err := dynamo.Decode[storedRecord[T]](item)
	if err == nil && record.Fingerprint != key.Fingerprint {
		err = seckill.ErrIdempotencyMismatch
	}
	return record.Result, err
}
