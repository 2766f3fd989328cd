package seckill

import "time"

const (
	// Overlapping transactions on one item fail, so large stock is split. A rejection checks
	// every shard in one transaction of at most 100 actions, which bounds their number.
	maxShards     = 32
	unitsPerShard = 100
)

// Shard is a part of a sale's stock. Placed and Returned only grow, so two reads bound what
// happened between them. Orders never change Available + Placed - Returned.
type Shard struct {
	Available int64
	Placed    int64
	Returned  int64
}

// Stock is a sale's shards, by number.
type Stock []Shard

// Total sums the shards.
func (s Stock) Total() Shard {
	var total Shard
	for _, shard := range s {
		total.Available += shard.Available
		total.Placed += shard.Placed
		total.Returned += shard.Returned
	}
	return total
}

// Taken is the units in live orders.
func (s Shard) Taken() int64 { return s.Placed - s.Returned }

// Spread divides units evenly over the sale's shards.
func (s Sale) Spread(units int64) []int64 {
	shares := make([]int64, s.Shards)
	count := int64(s.Shards)
	for i := range shares {
		shares[i] = (units + count - 1 - int64(i)) / count
	}
	return shares
}

// Restock returns the sale with its stock changed by delta, and the change to each shard.
func (s Sale) Restock(delta int64, stock Stock, now time.Time) (Sale, []int64, error) {
	if delta == 0 || delta < -MaxStock || delta > MaxStock-s.Stock {
		return s, nil, Errorf(CodeInvalid, "delta must not be 0, and must leave the stock of %d between 0 and %d", s.Stock, MaxStock)
	}
	available := stock.Total().Available
	if -delta > available {
		return s, nil, ErrStockHeld(delta, available)
	}
	s.Stock += delta
	s.Shards = max(s.Shards, shardsFor(s.Stock))
	if delta > 0 {
		return s.next(now), s.Spread(delta), nil
	}
	changes := stock.draw(-delta, 0)
	for i := range changes {
		changes[i] = -changes[i]
	}
	return s.next(now), changes, nil
}

// ErrStockHeld refuses to take away units that buyers have won.
func ErrStockHeld(delta, available int64) error {
	return Errorf(CodeInsufficientStock, "the stock cannot fall by %d: orders hold all but %d units", -delta, available)
}

// draw returns how many of the units to take from each shard, looking from first on.
// It does not look for one shard that has them all: as the stock runs out, all callers would
// pick the same one, and their transactions would collide.
func (s Stock) draw(units int64, first int) []int64 {
	takes := make([]int64, len(s))
	for i := range s {
		shard := (first + i) % len(s)
		takes[shard] = min(units, s[shard].Available)
		units -= takes[shard]
	}
	return takes
}

func shardsFor(stock int64) int {
	return int(min(max(stock/unitsPerShard, 1), maxShards))
}

// WriteOff returns the sale without units that orders held and that will not be sold again.
func (s Sale) WriteOff(units int64, now time.Time) Sale {
	s.Stock -= units
	return s.next(now)
}
