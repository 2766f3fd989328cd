package seckill_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"seckill/shared/seckill"
)

func drawStock(t *rapid.T) (stock seckill.Stock) {
	for _, available := range rapid.SliceOfN(rapid.Int64Range(0, 6), 1, 5).Draw(t, "shards") {
		stock = append(stock, seckill.Shard{Available: available})
	}
	return stock
}

func TestAPlacementPassesNeitherStockNorLimitAndRejectsOnlyWhatCannotFit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sale := newSale(t)
		sale.LimitPerBuyer = rapid.Int64Range(1, 8).Draw(t, "limit")
		held := map[string]int64{"ann": rapid.Int64Range(0, sale.LimitPerBuyer).Draw(t, "held")}
		snapshot := seckill.Snapshot{Sale: sale, Stock: drawStock(t), Holdings: map[seckill.BuyerKey]int64{seckill.KeyOfBuyer("ann"): held["ann"]}}
		var attempts []seckill.Attempt
		distinct := map[seckill.OrderID]bool{}
		for range rapid.IntRange(1, 12).Draw(t, "attempts") {
			buyer := rapid.SampledFrom([]string{"ann", "bob", "cy"}).Draw(t, "buyer")
			id := seckill.NewOrderID(sale.ID, buyer, rapid.StringMatching("[a-d]").Draw(t, "key"))
			attempts = append(attempts, seckill.Attempt{OrderID: id, Buyer: buyer, Purchase: seckill.Purchase{Quantity: rapid.Int64Range(1, 5).Draw(t, "quantity")}})
			distinct[id] = true
		}
		placement := snapshot.Place(attempts, rapid.IntRange(0, len(snapshot.Stock)-1).Draw(t, "shard"), opening)

		require.Len(t, placement.Orders, len(distinct))
		var placed int64
		for _, order := range placement.Orders {
			fits := placed+order.Quantity <= snapshot.Stock.Total().Available
			allowed := held[order.Buyer]+order.Quantity <= sale.LimitPerBuyer
			require.Equal(t, fits && allowed, order.Live())
			require.True(t, fits || !allowed || placement.ShortOfStock)
			if order.Live() {
				placed += order.Quantity
				held[order.Buyer] += order.Quantity
			}
		}
		for _, order := range placement.Orders {
			require.Equal(t, held[order.Buyer], placement.Holdings[seckill.KeyOfBuyer(order.Buyer)])
		}
		for shard, units := range placement.Takes {
			require.True(t, 0 <= units && units <= snapshot.Stock[shard].Available)
			placed -= units
		}
		require.Zero(t, placed, "the shards give exactly the units of the orders")
	})
}

func TestARestockMovesExactlyItsDeltaAndOverdrawsNoShard(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sale, stock := newSale(t), drawStock(t)
		sale.Shards, sale.Stock = len(stock), stock.Total().Available+rapid.Int64Range(0, 5).Draw(t, "held")
		delta := rapid.OneOf(rapid.Int64Range(-35, -1), rapid.Int64Range(1, 9000)).Draw(t, "delta")
		changed, deltas, err := sale.Restock(delta, stock, opening)
		if -delta > stock.Total().Available {
			require.Equal(t, seckill.CodeInsufficientStock, seckill.CodeOf(err))
			return
		}
		require.NoError(t, err)
		require.Equal(t, sale.Stock+delta, changed.Stock)
		require.Len(t, deltas, changed.Shards, "every shard that the sale names must exist")
		for shard, units := range deltas {
			require.True(t, units >= 0 || stock[shard].Available+units >= 0)
			delta -= units
		}
		require.Zero(t, delta)
	})
}
