package ledger

import (
	"context"
	"errors"
	"slices"
	"time"

	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

// announcedKey marks that a sale has had its one event of a type. It is kept for good.
func announcedKey(id seckill.SaleID, kind seckill.EventType) dynamo.Key {
	return dynamo.SingleKey("announced#" + string(id) + "#" + string(kind))
}

// Unannounced returns those of the sales that have had no event of this type.
func (l *Ledger) Unannounced(ctx context.Context, kind seckill.EventType, sales []seckill.Sale) ([]seckill.Sale, error) {
	keys := make([]dynamo.Key, len(sales))
	for i, sale := range sales {
		keys[i] = announcedKey(sale.ID, kind)
	}
	marks, err := l.table.GetAll(ctx, keys)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(slices.Clone(sales), func(sale seckill.Sale) bool { return marks[announcedKey(sale.ID, kind)] != nil }), nil
}

// AnnounceEnd commits sale.ended if the sale has ended and has not had it.
func (l *Ledger) AnnounceEnd(ctx context.Context, id seckill.SaleID, now time.Time) error {
	sale, err := l.Sale(ctx, id)
	if err != nil || !sale.Announced() || now.Before(sale.EndsAt) {
		return err
	}
	stock, err := l.Stock(ctx, sale)
	if err != nil {
		return err
	}
	return l.announceOnce(ctx, sale, sale.Event(seckill.EventSaleEnded, seckill.Supply{Available: stock.Total().Available}, l.hasStripe, now))
}

// AnnounceSoldOut commits sale.sold_out if the sale has not had it, and it and its stock are
// still as they were read before the caller found every order paid.
func (l *Ledger) AnnounceSoldOut(ctx context.Context, sale seckill.Sale, stock seckill.Stock, now time.Time) error {
	checks := make([]dynamo.Write, len(stock))
	for shard, seen := range stock {
		// Empty, and nothing placed since: no unit has come back, or gone to a new unpaid order.
		checks[shard] = l.table.Check(shardKey(sale.ID, shard), dynamo.Expression{
			Text: "available = :none AND placed = :seen", Values: dynamo.Item{":none": dynamo.Number(0), ":seen": dynamo.Number(seen.Placed)},
		})
	}
	return l.announceOnce(ctx, sale, sale.Event(seckill.EventSaleSoldOut, seckill.Supply{}, l.hasStripe, now), checks...)
}

// announceOnce marks the event even with no webhook to tell, so that one added later gets no old news.
func (l *Ledger) announceOnce(ctx context.Context, sale seckill.Sale, event seckill.Event, checks ...dynamo.Write) error {
	writes := slices.Concat(checks, []dynamo.Write{
		// The version: the sale has not been extended, restocked or deleted meanwhile.
		l.table.Check(saleKey(sale.ID), dynamo.AtVersion(sale.Version)),
		// Absent: of two runs that overlap, one announces.
		l.table.Put(dynamo.NewItem(announcedKey(sale.ID, event.Type)), dynamo.Absent),
	})
	return l.table.Retry(ctx, func() error {
		if err := l.commitWithEvents(ctx, writes, event); !errors.Is(err, dynamo.ErrStale) {
			return err
		}
		return nil // It has been announced, or the next run judges again.
	})
}
