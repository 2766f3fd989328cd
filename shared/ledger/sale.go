package ledger

import (
	"context"
	"fmt"
	"iter"

	"seckill/shared/platform/dynamo"
	"seckill/shared/platform/idempotency"
	"seckill/shared/seckill"
)

const (
	allSales    = "sales"
	activeSales = "activeSales"

	salesPerPage = 100
)

func saleKey(id seckill.SaleID) dynamo.Key { return dynamo.SingleKey("sale#" + string(id)) }

// wrapSaleError adds the operation and the sale's id to an error. It returns nil for nil.
func wrapSaleError(operation string, id seckill.SaleID, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s sale %s: %w", operation, id, err)
}

// putSale writes the next version of a sale.
func (l *Ledger) putSale(sale seckill.Sale) dynamo.Write {
	item := dynamo.Document(saleKey(sale.ID), sale)
	item["version"] = dynamo.Number(sale.Version)
	if !sale.Deleted {
		item["listKey"] = dynamo.Text(allSales)
		item["createdKey"] = dynamo.Text(dynamo.TimeKey(sale.CreatedAt, string(sale.ID)))
	}
	if !sale.Retired {
		item["dueLane"] = dynamo.Text(activeSales)
		item["dueKey"] = dynamo.Text(dynamo.TimeKey(sale.StartsAt, string(sale.ID)))
	}
	// The condition keeps one edit or change of stock from overwriting another.
	return l.table.Put(item, dynamo.AtVersion(sale.Version-1))
}

// Sale returns the current version of a sale, deleted or not, or seckill.ErrNoSale.
func (l *Ledger) Sale(ctx context.Context, id seckill.SaleID) (seckill.Sale, error) {
	item, err := l.table.Get(ctx, saleKey(id))
	if err != nil {
		return seckill.Sale{}, wrapSaleError("load", id, err)
	}
	if item == nil {
		return seckill.Sale{}, seckill.ErrNoSale
	}
	return dynamo.Decode[seckill.Sale](item)
}

// UndeletedSale is Sale, with seckill.ErrNoSale for a deleted one too.
func (l *Ledger) UndeletedSale(ctx context.Context, id seckill.SaleID) (seckill.Sale, error) {
	sale, err := l.Sale(ctx, id)
	if sale.Deleted {
		return seckill.Sale{}, seckill.ErrNoSale
	}
	return sale, err
}

// CreateSale stores the sale that build returns, with its stock, once for each idempotency key.
func (l *Ledger) CreateSale(ctx context.Context, idempotencyKey seckill.IdempotencyKey, build func() (seckill.Sale, error)) (seckill.Sale, error) {
	return idempotency.Do(ctx, l.table, idempotencyKey, func() (seckill.Sale, []dynamo.Write, error) {
		sale, err := build()
		if err != nil {
			return sale, nil, err
		}
		sale, writes, err := l.saleWrites(ctx, sale, seckill.Line{})
		return sale, append(l.changeShards(sale.ID, 0, sale.Spread(sale.Stock)), writes...), err
	})
}

// EditSale stores what edit makes of the sale's current version.
func (l *Ledger) EditSale(ctx context.Context, id seckill.SaleID, edit func(seckill.Sale) (seckill.Sale, error)) (seckill.Sale, error) {
	var sale seckill.Sale
	err := l.table.Retry(ctx, func() (err error) {
		sale, err = l.Sale(ctx, id)
		if err != nil {
			return err
		}
		var line seckill.Line
		if sale.HasLine() {
			line, err = l.Line(ctx, id)
			if err != nil {
				return err
			}
		}
		sale, err = edit(line.Bind(sale))
		if err != nil {
			return err
		}
		var writes []dynamo.Write
		sale, writes, err = l.saleWrites(ctx, sale, line)
		if err != nil {
			return err
		}
		return l.table.Commit(ctx, writes...)
	})
	return sale, wrapSaleError("edit", id, err)
}

// Sales lists all sales, newest first.
func (l *Ledger) Sales(ctx context.Context, request seckill.PageRequest) (seckill.Page[seckill.Sale], error) {
	query := dynamo.Query{Index: dynamo.ByAge, Partitions: []string{allSales}, Descending: true}
	return dynamo.Page(ctx, l.table, query, request, dynamo.Decode[seckill.Sale], nil)
}

// ActiveSales lists the sales that are not retired, by their start. keep, unless nil, filters them.
func (l *Ledger) ActiveSales(ctx context.Context, request seckill.PageRequest, keep func(seckill.Sale) bool) (seckill.Page[seckill.Sale], error) {
	query := dynamo.Query{Index: dynamo.ByDue, Partitions: []string{activeSales}}
	return dynamo.Page(ctx, l.table, query, request, dynamo.Decode[seckill.Sale], keep)
}

// AllActiveSales yields ActiveSales a page at a time. An error is the last thing that it yields.
func (l *Ledger) AllActiveSales(ctx context.Context, keep func(seckill.Sale) bool) iter.Seq2[[]seckill.Sale, error] {
	return func(yield func([]seckill.Sale, error) bool) {
		request := seckill.PageRequest{Limit: salesPerPage}
		for {
			page, err := l.ActiveSales(ctx, request, keep)
			if !yield(page.Items, err) || err != nil || page.NextCursor == "" {
				return
			}
			request.Cursor = page.NextCursor
		}
	}
}
