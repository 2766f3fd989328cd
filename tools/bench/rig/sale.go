package rig

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"seckill/shared/platform/apiclient"
	"seckill/shared/seckill"
)

const (
	// Price is that of every sale.
	Price = 9900

	patience     = 5 * time.Minute
	pollInterval = 20 * time.Millisecond
)

// OpenSale creates a sale and returns its id. It is no test sale, since those skip the totals and
// the webhooks. Every rate limit is evaluated, and none is reached.
func (a API) OpenSale(ctx context.Context, stock int, overrides Fields) (string, error) {
	const most = seckill.MaxRatePerSecond
	sku, now := strings.ToLower(rand.Text()), time.Now()
	if err := a.Admin.Post(ctx, "/api/admin/products", Fields{"sku": sku, "name": "Trail runner", "price": Price}, nil); err != nil {
		return "", err
	}
	body := Fields{
		"sku": sku, "name": "Launch", "price": Price, "stock": stock, "startsAt": now.Add(-time.Minute), "endsAt": now.Add(lifetime),
		"rateLimits": Fields{"perBuyer": 10, "perBuyerMinute": 60, "perAddress": most, "perSale": most},
	}
	maps.Copy(body, overrides)
	var sale apiclient.Sale
	err := a.Admin.Post(ctx, "/api/admin/sales", body, &sale)
	return sale.ID, err
}

// Buy asks for one unit, and returns the order's id.
func (c Caller) Buy(ctx context.Context, sale string) (string, error) {
	var order apiclient.Order
	err := c.Post(ctx, "/api/sales/"+sale+"/orders", nil, &order)
	return order.ID, err
}

// Lose is Buy that must be refused as sold out.
func (c Caller) Lose(ctx context.Context, sale string) error {
	if _, err := c.Buy(ctx, sale); apiclient.ProblemOf(err).Code != seckill.CodeSoldOut {
		return errors.Join(errors.New("the answer was not sold_out"), err)
	}
	return nil
}

// Rush has the buyers with the first numbers each win a unit, and returns their orders' ids.
func (a API) Rush(ctx context.Context, sale string, buyers int) ([]string, error) {
	orders := make([]string, buyers)
	return orders, Crowd(ctx, buyers, func(ctx context.Context, i int) (err error) {
		orders[i], err = a.Buyer(i).Buy(ctx, sale)
		return err
	})
}

// AwaitOrders waits until the ledger has at least this many unpaid orders, and returns how many it has.
func (a API) AwaitOrders(ctx context.Context, least int) (int, error) {
	var totals seckill.Totals
	err := Await(ctx, fmt.Sprint(least, " orders to land"), func() (bool, error) {
		err := a.Admin.Get(ctx, "/api/admin/overview", &totals)
		return int(totals.UnpaidOrders) >= least, err
	})
	return int(totals.UnpaidOrders), err
}

// Crowd makes the calls numbered from 0, Connections at a time, and stops at the first that fails.
func Crowd(ctx context.Context, calls int, call func(ctx context.Context, number int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	var started atomic.Int64
	for range Connections {
		group.Go(func() (err error) {
			for number := started.Add(1); number <= int64(calls) && err == nil; number = started.Add(1) {
				err = call(ctx, int(number-1))
			}
			return err
		})
	}
	return group.Wait()
}

// Await asks until done. A slow question is asked less often, since it slows what it waits for.
func Await(ctx context.Context, what string, done func() (bool, error)) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for {
		asked := time.Now()
		if yes, err := done(); yes || err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("waiting for %s: %w", what, ctx.Err())
		case <-time.After(max(pollInterval, 2*time.Since(asked))):
		}
	}
}
