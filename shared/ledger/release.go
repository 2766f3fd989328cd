package ledger

import (
	"context"
	"maps"
	"slices"

	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

// releaseWrites takes the units of closed orders off their buyers' holdings, and returns them to
// stock or writes them off. These writes need no conditions: they commit together with the orders,
// whose versions let each close only once.
func (l *Ledger) releaseWrites(ctx context.Context, closed []seckill.Order) ([]dynamo.Write, error) {
	var writes []dynamo.Write
	holdings, restocked, writtenOff := map[string]int64{}, map[string]int64{}, map[string]int64{}
	shardOfSale := map[seckill.SaleID]int{}
	for _, order := range closed {
		// Any shard will do, and one for each sale makes the fewest conflicts.
		if _, ok := shardOfSale[order.SaleID]; !ok {
			shardOfSale[order.SaleID] = order.Shard
		}
		holdings[holdingKey(order.SaleID, seckill.KeyOfBuyer(order.Buyer)).Partition] += order.Quantity
		shard := shardKey(order.SaleID, shardOfSale[order.SaleID]).Partition
		if order.Restocks() {
			restocked[shard] += order.Quantity
			continue
		}
		sale, err := l.Sale(ctx, order.SaleID)
		if err != nil {
			return nil, err
		}
		writtenOff[shard] += order.Quantity
		writes = append(writes, l.putSale(sale.WriteOff(order.Quantity, order.UpdatedAt)))
	}
	return slices.Concat(writes,
		l.updateEach(holdings, "SET held = held - :units"),
		l.updateEach(restocked, "SET available = available + :units, returned = returned + :units"),
		l.updateEach(writtenOff, "SET returned = returned + :units"),
	), nil
}

func (l *Ledger) updateEach(unitsByPartition map[string]int64, update string) []dynamo.Write {
	var writes []dynamo.Write
	for _, partition := range slices.Sorted(maps.Keys(unitsByPartition)) {
		writes = append(writes, l.table.Update(dynamo.SingleKey(partition), withUnits(update, unitsByPartition[partition]), dynamo.Expression{}))
	}
	return writes
}
