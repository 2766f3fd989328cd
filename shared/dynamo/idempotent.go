package dynamo

import (
	"context"

	"seckill/shared/seckill"
)

// idempotencyRecord is the result of the first call that succeeded under an idempotency key. It is
// kept for good: if it expired, a late repeat would move stock or money again.
type idempotencyRecord[T any] struct {
	Fingerprint string `json:"fingerprint"`
	Result      T      `json:"result"`
}

// Idempotent commits the writes that plan returns together with an idempotency record, or returns
// the result of the earlier call that did. plan is called again whenever its writes turn out stale.
func Idempotent[T any](ctx context.Context, table *Table, idempotencyKey seckill.IdempotencyKey, plan func() (T, []Write, error)) (T, error) {
	return IdempotentWith(ctx, table, idempotencyKey, func() (T, CommitWithRecord, error) {
		result, writes, err := plan()
		return result, func(record Write) error { return table.Commit(ctx, append(writes, record)...) }, err
	})
}

// CommitWithRecord commits a plan's writes and the idempotency record in one transaction.
type CommitWithRecord func(record Write) error

// IdempotentWith is Idempotent for a plan that has its own way to commit.
func IdempotentWith[T any](ctx context.Context, table *Table, idempotencyKey seckill.IdempotencyKey, plan func() (T, CommitWithRecord, error)) (T, error) {
	recordKey := SingleKey("receipt#" + idempotencyKey.ID)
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
			result, err = recordedResult[T](item, idempotencyKey)
			return err
		case refusal != nil:
			return refusal
		}
		result = planned
		// Absent: of two calls with one key, only one has an effect.
		return commit(table.Put(Document(recordKey, idempotencyRecord[T]{Fingerprint: idempotencyKey.Fingerprint, Result: planned}), Absent))
	})
	return result, err
}

func recordedResult[T any](item Item, idempotencyKey seckill.IdempotencyKey) (T, error) {
	record, err := Decode[idempotencyRecord[T]](item)
	if err == nil && record.Fingerprint != idempotencyKey.Fingerprint {
		err = seckill.ErrIdempotencyMismatch
	}
	return record.Result, err
}
