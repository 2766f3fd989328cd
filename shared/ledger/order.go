package ledger

import (
	"context"
	"fmt"

	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

const (
	allOrders = "orders"
	dueOrders = "due"
)

func ordersOfSale(id seckill.SaleID) string { return "orders#" + string(id) }

func ordersOfBuyer(buyer string) string { return "orders#" + string(seckill.KeyOfBuyer(buyer)) }

// A sale's orders are in partitions of the table itself, so repair can read them all with
// strong consistency, which no index offers.
func orderKey(id seckill.OrderID) dynamo.Key {
	return dynamo.Key{Partition: dynamo.InLane(ordersOfSale(id.Sale()), id.Lane(dynamo.Lanes)), Sort: string(id)}
}

// storedOrder is an order with what the API does not show, and without personal details.
type storedOrder struct {
	seckill.Order
	FollowUp           seckill.FollowUp `json:"followup,omitzero"`
	RefundServerErrors map[string]int   `json:"refundServerErrors,omitempty"`
	DetailChanges      int              `json:"detailChanges,omitempty"`
}

func toStored(order seckill.Order) storedOrder {
	order.Details = seckill.Details{}
	stored := storedOrder{Order: order, RefundServerErrors: order.RefundServerErrors, DetailChanges: order.DetailChanges}
	if order.AwaitsProvider() {
		stored.FollowUp = order.FollowUp
	}
	return stored
}

func (s storedOrder) order() seckill.Order {
	order := s.Order
	order.FollowUp = s.FollowUp
	order.RefundServerErrors = s.RefundServerErrors
	order.DetailChanges = s.DetailChanges
	return order
}

// putOrder writes the next version of an order.
func (l *Ledger) putOrder(order seckill.Order) dynamo.Write {
	id, lane := string(order.ID), order.ID.Lane(dynamo.Lanes)
	item := dynamo.Document(orderKey(order.ID), toStored(order))
	item["version"] = dynamo.Number(order.Version)
	item["stockShard"] = dynamo.Number(int64(order.Shard))
	item["ownerKey"] = dynamo.Text(ordersOfBuyer(order.Buyer))
	item["listKey"] = dynamo.Text(dynamo.InLane(allOrders, lane))
	item["createdKey"] = dynamo.Text(dynamo.TimeKey(order.CreatedAt, id))
	item["changedKey"] = dynamo.Text(dynamo.TimeKey(order.UpdatedAt, id))
	due := order.DueAt()
	if !due.IsZero() {
		item["dueLane"] = dynamo.Text(dynamo.InLane(dueOrders, lane))
		item["dueKey"] = dynamo.Text(dynamo.TimeKey(due, id))
	}
	// The version: an order is placed once and closed once, so its units move once.
	return l.table.Put(item, dynamo.AtVersion(order.Version-1))
}

func decodeOrder(item dynamo.Item) (seckill.Order, error) {
	if item == nil {
		return seckill.Order{}, seckill.ErrNoOrder
	}
	stored, err := dynamo.Decode[storedOrder](item)
	order := stored.order()
	order.Shard = int(item.Number("stockShard"))
	return order, err
}

// Order returns the current version of an order, or seckill.ErrNoOrder.
func (l *Ledger) Order(ctx context.Context, id seckill.OrderID) (seckill.Order, error) {
	item, err := l.table.Get(ctx, orderKey(id))
	if err != nil {
		return seckill.Order{}, fmt.Errorf("read order %s: %w", id, err)
	}
	return decodeOrder(item)
}

// Reread returns the current versions of orders.
func (l *Ledger) Reread(ctx context.Context, orders []seckill.Order) ([]seckill.Order, error) {
	keys := make([]dynamo.Key, len(orders))
	for i, order := range orders {
		keys[i] = orderKey(order.ID)
	}
	items, err := l.table.GetAll(ctx, keys)
	if err != nil {
		return nil, fmt.Errorf("read %d orders again: %w", len(keys), err)
	}
	current := make([]seckill.Order, len(orders))
	for i, key := range keys {
		current[i], err = decodeOrder(items[key])
		if err != nil {
			return nil, err
		}
	}
	return current, nil
}
