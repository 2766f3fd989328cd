package admin

import (
	"cmp"
	"context"
	"strings"
	"time"
	_ "time/tzdata" // Lambda's image has no time zones.

	"seckill/shared/platform/httpapi/rest"
	"seckill/shared/seckill"
)

func (f *function) reportRoutes(api *rest.API) {
	rest.Route(api, rest.Operation{
		ID: "getOverview", Route: "GET /api/admin/overview", Access: rest.Admin, Summary: "Read the shop's figures", Details: "Test sales are in none of them.",
	}, f.overview)
	rest.RouteRaw(api, rest.Operation{
		ID: "exportOrders", Route: "GET /api/admin/orders.csv", Access: rest.Admin, Summary: "Export orders for a spreadsheet",
		Details: "Each page is a whole file. A Link header with rel=next names the one after it.",
	}, f.export)
	api.Answers("GET /api/admin/orders.csv", "text/csv")
}

// Overview is the shop at a glance.
type Overview struct {
	OrdersToday int64 `json:"ordersToday" doc:"Orders placed since midnight, rejected ones aside."`
	seckill.Totals
	Currency  string    `json:"currency"`
	OpenSales int       `json:"openSales" doc:"Sales in the phase open."`
	Midnight  time.Time `json:"midnight" doc:"When today began."`
}

type overviewInput struct {
	TimeZone string `query:"timeZone" default:"UTC" maxLength:"64" doc:"The IANA zone whose day is today, such as Asia/Shanghai."`
}

func (f *function) overview(ctx context.Context, in *overviewInput) (Overview, error) {
	zone, err := time.LoadLocation(strings.TrimSpace(in.TimeZone))
	if err != nil {
		return Overview{}, seckill.Errorf(seckill.CodeInvalid, "timeZone must be an IANA name in its own letter case, such as Asia/Shanghai")
	}
	now := f.now().In(zone)
	overview := Overview{Currency: f.currency, Midnight: midnightOf(now)}
	overview.Totals, overview.OrdersToday, err = f.ledger.Totals(ctx, f.currency, overview.Midnight, now)
	if err != nil {
		return overview, err
	}
	overview.OpenSales, err = f.countOpenSales(ctx, now)
	return overview, err
}

// midnightOf walks back to the day's start, since a change of the clocks can skip or repeat 00:00.
func midnightOf(now time.Time) time.Time {
	const step = 15 * time.Minute
	midnight := now.Truncate(step)
	for midnight.Add(-step).Day() == now.Day() {
		midnight = midnight.Add(-step)
	}
	return midnight
}

func (f *function) countOpenSales(ctx context.Context, now time.Time) (open int, err error) {
	running := func(sale seckill.Sale) bool {
		return !sale.Test && !sale.Deleted && sale.Standing(seckill.Supply{Available: 1}, now).Phase == seckill.PhaseOpen
	}
	for page, err := range f.ledger.AllActiveSales(ctx, running) {
		supplies, supplyErr := f.sales.Supplies(ctx, page)
		if err := cmp.Or(err, supplyErr); err != nil {
			return 0, err
		}
		for _, supply := range supplies {
			if supply.Available > 0 {
				open++
			}
		}
	}
	return open, nil
}
