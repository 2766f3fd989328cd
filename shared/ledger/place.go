package ledger

import (
	"context"
	"maps"
	"slices"
	"time"

	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

const (
	// MaxAttempts keeps a placement, with a holding for each order and every shard, in one transaction.
	MaxAttempts = 30

	maxSalesSeen = 256
	// A ledger that is restored from a backup gives out the same versions again, so a version does
	// not vouch for a sale's settings for ever. A restore takes far longer than this.
	lastSeenLifetime = 10 * time.Second
)

func holdingKey(sale seckill.SaleID, buyer seckill.BuyerKey) dynamo.Key {
	return dynamo.SingleKey("holding#" + sale.GroupTag() + "#" + string(buyer))
}

// Place settles attempts in one sale, and returns the order of each, new or not.
// It first guesses that all is as it last saw, so an undisturbed batch is one call.
func (l *Ledger) Place(ctx context.Context, attempts []seckill.Attempt, now func() time.Time) ([]seckill.Order, error) {
	id := attempts[0].OrderID.Sale()
	snapshot, fresh := l.lastSeen[id]
	fresh = fresh && now().Sub(snapshot.ReadAt) < lastSeenLifetime
	for _, attempt := range attempts {
		// 0 is an attempt that names no version.
		fresh = fresh && (attempt.SaleVersion == snapshot.Sale.Version || attempt.SaleVersion == 0)
	}
	var placement seckill.Placement
	err := l.table.Retry(ctx, func() (err error) {
		if !fresh {
			if snapshot, err = l.readSnapshot(ctx, id, snapshot.Sale.Shards, attempts); err != nil {
				return err
			}
			snapshot.ReadAt = now()
		}
		placement = snapshot.Place(attempts, l.randomShard(snapshot.Stock), now())
		// After a conflict too: the transaction that won it has changed the stock.
		fresh = false
		created := make([]seckill.OrderChange, len(placement.Orders))
		for i, order := range placement.Orders {
			created[i].After = order
		}
		return l.commitOrders(ctx, l.placementWrites(snapshot, placement), created)
	})
	if err != nil {
		return nil, err
	}
	for shard, units := range placement.Takes {
		snapshot.Stock[shard].Available -= units
	}
	if len(l.lastSeen) >= maxSalesSeen {
		clear(l.lastSeen)
	}
	l.lastSeen[id] = seckill.Snapshot{Sale: snapshot.Sale, Stock: snapshot.Stock, ReadAt: snapshot.ReadAt}
	orders := placement.Orders
	for _, id := range slices.Sorted(maps.Keys(snapshot.Orders)) {
		orders = append(orders, snapshot.Orders[id])
	}
	return orders, nil
}

// randomShard picks the shard of a random unit: a conflict is not simply met again, and as the stock
// runs out, instances do not crowd onto the shard that follows some empty ones.
func (l *Ledger) randomShard(stock seckill.Stock) int {
	unit := l.random.Int64N(max(1, stock.Total().Available))
	for i, shard := range stock {
		if unit -= shard.Available; unit < 0 {
			return i
		}
	}
	return 0
}

// readSnapshot takes one call, or two if the sale has more shards than the caller knew of.
func (l *Ledger) readSnapshot(ctx context.Context, id seckill.SaleID, shards int, attempts []seckill.Attempt) (seckill.Snapshot, error) {
	keys := []dynamo.Key{saleKey(id)}
	for shard := range max(1, shards) {
		keys = append(keys, shardKey(id, shard))
	}
	for _, attempt := range attempts {
		keys = append(keys, orderKey(attempt.OrderID), holdingKey(id, seckill.KeyOfBuyer(attempt.Buyer)))
	}
	items, err := l.table.GetAll(ctx, keys)
	if err != nil {
		return seckill.Snapshot{}, err
	}
	if items[saleKey(id)] == nil {
		return seckill.Snapshot{}, seckill.ErrNoSale
	}
	sale, err := dynamo.Decode[seckill.Sale](items[saleKey(id)])
	if err != nil {
		return seckill.Snapshot{}, err
	}
	if sale.Shards > max(1, shards) {
		return l.readSnapshot(ctx, id, sale.Shards, attempts)
	}
	snapshot := seckill.Snapshot{
		Sale: sale, Stock: stockOf(sale, items),
		Holdings: map[seckill.BuyerKey]int64{}, Orders: map[seckill.OrderID]seckill.Order{},
	}
	for _, attempt := range attempts {
		buyer := seckill.KeyOfBuyer(attempt.Buyer)
		snapshot.Holdings[buyer] = items[holdingKey(id, buyer)].Number("held")
		if item := items[orderKey(attempt.OrderID)]; item != nil {
			if snapshot.Orders[attempt.OrderID], err = decodeOrder(item); err != nil {
				return snapshot, err
			}
		}
	}
	snapshot.Exempt, err = l.readExempt(ctx, snapshot, attempts)
	return snapshot, err
}

// readExempt asks only about the buyers whose attempts would take them past the limit.
func (l *Ledger) readExempt(ctx context.Context, snapshot seckill.Snapshot, attempts []seckill.Attempt) (map[seckill.BuyerKey]int64, error) {
	exempt, wanted := map[seckill.BuyerKey]int64{}, map[seckill.BuyerKey]int64{}
	for _, attempt := range attempts {
		buyer := seckill.KeyOfBuyer(attempt.Buyer)
		if _, settled := snapshot.Orders[attempt.OrderID]; settled || snapshot.Holdings[buyer] == 0 {
			continue
		}
		wanted[buyer] += attempt.Quantity
		if _, asked := exempt[buyer]; asked || snapshot.Holdings[buyer]+wanted[buyer] <= snapshot.Sale.LimitPerBuyer {
			continue
		}
		units, err := l.exemptUnits(ctx, snapshot.Sale.ID, snapshot.Sale.Test, attempt.Buyer)
		if err != nil {
			return nil, err
		}
		exempt[buyer] = units
	}
	return exempt, nil
}

func (l *Ledger) placementWrites(snapshot seckill.Snapshot, placement seckill.Placement) []dynamo.Write {
	sale := snapshot.Sale
	writes := make([]dynamo.Write, 0, 2*len(placement.Orders)+len(placement.Takes))
	for _, order := range placement.Orders {
		writes = append(writes, l.putOrder(order))
	}
	for _, buyer := range slices.Sorted(maps.Keys(placement.Holdings)) {
		item := dynamo.NewItem(holdingKey(sale.ID, buyer))
		item["held"] = dynamo.Number(placement.Holdings[buyer])
		// As it was read: the limit was judged by that, in this sale and in the rest of its group.
		unchanged := withUnits("held = :units", snapshot.Holdings[buyer])
		if snapshot.Holdings[buyer] == 0 {
			unchanged.Text = "attribute_not_exists(pk) OR " + unchanged.Text
		}
		writes = append(writes, l.table.Put(item, unchanged))
	}
	for shard, units := range placement.Takes {
		condition := hasUnits(units)
		if sale.Test {
			// A test sale can be deleted while it has units, and no order may land after that.
			condition.Text += " AND attribute_not_exists(deletedAt)"
		}
		if placement.ShortOfStock {
			// Every shard as it was read: no order is rejected while the ledger has its units.
			condition = dynamo.Expression{Text: "available = :seen", Values: dynamo.Item{":seen": dynamo.Number(snapshot.Stock[shard].Available)}}
		}
		if key := shardKey(sale.ID, shard); units > 0 {
			writes = append(writes, l.table.Update(key, withUnits("SET available = available - :units, placed = placed + :units", units), condition))
		} else if placement.ShortOfStock {
			writes = append(writes, l.table.Check(key, condition))
		}
	}
	if placement.ShortOfStock {
		// And the sale too, since a restock may have added shards.
		writes = append(writes, l.table.Check(saleKey(sale.ID), dynamo.AtVersion(sale.Version)))
	}
	return writes
}
