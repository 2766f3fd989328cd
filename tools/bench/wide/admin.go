package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"strings"

	"seckill/tools/bench/rig"
)

// part has the fields of a page, and of one call's share of long work.
type part struct {
	Items              []json.RawMessage
	Problems, Failures []string
	Held, Orders       int
	NextCursor         string
}

// follow calls a route until it gives no cursor. path ends where a parameter may follow.
func (s *shop) follow(ctx context.Context, method, path string, each func(part)) error {
	for cursor := ""; ; {
		var got part
		if err := s.Admin.Call(ctx, method, path+"cursor="+url.QueryEscape(cursor), nil, &got); err != nil {
			return err
		}
		if len(got.Problems)+len(got.Failures) > 0 {
			return fmt.Errorf("%s reports %v %v", path, got.Problems, got.Failures)
		}
		each(got)
		cursor = got.NextCursor
		if cursor == "" {
			return nil
		}
	}
}

func (s *shop) list(ctx context.Context, path string, want int) error {
	items := 0
	err := s.follow(ctx, "GET", path+"limit=200&", func(page part) { items += len(page.Items) })
	return expect("items", want, items, err)
}

func repeat(times int, path string) step {
	return func(ctx context.Context, s *shop) (err error) {
		for i := 0; i < times && err == nil; i++ {
			err = s.Admin.Get(ctx, path, nil)
		}
		return err
	}
}

func listSaleOrders(ctx context.Context, s *shop) error {
	return s.list(ctx, "/api/admin/orders?sale="+s.sale+"&", s.size)
}

func listRefunded(ctx context.Context, s *shop) error {
	return s.list(ctx, "/api/admin/orders?status=refunded&", 0)
}

func export(ctx context.Context, s *shop) error {
	rows := 0
	for path := "/api/admin/orders.csv"; path != ""; {
		file, err := s.Admin.Send(ctx, "GET", path, nil)
		if err != nil {
			return err
		}
		rows += bytes.Count(file.Body, []byte("\r\n")) - 1
		path, _, _ = strings.Cut(strings.TrimPrefix(file.Header.Get("Link"), "<"), ">")
	}
	return expect("rows", s.size, rows, nil)
}

func audit(ctx context.Context, s *shop) error {
	held := 0
	err := s.follow(ctx, "GET", "/api/admin/sales/"+s.sale+"/audit?", func(sofar part) { held = sofar.Held })
	return expect("held units", s.size, held, err)
}

func auditMoney(ctx context.Context, s *shop) error {
	orders := 0
	err := s.follow(ctx, "GET", "/api/admin/audit?", func(share part) { orders += share.Orders })
	return expect("orders", s.size, orders, err)
}

func reconcile(ctx context.Context, s *shop) error {
	return s.follow(ctx, "POST", "/api/admin/reconcile?", func(part) {})
}

func openSales(ctx context.Context, s *shop) error {
	return rig.Crowd(ctx, s.size, func(ctx context.Context, _ int) error {
		_, err := s.OpenSale(ctx, 100, nil)
		return err
	})
}

func listSales(ctx context.Context, s *shop) error { return s.list(ctx, "/api/sales?", s.size) }
