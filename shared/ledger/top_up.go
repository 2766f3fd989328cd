package ledger

import (
	"context"
	"errors"
	"fmt"
	"time"

	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

const (
	paidTopUps = "topUps"
	// An unpaid top-up is kept a little longer than Stripe keeps the events that could say it was paid.
	unpaidTopUpLifetime = 35 * 24 * time.Hour
)

func topUpKey(id string) dynamo.Key { return dynamo.SingleKey("topUp#" + id) }

func topUpsOf(buyer string) string { return "topUps#" + string(seckill.KeyOfBuyer(buyer)) }

// TopUp returns the current version of a top-up, or seckill.ErrNoTopUp.
func (l *Ledger) TopUp(ctx context.Context, id string) (seckill.TopUp, error) {
	item, err := l.table.Get(ctx, topUpKey(id))
	if err != nil {
		return seckill.TopUp{}, fmt.Errorf("read top-up %s: %w", id, err)
	}
	if item == nil {
		return seckill.TopUp{}, seckill.ErrNoTopUp
	}
	return dynamo.Decode[seckill.TopUp](item)
}

// CreateTopUp stores a new top-up, unless one has its id already. It returns the one that stands.
func (l *Ledger) CreateTopUp(ctx context.Context, topUp seckill.TopUp) (stored seckill.TopUp, err error) {
	err = l.table.Retry(ctx, func() error {
		stored, err = l.TopUp(ctx, topUp.ID)
		if !errors.Is(err, seckill.ErrNoTopUp) {
			return err
		}
		stored = topUp
		return l.table.Commit(ctx, l.putTopUp(topUp))
	})
	return stored, err
}

// UpdateTopUp stores what change makes of a top-up, in one transaction with what follows for its
// buyer's account. It returns the top-up as it now is. change may be called again.
func (l *Ledger) UpdateTopUp(ctx context.Context, id string, now time.Time, change func(seckill.TopUp) seckill.TopUp) (topUp seckill.TopUp, err error) {
	err = l.table.Retry(ctx, func() error {
		before, err := l.TopUp(ctx, id)
		if err != nil {
			return err
		}
		topUp = change(before)
		if topUp.Version == before.Version {
			return nil
		}
		if topUp.Status != seckill.PaymentSucceeded {
			return l.table.Commit(ctx, l.putTopUp(topUp))
		}
		account, itemVersion, err := l.readAccount(ctx, topUp.Buyer)
		if err != nil {
			return err
		}
		topUp, account, err = topUp.Post(account, now)
		if err != nil {
			return err
		}
		writes := l.accountWrites(account, itemVersion, topUp.Entries[len(before.Entries):]...)
		return l.table.Commit(ctx, append(writes, l.putTopUp(topUp))...)
	})
	if err != nil {
		return topUp, fmt.Errorf("change top-up %s: %w", id, err)
	}
	return topUp, nil
}

// putTopUp writes the next version of a top-up.
func (l *Ledger) putTopUp(topUp seckill.TopUp) dynamo.Write {
	item := dynamo.Document(topUpKey(topUp.ID), topUp)
	item["version"] = dynamo.Number(topUp.Version)
	item["ownerKey"] = dynamo.Text(topUpsOf(topUp.Buyer))
	item["createdKey"] = dynamo.Text(dynamo.TimeKey(topUp.CreatedAt, topUp.ID))
	if topUp.Status == seckill.PaymentSucceeded {
		// One index key is enough: Stripe's pace is far below what it takes.
		item["listKey"] = dynamo.Text(paidTopUps)
	} else {
		item["discardAt"] = dynamo.Number(topUp.CreatedAt.Add(unpaidTopUpLifetime).Unix())
	}
	// The version: a top-up is created once, credited once and taken back once.
	return l.table.Put(item, dynamo.AtVersion(topUp.Version-1))
}

// TopUpFilter selects top-ups. The zero value selects all that were paid.
type TopUpFilter struct {
	// Buyer selects one buyer's, unpaid ones too.
	Buyer string
	// Owing selects those on which money is owed.
	Owing bool
}

// TopUps lists top-ups from an index, newest first.
func (l *Ledger) TopUps(ctx context.Context, filter TopUpFilter, request seckill.PageRequest) (seckill.Page[seckill.TopUp], error) {
	query := dynamo.Query{Index: dynamo.ByAge, Partitions: []string{paidTopUps}, Descending: true}
	if filter.Buyer != "" {
		query.Index, query.Partitions = dynamo.ByOwner, []string{topUpsOf(filter.Buyer)}
	}
	return dynamo.Page(ctx, l.table, query, request, dynamo.Decode[seckill.TopUp], func(topUp seckill.TopUp) bool {
		return !filter.Owing || topUp.Owed > 0
	})
}
