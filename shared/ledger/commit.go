package ledger

import (
	"context"
	"slices"

	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

// commitOrders commits the writes that change orders, together with what follows from any such
// change: the overview's totals and the events. It adds at most three actions.
func (l *Ledger) commitOrders(ctx context.Context, writes []dynamo.Write, changes []seckill.OrderChange) error {
	changes = slices.DeleteFunc(slices.Clone(changes), func(change seckill.OrderChange) bool { return change.After.Test })
	var events []seckill.Event
	for _, change := range changes {
		events = append(events, change.Events()...)
	}
	return l.commitWithEvents(ctx, append(writes, l.totalsWrites(changes)...), events...)
}
