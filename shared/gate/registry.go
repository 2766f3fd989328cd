package gate

import (
	"context"
	"fmt"
	"slices"

	"github.com/redis/go-redis/v9"

	"seckill/shared/seckill"
)

// The registry is the set of sales that have state at the gate. It is how repair finds those that
// the ledger has lost. Reconcile fills it again each minute, so it may be lost like all the rest.
func (g *Gate) registryKey() string { return g.conn.Key("register", "sales") }

// Register notes that a sale has state at the gate.
func (g *Gate) Register(ctx context.Context, sale seckill.SaleID) error {
	err := g.conn.Do(ctx, func(ctx context.Context, client redis.Cmdable) error {
		return client.SAdd(ctx, g.registryKey(), string(sale)).Err()
	})
	return wrap(err, "register", sale)
}

// Unregister notes that a sale has been cleared.
func (g *Gate) Unregister(ctx context.Context, sale seckill.SaleID) error {
	err := g.conn.Do(ctx, func(ctx context.Context, client redis.Cmdable) error {
		return client.SRem(ctx, g.registryKey(), string(sale)).Err()
	})
	return wrap(err, "unregister", sale)
}

// Registered returns the registered sales, by id. They are about as many as the active sales.
func (g *Gate) Registered(ctx context.Context) ([]seckill.SaleID, error) {
	var members []string
	err := g.conn.Do(ctx, func(ctx context.Context, client redis.Cmdable) (err error) {
		members, err = client.SMembers(ctx, g.registryKey()).Result()
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("list the sales at the gate: %w", err)
	}
	sales := make([]seckill.SaleID, len(members))
	for i, member := range members {
		sales[i] = seckill.SaleID(member)
	}
	slices.Sort(sales)
	return sales, nil
}

// Siblings returns the other registered sales of the sale's group.
func (g *Gate) Siblings(ctx context.Context, sale seckill.SaleID) ([]seckill.SaleID, error) {
	sales, err := g.Registered(ctx)
	return slices.DeleteFunc(sales, func(other seckill.SaleID) bool {
		return other == sale || other.GroupTag() != sale.GroupTag()
	}), err
}
