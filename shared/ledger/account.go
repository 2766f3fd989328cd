package ledger

import (
	"context"
	"fmt"
	"iter"
	"maps"
	"slices"

	"seckill/shared/platform/dynamo"
	"seckill/shared/platform/idempotency"
	"seckill/shared/seckill"
)

const allAccounts = "accounts"

func accountKey(buyer string) dynamo.Key {
	return dynamo.SingleKey("account#" + string(seckill.KeyOfBuyer(buyer)))
}

func entriesOf(buyer string) string { return "entries#" + string(seckill.KeyOfBuyer(buyer)) }

func entryKey(buyer, id string) dynamo.Key { return dynamo.Key{Partition: entriesOf(buyer), Sort: id} }

// Account returns a buyer's account, which is empty and has no currency if it was never credited.
func (l *Ledger) Account(ctx context.Context, buyer string) (seckill.Account, error) {
	account, _, err := l.readAccount(ctx, buyer)
	return account, err
}

// readAccount also returns the item's version. That rises with every write, where the account's
// own version counts only entries.
func (l *Ledger) readAccount(ctx context.Context, buyer string) (account seckill.Account, itemVersion int64, err error) {
	item, err := l.table.Get(ctx, accountKey(buyer))
	if err != nil {
		return account, 0, fmt.Errorf("read account %s: %w", seckill.KeyOfBuyer(buyer), err)
	}
	if item == nil {
		return seckill.Account{Buyer: buyer}, 0, nil
	}
	account, err = dynamo.Decode[seckill.Account](item)
	return account, item.Number("version"), err
}

// Credit adds an entry to a buyer's account, once for each idempotency key.
func (l *Ledger) Credit(ctx context.Context, idempotencyKey seckill.IdempotencyKey, buyer string, entry seckill.Entry) (seckill.Entry, error) {
	return idempotency.Do(ctx, l.table, idempotencyKey, func() (seckill.Entry, []dynamo.Write, error) {
		account, itemVersion, err := l.readAccount(ctx, buyer)
		if err != nil {
			return entry, nil, err
		}
		account, posted, err := account.Post(entry)
		return posted, l.accountWrites(account, itemVersion, posted), err
	})
}

// planPostings returns the writes for the money that a change of an order moves in its buyer's
// account. If the balance that pays an order has disputed money in it, the order is marked as disputed.
func (l *Ledger) planPostings(ctx context.Context, change seckill.OrderChange) (seckill.Order, []dynamo.Write, error) {
	order, entries := change.After, change.Entries()
	if len(entries) == 0 {
		return order, nil, nil
	}
	account, itemVersion, err := l.readAccount(ctx, order.Buyer)
	if err != nil {
		return order, nil, err
	}
	for i, entry := range entries {
		account, entries[i], err = account.Post(entry)
		if err != nil {
			return order, nil, err
		}
		if entry.Kind == seckill.EntryPayment {
			order = order.HeldBy(account)
		}
	}
	return order, l.accountWrites(account, itemVersion, entries...), nil
}

// accountWrites stores an account with the entries that have just been posted to it.
func (l *Ledger) accountWrites(account seckill.Account, readVersion int64, entries ...seckill.Entry) []dynamo.Write {
	var writes []dynamo.Write
	for _, entry := range entries {
		item := dynamo.Document(entryKey(account.Buyer, entry.ID), entry)
		item["ownerKey"] = dynamo.Text(entriesOf(account.Buyer))
		item["createdKey"] = dynamo.Text(fmt.Sprintf("%019d", entry.Sequence))
		// Absent: entries are never rewritten.
		writes = append(writes, l.table.Put(item, dynamo.Absent))
	}
	key := seckill.KeyOfBuyer(account.Buyer)
	item := dynamo.Document(accountKey(account.Buyer), account)
	item["version"] = dynamo.Number(readVersion + 1)
	item["listKey"] = dynamo.Text(dynamo.InLane(allAccounts, int(key[0])%dynamo.Lanes))
	item["createdKey"] = dynamo.Text(string(key))
	// The version: two payments cannot both spend the balance that they read.
	return append(writes, l.table.Put(item, dynamo.AtVersion(readVersion)))
}

// Entries lists a buyer's entries from an index, newest first.
func (l *Ledger) Entries(ctx context.Context, buyer string, request seckill.PageRequest) (seckill.Page[seckill.Entry], error) {
	query := dynamo.Query{Index: dynamo.ByOwner, Partitions: []string{entriesOf(buyer)}, Descending: true}
	return dynamo.Page(ctx, l.table, query, request, dynamo.Decode[seckill.Entry], nil)
}

// AllEntries yields every entry that a buyer had when the call began, in no useful order.
func (l *Ledger) AllEntries(ctx context.Context, buyer string) iter.Seq2[seckill.Entry, error] {
	query := dynamo.Query{Index: dynamo.Primary, Partitions: []string{entriesOf(buyer)}}
	return dynamo.Decoded(ctx, l.table, query, dynamo.Decode[seckill.Entry])
}

// MissingEntries returns those of the entries, given by buyer, that are absent from the accounts or differ there.
func (l *Ledger) MissingEntries(ctx context.Context, wanted map[string][]seckill.Entry) ([]seckill.Entry, error) {
	var keys []dynamo.Key
	var entries, missing []seckill.Entry
	for _, buyer := range slices.Sorted(maps.Keys(wanted)) {
		for _, entry := range wanted[buyer] {
			keys = append(keys, entryKey(buyer, entry.ID))
			entries = append(entries, entry)
		}
	}
	items, err := l.table.GetAll(ctx, keys)
	if err != nil {
		return nil, fmt.Errorf("read entries: %w", err)
	}
	for i, entry := range entries {
		var stored seckill.Entry
		if items[keys[i]] != nil {
			stored, err = dynamo.Decode[seckill.Entry](items[keys[i]])
			if err != nil {
				return nil, err
			}
		}
		if !entry.Same(stored) {
			missing = append(missing, entry)
		}
	}
	return missing, nil
}

// Accounts lists all accounts from an index, in no useful order.
func (l *Ledger) Accounts(ctx context.Context, request seckill.PageRequest) (seckill.Page[seckill.Account], error) {
	return dynamo.Page(ctx, l.table, dynamo.Query{Index: dynamo.ByAge, Partitions: dynamo.AllLanes(allAccounts)}, request, dynamo.Decode[seckill.Account], nil)
}
