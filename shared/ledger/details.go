package ledger

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

// Personal details are in a partition for each buyer, and in no index, idempotency record or event,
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
		if order.HasDetails {
			contact, shipTo := detailKeys(order)
			keys = append(keys, contact, shipTo)
		}
	}
	items, err := l.table.GetAll(ctx, keys)
	if err != nil {
		return orders, fmt.Errorf("read the details of %d orders: %w", len(orders), err)
	}
	orders = slices.Clone(orders)
	for i, order := range orders {
		if !order.HasDetails {
			continue
		}
		contact, shipTo := detailKeys(order)
		if err := errors.Join(decodeDetail(items[contact], &orders[i].Contact), decodeDetail(items[shipTo], &orders[i].ShipTo)); err != nil {
			return orders, err
		}
	}
	return orders, nil
}

func decodeDetail[T any](item dynamo.Item, into **T) (err error) {
	if item != nil {
		*into, err = dynamo.Decode[*T](item)
	}
	return err
}

// CountDetails returns how many contacts and addresses each of a buyer's orders has. Orders with none are left out.
func (l *Ledger) CountDetails(ctx context.Context, buyer string) (map[seckill.OrderID]int, error) {
	counts := map[seckill.OrderID]int{}
	for item, err := range l.table.Items(ctx, dynamo.Query{Index: dynamo.Primary, Partitions: []string{detailsOf(buyer)}}) {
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
