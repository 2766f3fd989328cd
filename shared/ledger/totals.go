package ledger

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

const (
	// A transaction adds to the totals of one lane, picked at random. With this many, no item is
	// hot and few transactions meet, and reading them all is still two calls.
	totalsLanes = 64
	// Every time zone's midnight falls on a quarter of an hour.
	quarterHour        = 15 * time.Minute
	day                = 24 * time.Hour
	dailyCountLifetime = 7 * day
)

func totalsKey(lane int) dynamo.Key { return dynamo.SingleKey(dynamo.InLane("takings", lane)) }

// quarterHourCount returns the item and the attribute that count the orders placed at about this time.
func quarterHourCount(at time.Time, lane int) (dynamo.Key, string) {
	step := int(at.Sub(at.Truncate(day)) / quarterHour)
	return dynamo.SingleKey(dynamo.InLane("placed#"+at.UTC().Format(time.DateOnly), lane)), "step" + strconv.Itoa(step)
}

// totalsWrites keeps the overview's figures up to date. It takes the time and the currency from the
// first order: new orders in one transaction share a time, and one that moves money has one order.
func (l *Ledger) totalsWrites(changes []seckill.OrderChange) []dynamo.Write {
	var delta seckill.Totals
	var placed int64
	for _, change := range changes {
		delta.Add(change.Before, -1)
		delta.Add(change.After, 1)
		if change.Before.Version == 0 && change.After.Live() {
			placed++
		}
	}
	if delta == (seckill.Totals{}) {
		return nil
	}
	first, lane := changes[0].After, l.random.IntN(totalsLanes)
	writes := []dynamo.Write{l.table.Update(totalsKey(lane), dynamo.Expression{
		Text: "SET schemaVersion = :schema ADD unpaidOrders :unpaid, unitsSold :sold, revenue" + first.Currency + " :revenue",
		Values: dynamo.Item{
			":schema": dynamo.Number(dynamo.Schema), ":unpaid": dynamo.Number(delta.UnpaidOrders),
			":sold": dynamo.Number(delta.UnitsSold), ":revenue": dynamo.Number(delta.Revenue),
		},
	}, dynamo.Expression{})}
	if placed == 0 {
		return writes
	}
	key, step := quarterHourCount(first.CreatedAt, lane)
	return append(writes, l.table.Update(key, dynamo.Expression{
		Text: "SET schemaVersion = :schema, discardAt = :discard ADD " + step + " :placed",
		Values: dynamo.Item{
			":schema": dynamo.Number(dynamo.Schema), ":placed": dynamo.Number(placed),
			":discard": dynamo.Number(first.CreatedAt.Add(dailyCountLifetime).Unix()),
		},
	}, dynamo.Expression{}))
}

// Totals returns the totals of all time, and the number of orders placed since a recent
// midnight. Test sales are in neither. Its cost does not depend on the number of orders.
func (l *Ledger) Totals(ctx context.Context, currency string, midnight, now time.Time) (totals seckill.Totals, placed int64, err error) {
	var keys []dynamo.Key
	steps := map[dynamo.Key][]string{}
	for lane := range totalsLanes {
		keys = append(keys, totalsKey(lane))
		for at := midnight; !at.After(now); at = at.Add(quarterHour) {
			key, step := quarterHourCount(at, lane)
			keys = append(keys, key)
			steps[key] = append(steps[key], step)
		}
	}
	items, err := l.table.GetAll(ctx, keys)
	if err != nil {
		return totals, 0, fmt.Errorf("read the overview's totals: %w", err)
	}
	for key, item := range items {
		totals.UnpaidOrders += item.Number("unpaidOrders")
		totals.UnitsSold += item.Number("unitsSold")
		totals.Revenue += item.Number("revenue" + currency)
		for _, step := range steps[key] {
			placed += item.Number(step)
		}
	}
	return totals, placed, nil
}
