package simulation

import (
	"slices"
	"strings"
	"time"

	"seckill/localstack/faults"
	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

// books is the auditor's own account of the ledger, kept from each commit as it happens.
type books struct {
	// sales has every version of each sale.
	sales  map[seckill.SaleID][]seckill.Sale
	orders map[seckill.OrderID]*storedOrder
	// placed has the orders as they landed.
	placed []*storedOrder
	// taken and held are the units in live orders, summed by the auditor.
	taken map[seckill.SaleID]int64
	held  map[holder]int64
	// counters has what the ledger itself counts: a shard's units, or a buyer's holding.
	counters    map[string]int64
	cancelAsked map[seckill.OrderID]bool
}

type holder struct{ groupTag, buyer string }

func holderOf(order seckill.Order) holder { return holder{order.SaleID.GroupTag(), order.Buyer} }

type storedOrder struct {
	seckill.Order
	// statuses has one for each version.
	statuses            []seckill.Status
	placedAt, changedAt time.Time
}

func (b *books) sale(id seckill.SaleID) seckill.Sale { return b.sales[id][len(b.sales[id])-1] }

// since returns the versions of a sale from one on.
func (b *books) since(id seckill.SaleID, version int64) []seckill.Sale {
	return b.sales[id][min(max(version, 1), int64(len(b.sales[id])))-1:]
}

func (b *books) left(id seckill.SaleID) int64 { return b.sale(id).Stock - b.taken[id] }

// version is 0 for an order that is not stored.
func (b *books) version(id seckill.OrderID) int64 {
	if order := b.orders[id]; order != nil {
		return order.Version
	}
	return 0
}

func (r *run) keepBooks() {
	r.books = &books{
		sales: map[seckill.SaleID][]seckill.Sale{}, orders: map[seckill.OrderID]*storedOrder{}, taken: map[seckill.SaleID]int64{},
		held: map[holder]int64{}, counters: map[string]int64{}, cancelAsked: map[seckill.OrderID]bool{},
	}
	r.OnCommit = append(r.OnCommit, r.enter)
}

// enter books one transaction, and then judges what it has left.
func (r *run) enter(changes []faults.Change) {
	var orders []seckill.Order
	var sales []seckill.SaleID
	for _, change := range changes {
		switch kind, _, _ := strings.Cut(change.Key.Partition, "#"); kind {
		case "sale":
			sale := must(dynamo.Decode[seckill.Sale](change.Item))
			r.enterSale(sale)
			sales = append(sales, sale.ID)
		case "orders":
			order := must(dynamo.Decode[seckill.Order](change.Item))
			r.enterOrder(order)
			orders, sales = append(orders, order), append(sales, order.SaleID)
		case "stock":
			r.books.counters[change.Key.Partition] = change.Item.Number("available")
		case "holding":
			r.books.counters[change.Key.Partition] = change.Item.Number("held")
		}
	}
	for _, id := range slices.Compact(sales) {
		r.judgeStock(r.books.sale(id))
	}
	for _, order := range orders {
		r.judgeOrder(order)
	}
}

func (r *run) enterSale(sale seckill.Sale) {
	b := r.books
	r.Tracef("ledger", "sale %s v%d stock %d in %d shards, limit %d", sale.ID, sale.Version, sale.Stock, sale.Shards, sale.LimitPerBuyer)
	r.expect(sale.Version == int64(len(b.sales[sale.ID]))+1, "G1", "version %d of sale %s overwrote another change", sale.Version, sale.ID)
	b.sales[sale.ID] = append(b.sales[sale.ID], sale)
}

func (r *run) enterOrder(order seckill.Order) {
	b := r.books
	r.Tracef("ledger", "order %s v%d of %s for %d is %s %s", order.ID, order.Version, order.Buyer, order.Quantity, order.Status, order.Reason)
	stored := b.orders[order.ID]
	if stored == nil {
		stored = &storedOrder{placedAt: time.Now()}
		b.orders[order.ID], b.placed = stored, append(b.placed, stored)
	}
	r.expect(order.Version == stored.Version+1, "G4", "version %d of order %s overwrote version %d", order.Version, order.ID, stored.Version)
	r.expect(stored.Version == 0 || stored.Live() || !order.Live(), "G4", "order %s was %s and is live again", order.ID, stored.Status)
	units := liveUnits(order) - liveUnits(stored.Order)
	b.taken[order.SaleID] += units
	b.held[holderOf(order)] += units
	if order.Status != stored.Status {
		stored.changedAt = time.Now()
	}
	stored.Order, stored.statuses = order, append(stored.statuses, order.Status)
}

func liveUnits(order seckill.Order) int64 {
	if order.Status == seckill.StatusPendingPayment || order.Status == seckill.StatusPaid {
		return order.Quantity
	}
	return 0
}
