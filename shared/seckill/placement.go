package seckill

import (
	"maps"
	"slices"
	"time"
)

// Snapshot is what a placement assumes of the ledger. It may be stale or a guess:
// the ledger commits a placement only on condition of the parts that it relies on.
type Snapshot struct {
	Sale  Sale
	Stock Stock
	// Holdings is the units that each buyer has in live orders over the sale's group.
	Holdings map[BuyerKey]int64
	// Exempt is the part of each holding that does not count toward this sale's limit,
	// because one of the two is a test.
	Exempt map[BuyerKey]int64
	// Orders has the orders of the attempts that were placed already.
	Orders map[OrderID]Order
	// ReadAt is when the sale was read.
	ReadAt time.Time
}

// Placement is the outcome of a batch of attempts in one sale.
type Placement struct {
	// Orders are the new ones, accepted or rejected.
	Orders []Order
	// Holdings is the new holding of every buyer with a new order.
	Holdings map[BuyerKey]int64
	// Takes is the units to take from each shard.
	Takes []int64
	// ShortOfStock means that an order was rejected because all shards together had too few units.
	ShortOfStock bool
}

// Place accepts or rejects each attempt in turn, drawing units from firstShard on.
func (s Snapshot) Place(attempts []Attempt, firstShard int, now time.Time) Placement {
	placement := Placement{Holdings: map[BuyerKey]int64{}}
	available := s.Stock.Total().Available
	left := available
	for _, attempt := range attempts {
		_, settled := s.Orders[attempt.OrderID]
		if settled || slices.ContainsFunc(placement.Orders, func(o Order) bool { return o.ID == attempt.OrderID }) {
			continue
		}
		buyer := KeyOfBuyer(attempt.Buyer)
		held, seen := placement.Holdings[buyer]
		if !seen {
			held = s.Holdings[buyer]
		}
		order := s.Sale.newOrder(attempt, s.Sale.refusal(attempt.Quantity, held-s.Exempt[buyer], left), firstShard, now)
		if order.Live() {
			held += order.Quantity
			left -= order.Quantity
		}
		placement.Holdings[buyer] = held
		placement.Orders = append(placement.Orders, order)
		placement.ShortOfStock = placement.ShortOfStock || order.Reason == CodeSoldOut || order.Reason == CodeInsufficientStock
	}
	placement.Takes = s.Stock.draw(available-left, firstShard)
	return placement
}

func (s Sale) refusal(quantity, held, left int64) Code {
	switch {
	case s.Deleted:
		return CodeEnded
	case held+quantity > s.LimitPerBuyer:
		return CodeLimitReached
	case left <= 0:
		return CodeSoldOut
	case quantity > left:
		return CodeInsufficientStock
	default:
		return ""
	}
}

func (s Sale) newOrder(attempt Attempt, refusal Code, shard int, now time.Time) Order {
	order := Order{
		ID: attempt.OrderID, SaleID: s.ID, Buyer: attempt.Buyer, SKU: s.SKU, Name: s.Name, Label: s.Label,
		Quantity: attempt.Quantity, Amount: s.Price*attempt.Quantity + s.ShippingFee, Currency: s.Currency,
		Status: StatusRejected, Reason: refusal, Metadata: map[string]string{}, Test: s.Test,
		CreatedAt: Instant(now), Shard: shard,
	}
	maps.Copy(order.Metadata, attempt.Metadata)
	if refusal == "" {
		// The deadline counts from the commit, so time in the queue is not the buyer's loss.
		order.Status = StatusPendingPayment
		order.PayBy = order.CreatedAt.Add(time.Duration(s.PaymentWindowSeconds) * time.Second)
	}
	return order.nextVersion(now)
}
