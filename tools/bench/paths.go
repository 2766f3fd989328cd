package main

import (
	"context"
	"errors"
	"fmt"

	"seckill/shared/platform/apiclient"
	"seckill/tools/bench/rig"
)

// smallStock is the size of the sales whose units are not what is measured.
const smallStock = 1000

func soldOut(ctx context.Context, t *trial) (err error) {
	t.sale, err = t.OpenSale(ctx, smallStock, nil)
	if err != nil {
		return err
	}
	err = rig.Crowd(ctx, smallStock, func(ctx context.Context, _ int) error { return t.win(ctx) })
	if err != nil {
		return err
	}
	if _, err := t.AwaitOrders(ctx, smallStock); err != nil {
		return err
	}
	before, beforeErr := t.valkey.RoundTrips(ctx)
	counted, err := t.compare(ctx, soldOutPath, t.buying(), true, func(ctx context.Context) error { return t.walkIn().Lose(ctx, t.sale) })
	after, afterErr := t.valkey.RoundTrips(ctx)
	t.figures.add(soldOutTrips, float64(after-before)/float64(counted.answers))
	return errors.Join(beforeErr, err, afterErr)
}

func winning(ctx context.Context, t *trial) (err error) {
	t.sale, err = t.OpenSale(ctx, t.wrk.buyers+smallStock, nil)
	if err != nil {
		return err
	}
	counted, err := t.compare(ctx, winningPath, t.buying(), false, t.win)
	if err != nil {
		return err
	}
	orders, err := t.drain(ctx, counted)
	if err != nil {
		return err
	}
	var newest struct{ Items []apiclient.Order }
	if err := t.Admin.Get(ctx, "/api/admin/orders?limit=1", &newest); err != nil {
		return err
	}
	t.record(landedPath, float64(orders)/newest.Items[0].UpdatedAt.Sub(counted.began).Seconds())
	return nil
}

func reading(ctx context.Context, t *trial) (err error) {
	t.sale, err = t.OpenSale(ctx, smallStock, nil)
	if err != nil {
		return err
	}
	read := load{method: "GET", path: "/api/sales/" + t.sale}
	_, err = t.compare(ctx, readingPath, read, false, func(ctx context.Context) error {
		var sale apiclient.Sale
		err := t.Admin.Get(ctx, read.path, &sale)
		if err == nil && sale.Stock != smallStock {
			return fmt.Errorf("want a stock of %d, got %d", smallStock, sale.Stock)
		}
		return err
	})
	return err
}
