package ledger

import (
	"context"
	"fmt"
	"slices"

	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

func lineKey(sale seckill.SaleID) dynamo.Key { return dynamo.SingleKey("line#" + sale.GroupTag()) }

// Line returns the line of the sale's group. One that does not exist has the version 0.
func (l *Ledger) Line(ctx context.Context, sale seckill.SaleID) (seckill.Line, error) {
	item, err := l.table.Get(ctx, lineKey(sale))
	if item == nil {
		return seckill.Line{}, err
	}
	return dynamo.Decode[seckill.Line](item)
}

func (l *Ledger) putLine(sale seckill.SaleID, line seckill.Line, replaces int64) dynamo.Write {
	item := dynamo.Document(lineKey(sale), line)
	item["version"] = dynamo.Number(line.Version)
	// The version: no turn starts twice, or on the word of a sale that has been edited since.
	return l.table.Put(item, dynamo.AtVersion(replaces))
}

// saleWrites stores a new or edited sale, and keeps its group's line in step. The caller passes
// the line if the sale was already in it. It returns the sale as it is stored.
func (l *Ledger) saleWrites(ctx context.Context, sale seckill.Sale, line seckill.Line) (seckill.Sale, []dynamo.Write, error) {
	if line.Version == 0 && sale.HasLine() {
		var err error
		if line, err = l.Line(ctx, sale.ID); err != nil {
			return sale, nil, err
		}
		members, err := l.SalesOf(ctx, line)
		if err != nil {
			return sale, nil, err
		}
		if slices.ContainsFunc(members, func(member seckill.Sale) bool { return member.Test != sale.Test }) {
			return sale, nil, seckill.ErrLineOfOtherKind
		}
		if line.Version == 0 {
			line = seckill.NewLine(fmt.Sprintf("%016x%016x%016x%016x", l.random.Uint64(), l.random.Uint64(), l.random.Uint64(), l.random.Uint64()))
		}
	}
	if line.Seed == "" {
		return sale, []dynamo.Write{l.putSale(sale)}, nil
	}
	line, err := line.With(sale, sale.UpdatedAt)
	line.Version++
	sale = line.Bind(sale)
	return sale, []dynamo.Write{l.putSale(sale), l.putLine(sale.ID, line, line.Version-1)}, err
}

// SalesOf returns the current version of each of the line's sales.
func (l *Ledger) SalesOf(ctx context.Context, line seckill.Line) ([]seckill.Sale, error) {
	keys := make([]dynamo.Key, len(line.Sales))
	for i, id := range line.Sales {
		keys[i] = saleKey(id)
	}
	items, err := l.table.GetAll(ctx, keys)
	sales := make([]seckill.Sale, len(keys))
	for i := 0; i < len(keys) && err == nil; i++ {
		sales[i], err = dynamo.Decode[seckill.Sale](items[keys[i]])
	}
	return sales, err
}

// LineUpdate returns a line's next state with a higher version and what it announces, or else the
// line as it is. It may be called again.
type LineUpdate func(seckill.Line) (seckill.Line, []seckill.Event, error)

// UpdateLine stores what change makes of the line of the sale's group, and returns the line as it now is.
func (l *Ledger) UpdateLine(ctx context.Context, sale seckill.SaleID, change LineUpdate) (seckill.Line, error) {
	var line seckill.Line
	err := l.table.Retry(ctx, func() error {
		before, err := l.Line(ctx, sale)
		if err != nil || before.Version == 0 {
			return err
		}
		var events []seckill.Event
		if line, events, err = change(before); err != nil || line.Version == before.Version {
			return err
		}
		return l.commitWithEvents(ctx, []dynamo.Write{l.putLine(sale, line, before.Version)}, events...)
	})
	return line, err
}

// UnitsHeld returns how many units each entrant holds in the sale's group.
func (l *Ledger) UnitsHeld(ctx context.Context, sale seckill.SaleID, entrants []seckill.Entrant) ([]int64, error) {
	keys := make([]dynamo.Key, len(entrants))
	for i, entrant := range entrants {
		keys[i] = holdingKey(sale, seckill.KeyOfBuyer(entrant.Buyer))
	}
	holdings, err := l.table.GetAll(ctx, keys)
	if err != nil {
		return nil, fmt.Errorf("load the holdings of %d entrants: %w", len(entrants), err)
	}
	units := make([]int64, len(keys))
	for i, key := range keys {
		units[i] = holdings[key].Number("held")
	}
	return units, nil
}

// TestUnitsHeld returns how many of a buyer's units in a real sale's group come from test orders.
// It searches the buyer's orders, so ask only about one who seems to have reached the limit.
func (l *Ledger) TestUnitsHeld(ctx context.Context, sale seckill.SaleID, buyer string) (int64, error) {
	return l.exemptUnits(ctx, sale, false, buyer)
}
