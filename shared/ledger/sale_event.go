package ledger

import (
	"context"
	"errors"
	"fmt"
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
		return nil, fmt.Errorf("find which sales have had %s: %w", kind, err)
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
		// The condition fails if a unit has come back since, or has gone to a new unpaid order.
		checks[shard] = l.table.Check(shardKey(sale.ID, shard), dynamo.Expression{
			Text: "available = :none AND placed = :seen", Values: dynamo.Item{":none": dynamo.Number(0), ":seen": dynamo.Number(seen.Placed)},
		})
	}
	return l.announceOnce(ctx, sale, sale.Event(seckill.EventSaleSoldOut, seckill.Supply{}, l.hasStripe, now), checks...)
}

// announceOnce marks the event even if there is no webhook, so that one added later gets no old events.
func (l *Ledger) announceOnce(ctx context.Context, sale seckill.Sale, event seckill.Event, checks ...dynamo.Write) error {
	writes := slices.Concat(checks, []dynamo.Write{
		// Fails if the sale has been extended, restocked or deleted meanwhile.
		l.table.Check(saleKey(sale.ID), dynamo.AtVersion(sale.Version)),
		// Of two runs that overlap, only one announces.
		l.table.Put(dynamo.NewItem(announcedKey(sale.ID, event.Type)), dynamo.Absent),
	})
	err := l.table.Retry(ctx, func() error {
		if err := l.commitWithEvents(ctx, writes, event); !errors.Is(err, dynamo.ErrStale) {
			return err
		}
		return nil // It has been announced, or the next run decides again.
	})
	return wrapSaleError("announce "+string(event.Type)+" of", sale.ID, err)
}
