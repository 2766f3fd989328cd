package ledger

import (
	"context"
	"fmt"
	"slices"

	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

// The ledger stores each group's line, because a line commits with an edit of one of its sales,
// and with the event that announces a turn. Package line advances it and stores its entrants.

func lineKey(sale seckill.SaleID) dynamo.Key { return dynamo.SingleKey("line#" + sale.GroupTag()) }

// Line returns the line of the sale's group. One that does not exist has the version 0.
func (l *Ledger) Line(ctx context.Context, sale seckill.SaleID) (seckill.Line, error) {
	item, err := l.table.Get(ctx, lineKey(sale))
	if err != nil {
		return seckill.Line{}, fmt.Errorf("load the line of sale %s: %w", sale, err)
	}
	if item == nil {
		return seckill.Line{}, nil
	}
	return dynamo.Decode[seckill.Line](item)
}

func (l *Ledger) putLine(sale seckill.SaleID, line seckill.Line, replaces int64) dynamo.Write {
	item := dynamo.Document(lineKey(sale), line)
	item["version"] = dynamo.Number(line.Version)
	// The condition stops a turn from starting twice, or from relying on a sale that has been edited since it was read.
	return l.table.Put(item, dynamo.AtVersion(replaces))
}

// saleWrites returns the writes for a new or edited sale and its group's line, and the sale as they
// store it. The caller passes the line if the sale was already in it, and otherwise the zero Line.
func (l *Ledger) saleWrites(ctx context.Context, sale seckill.Sale, line seckill.Line) (seckill.Sale, []dynamo.Write, error) {
	if line.Version == 0 && !sale.HasLine() {
		return sale, []dynamo.Write{l.putSale(sale)}, nil
	}
	var err error
	if line.Version == 0 {
		line, err = l.lineToJoin(ctx, sale)
		if err != nil {
			return sale, nil, err
		}
	}
	line, err = line.WithSale(sale, sale.UpdatedAt)
	line.Version++
	sale = line.Bind(sale)
	return sale, []dynamo.Write{l.putSale(sale), l.putLine(sale.ID, line, line.Version-1)}, err
}

// lineToJoin returns the line of the sale's group, or a new one with a random seed.
func (l *Ledger) lineToJoin(ctx context.Context, sale seckill.Sale) (seckill.Line, error) {
	line, err := l.Line(ctx, sale.ID)
	if err != nil {
		return line, err
	}
	if line.Version == 0 {
		seed := fmt.Sprintf("%016x%016x%016x%016x", l.random.Uint64(), l.random.Uint64(), l.random.Uint64(), l.random.Uint64())
		return seckill.NewLine(seed), nil
	}
	members, err := l.SalesOf(ctx, line)
	if err != nil {
		return line, err
	}
	if slices.ContainsFunc(members, func(member seckill.Sale) bool { return member.Test != sale.Test }) {
		return line, seckill.ErrLineOfOtherKind
	}
	return line, nil
}

// SalesOf returns the current version of each of the line's sales.
func (l *Ledger) SalesOf(ctx context.Context, line seckill.Line) ([]seckill.Sale, error) {
	keys := make([]dynamo.Key, len(line.Sales))
	for i, id := range line.Sales {
		keys[i] = saleKey(id)
	}
	items, err := l.table.GetAll(ctx, keys)
	if err != nil {
		return nil, fmt.Errorf("load sales %v: %w", line.Sales, err)
	}
	sales := make([]seckill.Sale, len(keys))
	for i, key := range keys {
		sales[i], err = dynamo.Decode[seckill.Sale](items[key])
		if err != nil {
			return nil, err
		}
	}
	return sales, nil
}

// LineUpdate returns a line's next state, with a higher version, and the events that announce it.
// To change nothing, it leaves the version alone. It is called again if another change commits first.
type LineUpdate func(seckill.Line) (seckill.Line, []seckill.Event, error)

// UpdateLine applies update to the line of the sale's group, if there is one, and returns the result.
func (l *Ledger) UpdateLine(ctx context.Context, sale seckill.SaleID, update LineUpdate) (seckill.Line, error) {
	var line seckill.Line
	err := l.table.Retry(ctx, func() error {
		before, err := l.Line(ctx, sale)
		if err != nil || before.Version == 0 {
			return err
		}
		var events []seckill.Event
		line, events, err = update(before)
		if err != nil || line.Version == before.Version {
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
