package main

import (
	"context"
	"fmt"
	"os"

	"seckill/tools/bench/rig"
	"seckill/tools/servers"
)

// step is a part of a scene. It fails if the system's answers are wrong.
type step func(context.Context, *shop) error

// job is a row of the table.
type job struct {
	name, about string
	// fixed is set if the job is the same at both sizes, so that its cost should not grow.
	fixed bool
	// prepare, if set, is not measured.
	prepare, run step
	// conclude, if set, gives a sentence for below the table.
	conclude func(usual, large cost) string
}

// scene is a state of the shop, and the jobs that run on it one after another.
type scene struct {
	// usual is 0 if the scene has no size.
	usual   int
	prepare step
	jobs    []*job
}

var scenes = []scene{
	{1000, placeOrders, []*job{
		{name: "poll", about: "each of N buyers polls an order", run: poll},
		{name: "own-orders", about: "100 buyers list theirs, among N orders", fixed: true, run: listOwnOrders},
		{name: "order-page", about: "the first page of N orders, 20 times", fixed: true, run: repeat(20, "/api/admin/orders")},
		{name: "order-list", about: "every page of a sale's N orders", run: listSaleOrders},
		{name: "order-filter", about: "every page of N orders, of which none is refunded", run: listRefunded},
		{name: "csv", about: "export N orders", run: export},
		{name: "overview", about: "20 times, with N orders", fixed: true, run: repeat(20, "/api/admin/overview")},
		{name: "audit", about: "a sale of N orders", run: audit},
		{name: "reconcile", about: "a sale of N orders", run: reconcile},
		{name: "pay", about: "N buyers pay from their balances", prepare: credit, run: pay},
	}},
	// Small, since each account takes a query.
	{100, placeOrders, []*job{{name: "money-audit", about: "N paid orders and their accounts", prepare: havePaid, run: auditMoney}}},
	{1000, placeOrders, []*job{{name: "cancel", about: "N buyers cancel, until the units are on sale", run: cancel}}},
	{1000, placeOrders, []*job{{name: "expire", about: "N orders at once, until the units are on sale", run: expire}}},
	{10_000, placeOrders, []*job{{name: "rebuild", about: "N holds, from the loss of Redis to the next answer", run: rebuild, conclude: bytesForOrder}}},
	{10_000, sellOut, []*job{{name: "losers", about: "N buyers find a sale sold out", run: lose, conclude: leftByLosers}}},
	{1000, holdWebhooks, []*job{{name: "webhooks", about: "a backlog of N events", run: deliverWebhooks}}},
	{1000, openLine, []*job{
		{name: "join", about: "N buyers join a line", run: join},
		{name: "place", about: "each of them asks for their place", prepare: haveJoined, run: askPlaces},
		{name: "line-list", about: "every page of the line", prepare: haveJoined, run: listLine},
		{name: "suspects", about: "the first page, among N entrants", prepare: haveJoined, run: listSuspects},
	}},
	{100, nil, []*job{challenges("work"), challenges("image"), challenges("math"), challenges("slider")}},
	{20, openSales, []*job{
		{name: "sales-list", about: "every page of N open sales", run: listSales},
		{name: "sales-overview", about: "20 times, with N open sales", run: repeat(20, "/api/admin/overview")},
		{name: "sales-reconcile", about: "N open sales", run: reconcile},
	}},
	{3000, nil, []*job{{name: "rehearse", about: "`seckill rehearse` with N buyers, and a unit for 60", run: rehearse}}},
	{0, nil, []*job{{name: "dev", about: "`seckill dev` with its demo, to its first answer", run: startDev}}},
}

// shop is a fresh stack, and what the scene has put in it.
type shop struct {
	*rig.Stack
	seckill  servers.Seckill
	size     int
	profiles string

	sale string
	// orders has the order of each buyer.
	orders   []string
	joined   bool
	receiver receiver
	// stops run when the scene ends.
	stops []func()
}

func (s scene) sizes(scale float64) []int {
	if s.usual == 0 {
		return []int{0}
	}
	usual := int(float64(s.usual) * scale)
	return []int{usual, growth * usual}
}

func (s scene) play(ctx context.Context, at *shop, costs map[*job][]cost) (err error) {
	at.Stack, err = rig.Start(ctx, at.seckill)
	if err != nil {
		return err
	}
	defer func() {
		at.Stop()
		for _, stop := range at.stops {
			stop()
		}
	}()
	if err := s.prepare.ifAny(ctx, at); err != nil {
		return fmt.Errorf("preparing %s: %w", s.jobs[0].name, err)
	}
	for _, j := range s.jobs {
		if err := j.prepare.ifAny(ctx, at); err != nil {
			return fmt.Errorf("preparing %s: %w", j.name, err)
		}
		spent, err := at.measure(ctx, j)
		if err != nil {
			return fmt.Errorf("%s: %w", j.name, err)
		}
		fmt.Fprintf(os.Stderr, "%s, %d: %.2f s, %v\n", j.name, at.size, spent.took.Seconds(), spent.byOperation)
		costs[j] = append(costs[j], spent)
	}
	return nil
}

func (do step) ifAny(ctx context.Context, s *shop) error {
	if do == nil {
		return nil
	}
	return do(ctx, s)
}

func expect(what string, want, got int, err error) error {
	if err == nil && got != want {
		return fmt.Errorf("want %d %s, got %d", want, what, got)
	}
	return err
}
