package simulation

import (
	"fmt"
	"slices"
	"time"

	"seckill/shared/seckill"
)

const maxSkew = 2 * time.Second

func (r *run) judgeStock(sale seckill.Sale) {
	left := r.books.left(sale.ID)
	r.expect(left >= 0, "G1", "sale %s is oversold by %d", sale.ID, -left)
	var counted int64
	for shard := range sale.Shards {
		units := r.books.counters[fmt.Sprintf("stock#%s#%d", sale.ID, shard)]
		r.expect(units >= 0, "G1", "shard %d of sale %s has %d units", shard, sale.ID, units)
		counted += units
	}
	r.expect(counted == left || sale.Deleted, "G1", "the shards of sale %s have %d units, but its orders leave %d", sale.ID, counted, left)
}

func (r *run) judgeOrder(order seckill.Order) {
	b, at := r.books, r.attempts.of(order.Metadata)
	asked := at != nil && at.buyer == order.Buyer && at.sale == order.SaleID && at.quantity == order.Quantity
	if !r.expect(asked, "G4", "nobody asked for order %s", order.ID) {
		return
	}
	r.expect(at.stored == "" || at.stored == order.ID, "G4", "one attempt made the orders %s and %s", at.stored, order.ID)
	at.stored = order.ID

	held := b.held[holderOf(order)]
	switch {
	case order.Status == seckill.StatusRejected:
		r.judgeRejection(order, at)
	case order.Version == 1:
		r.expect(!b.sale(order.SaleID).Deleted, "G6", "order %s landed in a sale that had been deleted", order.ID)
		// A winner is bound by the limit that the gate judged by, or by a later one.
		limit := slices.Max(limitsOf(b.since(order.SaleID, at.judgedBy)))
		r.expect(held <= limit, "G2", "with order %s, %s holds %d; the limit is %d", order.ID, order.Buyer, held, limit)
	case order.Status == seckill.StatusCancelled:
		r.expect(b.cancelAsked[order.ID] || b.sale(order.SaleID).Deleted, "G7", "neither its buyer nor an admin cancelled order %s", order.ID)
	case order.Status == seckill.StatusExpired:
		r.expect(time.Until(order.PayBy) <= maxSkew, "G4", "order %s expired %v early", order.ID, time.Until(order.PayBy))
	}
	counted := b.counters["holding#"+order.SaleID.GroupTag()+"#"+string(seckill.KeyOfBuyer(order.Buyer))]
	r.expect(counted == held, "G2", "the holding of %s is %d, but their orders have %d units", order.Buyer, counted, held)
}

func (r *run) judgeRejection(order seckill.Order, at *attempt) {
	b := r.books
	versions := b.since(order.SaleID, at.judgedBy)
	switch order.Reason {
	case seckill.CodeSoldOut, seckill.CodeInsufficientStock:
		left := b.left(order.SaleID)
		r.expect(order.Quantity > left, "G3", "order %s for %d was rejected while the ledger had %d", order.ID, order.Quantity, left)
	case seckill.CodeLimitReached:
		held, limit := b.held[holderOf(order)], slices.Min(limitsOf(versions))
		r.expect(held+order.Quantity > limit, "G3", "order %s for %d was rejected while its buyer held %d of %d", order.ID, order.Quantity, held, limit)
	default:
		r.expect(b.sale(order.SaleID).Deleted, "G3", "order %s was rejected as %q", order.ID, order.Reason)
	}
	r.expect(!r.healthy || r.explained(order, versions), "G6", "a healthy gate let order %s through to be rejected as %s", order.ID, order.Reason)
}

// explained reports whether an admin took away what the gate had promised, while the order was queued.
func (r *run) explained(order seckill.Order, versions []seckill.Sale) bool {
	if order.Reason != seckill.CodeLimitReached {
		for i, sale := range versions[1:] {
			if sale.Stock < versions[i].Stock || sale.Deleted {
				return true
			}
		}
		return false
	}
	// The buyer's later order, won under a higher limit in the group, may have overtaken this one.
	limit := slices.Min(limitsOf(versions))
	return slices.ContainsFunc(r.attempts.all, func(other *attempt) bool {
		return other.buyer == order.Buyer && other.judgedBy > 0 && other.sale.GroupTag() == order.SaleID.GroupTag() &&
			r.books.since(other.sale, other.judgedBy)[0].LimitPerBuyer > limit
	})
}

func limitsOf(versions []seckill.Sale) (limits []int64) {
	for _, sale := range versions {
		limits = append(limits, sale.LimitPerBuyer)
	}
	return limits
}
