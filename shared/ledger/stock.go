package ledger

import (
	"context"
	"fmt"
	"time"

	"seckill/shared/platform/dynamo"
	"seckill/shared/platform/idempotency"
	"seckill/shared/seckill"
)

func shardKey(id seckill.SaleID, shard int) dynamo.Key {
	return dynamo.SingleKey(dynamo.InLane("stock#"+string(id), shard))
}

func shardKeys(sale seckill.Sale) []dynamo.Key {
	keys := make([]dynamo.Key, sale.Shards)
	for shard := range keys {
		keys[shard] = shardKey(sale.ID, shard)
	}
	return keys
}

func newShard(key dynamo.Key, available int64) dynamo.Item {
	item := dynamo.NewItem(key)
	item["available"], item["placed"], item["returned"] = dynamo.Number(available), dynamo.Number(0), dynamo.Number(0)
	return item
}

func stockOf(sale seckill.Sale, items map[dynamo.Key]dynamo.Item) seckill.Stock {
	stock := make(seckill.Stock, sale.Shards)
	for shard, key := range shardKeys(sale) {
		item := items[key]
		stock[shard] = seckill.Shard{Available: item.Number("available"), Placed: item.Number("placed"), Returned: item.Number("returned")}
	}
	return stock
}

func withUnits(text string, units int64) dynamo.Expression {
	return dynamo.Expression{Text: text, Values: dynamo.Item{":units": dynamo.Number(units)}}
}

// hasUnits keeps a shard from going below zero: this is what makes overselling impossible.
func hasUnits(units int64) dynamo.Expression { return withUnits("available >= :units", units) }

// Stock reads a sale's shards. They are not read at one instant, so while orders change their sum may be off.
func (l *Ledger) Stock(ctx context.Context, sale seckill.Sale) (seckill.Stock, error) {
	stocks, err := l.Stocks(ctx, []seckill.Sale{sale})
	if err != nil {
		return nil, err
	}
	return stocks[0], nil
}

// Stocks is Stock for several sales.
func (l *Ledger) Stocks(ctx context.Context, sales []seckill.Sale) ([]seckill.Stock, error) {
	var keys []dynamo.Key
	for _, sale := range sales {
		keys = append(keys, shardKeys(sale)...)
	}
	items, err := l.table.GetAll(ctx, keys)
	if err != nil {
		err = fmt.Errorf("load the stock of %d sales: %w", len(sales), err)
	}
	stocks := make([]seckill.Stock, len(sales))
	for i, sale := range sales {
		stocks[i] = stockOf(sale, items)
	}
	return stocks, err
}

// Restock changes a sale's stock by delta, once for each idempotency key. allow may refuse the change.
func (l *Ledger) Restock(ctx context.Context, idempotencyKey seckill.IdempotencyKey, id seckill.SaleID, delta int64, now time.Time, allow func(seckill.Sale) error) (seckill.Sale, error) {
	sale, err := idempotency.Do(ctx, l.table, idempotencyKey, func() (seckill.Sale, []dynamo.Write, error) {
		sale, err := l.UndeletedSale(ctx, id)
		if err != nil {
			return sale, nil, err
		}
		stock, err := l.Stock(ctx, sale)
		if err != nil {
			return sale, nil, err
		}
		changed, deltas, err := sale.Restock(delta, stock, now)
		if err != nil {
			return sale, nil, err
		}
		return changed, append(l.changeShards(id, sale.Shards, deltas), l.putSale(changed)), allow(sale)
	})
	return sale, wrapSaleError("restock", id, err)
}

// changeShards adds deltas to the shards that exist, and creates the rest.
// It goes with a new version of the sale, which keeps two calls from creating one shard.
func (l *Ledger) changeShards(id seckill.SaleID, existing int, deltas []int64) []dynamo.Write {
	var writes []dynamo.Write
	for shard, delta := range deltas {
		key := shardKey(id, shard)
		switch {
		case shard >= existing:
			writes = append(writes, l.table.Put(newShard(key, delta), dynamo.Expression{}))
		case delta > 0:
			writes = append(writes, l.table.Update(key, withUnits("SET available = available + :units", delta), dynamo.Expression{}))
		case delta < 0:
			writes = append(writes, l.table.Update(key, withUnits("SET available = available - :units", -delta), hasUnits(-delta)))
		}
	}
	return writes
}

// DeleteSale marks a test sale, or one that never had an order, as deleted. A repeat succeeds.
func (l *Ledger) DeleteSale(ctx context.Context, id seckill.SaleID, now time.Time) (seckill.Sale, error) {
	var sale seckill.Sale
	err := l.table.Retry(ctx, func() (err error) {
		sale, err = l.Sale(ctx, id)
		if err != nil || sale.Deleted {
			return err
		}
		sale = sale.Delete(now)
		writes := []dynamo.Write{l.putSale(sale)}
		if sale.Test {
			return l.table.Commit(ctx, append(writes, l.markShardsDeleted(sale)...)...)
		}
		stock, err := l.Stock(ctx, sale)
		if err != nil {
			return err
		}
		if stock.Total().Placed > 0 {
			return seckill.ErrSaleHasOrders
		}
		for _, key := range shardKeys(sale) {
			// Empty each shard, if it has had no order. An order then either commits first and stops
			// the deletion, or finds no stock and is rejected.
			writes = append(writes, l.table.Put(newShard(key, 0), withUnits("placed = :units", 0)))
		}
		return l.table.Commit(ctx, writes...)
	})
	return sale, wrapSaleError("delete", id, err)
}

// markShardsDeleted stops orders from landing in a deleted test sale. Placing does not read the sale
// first, so only its shards can tell it. Emptying them would not do: cancelled orders fill them again.
func (l *Ledger) markShardsDeleted(sale seckill.Sale) []dynamo.Write {
	mark := dynamo.Expression{Text: "SET deletedAt = :at", Values: dynamo.Item{":at": dynamo.Number(sale.UpdatedAt.Unix())}}
	var writes []dynamo.Write
	for _, key := range shardKeys(sale) {
		writes = append(writes, l.table.Update(key, mark, dynamo.Expression{}))
	}
	return writes
}
