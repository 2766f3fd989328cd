package ledger

import (
	"context"
	"fmt"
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
	// A ledger that is restored from a backup reuses version numbers, so a remembered sale cannot be
	// trusted for ever just because its version matches. A restore takes far longer than this.
	lastSeenLifetime = 10 * time.Second
)

// holdingKey names the count of units that a buyer has in live orders, over all the sales of a group.
func holdingKey(sale seckill.SaleID, buyer seckill.BuyerKey) dynamo.Key {
	return dynamo.SingleKey("holding#" + sale.GroupTag() + "#" + string(buyer))
}

// Place turns attempts in one sale into orders, accepted or rejected, in one transaction. It returns
// the order of each attempt, including those that had one already.
//
// The first try reads nothing: it assumes that the sale and its stock are as this instance last saw
// them, and that the buyers have no orders yet. If that is wrong a condition fails, and it reads.
func (l *Ledger) Place(ctx context.Context, attempts []seckill.Attempt, now func() time.Time) ([]seckill.Order, error) {
	id := attempts[0].OrderID.Sale()
	snapshot, _ := l.lastSeen.Get(id)
	mustRead := !usableGuess(snapshot, attempts, now())
	var placement seckill.Placement
	err := l.table.Retry(ctx, func() (err error) {
		if mustRead {
			snapshot, err = l.readSnapshot(ctx, id, snapshot.Sale.Shards, attempts)
			if err != nil {
				return err
			}
			snapshot.ReadAt = now()
		}
		// Any retry reads first, since it means that another transaction got in between.
		mustRead = true
		placement = snapshot.Place(attempts, l.randomShard(snapshot.Stock), now())
		created := make([]seckill.OrderChange, len(placement.Orders))
		for i, order := range placement.Orders {
			created[i].After = order
		}
		return l.commitOrders(ctx, l.placementWrites(snapshot, placement), created)
	})
	if err != nil {
		return nil, fmt.Errorf("place %d orders in sale %s: %w", len(attempts), id, err)
	}
	for shard, units := range placement.Takes {
		snapshot.Stock[shard].Available -= units
	}
	l.lastSeen.Add(id, seckill.Snapshot{Sale: snapshot.Sale, Stock: snapshot.Stock, ReadAt: snapshot.ReadAt})
	orders := placement.Orders
	for _, id := range slices.Sorted(maps.Keys(snapshot.Orders)) {
		orders = append(orders, snapshot.Orders[id])
	}
	return orders, nil
}

// usableGuess reports whether a remembered sale is recent, and is the version that the gate judged by.
func usableGuess(remembered seckill.Snapshot, attempts []seckill.Attempt, now time.Time) bool {
	otherVersion := func(attempt seckill.Attempt) bool {
		return attempt.SaleVersion != 0 && attempt.SaleVersion != remembered.Sale.Version
	}
	return now.Sub(remembered.ReadAt) < lastSeenLifetime && !slices.ContainsFunc(attempts, otherVersion)
}

// randomShard picks a shard with odds in proportion to its units. So two instances that have just
// conflicted are unlikely to do so again, even when most shards are empty.
func (l *Ledger) randomShard(stock seckill.Stock) int {
	unit := l.random.Int64N(max(1, stock.Total().Available))
	for i, shard := range stock {
		unit -= shard.Available
		if unit < 0 {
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
		item := items[orderKey(attempt.OrderID)]
		if item == nil {
			continue
		}
		snapshot.Orders[attempt.OrderID], err = decodeOrder(item)
		if err != nil {
			return snapshot, err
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
		// The holding must be as it was read, since the buyer's limit in the group was checked against it.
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
			// Every shard must be as it was read, so that no order is rejected after a unit has come back.
			condition = dynamo.Expression{Text: "available = :seen", Values: dynamo.Item{":seen": dynamo.Number(snapshot.Stock[shard].Available)}}
		}
		key := shardKey(sale.ID, shard)
		if units > 0 {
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
