package ledger

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

// Personal details are in a partition for each buyer, and in no index, receipt or event,
// so that erasing finds them all.
func detailsOf(buyer string) string { return "details#" + string(seckill.KeyOfBuyer(buyer)) }

func detailKeys(order seckill.Order) (contact, shipTo dynamo.Key) {
	partition := detailsOf(order.Buyer)
	return dynamo.Key{Partition: partition, Sort: string(order.ID) + "#contact"}, dynamo.Key{Partition: partition, Sort: string(order.ID) + "#shipTo"}
}

// detailWrites stores the details that a change has set, or blanks them. Each has its own item, so that one can be
// replaced without reading the other.
func (l *Ledger) detailWrites(change seckill.OrderChange) []dynamo.Write {
	var writes []dynamo.Write
	order := change.After
	contact, shipTo := detailKeys(order)
	erased := order.DetailsErased && !change.Before.DetailsErased
	if order.Contact != nil || erased {
		writes = append(writes, l.table.Put(dynamo.Document(contact, order.Contact), dynamo.Expression{}))
	}
	if order.ShipTo != nil || erased {
		writes = append(writes, l.table.Put(dynamo.Document(shipTo, order.ShipTo), dynamo.Expression{}))
	}
	return writes
}

// WithDetails returns the orders with their contacts and addresses, as these are now.
func (l *Ledger) WithDetails(ctx context.Context, orders ...seckill.Order) ([]seckill.Order, error) {
	var keys []dynamo.Key
	for _, order := range orders {
		if contact, shipTo := detailKeys(order); order.HasDetails {
			keys = append(keys, contact, shipTo)
		}
	}
	items, err := l.table.GetAll(ctx, keys)
	orders = slices.Clone(orders)
	for i := 0; i < len(orders) && err == nil && len(items) > 0; i++ {
		contact, shipTo := detailKeys(orders[i])
		if items[contact] != nil {
			orders[i].Contact, err = dynamo.Decode[*seckill.Contact](items[contact])
		}
		if items[shipTo] != nil && err == nil {
			orders[i].ShipTo, err = dynamo.Decode[*seckill.Address](items[shipTo])
		}
	}
	return orders, err
}

// CountDetails returns how many contacts and addresses each of a buyer's orders has. Orders with none are left out.
func (l *Ledger) CountDetails(ctx context.Context, buyer string) (map[seckill.OrderID]int, error) {
	counts := map[seckill.OrderID]int{}
	for item, err := range l.table.Items(ctx, dynamo.Query{Index: dynamo.Primary, Partitions: []string{detailsOf(buyer)}, PageSize: readAheadItems}) {
		if err != nil {
			return nil, fmt.Errorf("list a buyer's details: %w", err)
		}
		if item.Text("doc") != "null" {
			id, _, _ := strings.Cut(item.Key().Sort, "#")
			counts[seckill.OrderID(id)]++
		}
	}
	return counts, nil
}

// Detailed is WithDetails for one order.
func (l *Ledger) Detailed(ctx context.Context, order seckill.Order) (seckill.Order, error) {
	orders, err := l.WithDetails(ctx, order)
	return orders[0], err
}

// DetailedOrders is Orders, with their details.
func (l *Ledger) DetailedOrders(ctx context.Context, filter OrderFilter, request seckill.PageRequest) (seckill.Page[seckill.Order], error) {
	page, err := l.Orders(ctx, filter, request)
	if err == nil {
		page.Items, err = l.WithDetails(ctx, page.Items...)
	}
	return page, err
}
