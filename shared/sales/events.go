package sales

import (
	"context"
	"errors"
	"slices"
	"time"

	"seckill/shared/gate"
	"seckill/shared/ledger"
	"seckill/shared/platform"
	"seckill/shared/seckill"
)

const ordersPerBatch = 500

// Announcer notices that sales have sold out or ended, and commits the events that say so.
type Announcer struct {
	ledger *ledger.Ledger
	gate   *gate.Gate
	now    func() time.Time
}

// NewAnnouncer returns an announcer.
func NewAnnouncer(host *platform.Host, l *ledger.Ledger, g *gate.Gate) *Announcer {
	return &Announcer{ledger: l, gate: g, now: host.Now}
}

// Announce is a task of reconcile. It costs a few calls for each page of sales, and more only for a sale
// that has an event to send. Each event is marked in the ledger, so a run that is cut short is carried on by the next.
func (a *Announcer) Announce(ctx context.Context, deadline time.Time) (repairs int, err error) {
	started := func(sale seckill.Sale) bool { return sale.Announced() && !a.now().Before(sale.StartsAt) }
	for sales, pageErr := range a.ledger.AllActiveSales(ctx, started) {
		err = errors.Join(err, pageErr, a.announceEnded(ctx, sales, deadline), a.announceSoldOut(ctx, sales, deadline))
		if a.now().After(deadline) {
			break
		}
	}
	return 0, err
}

func (a *Announcer) announceEnded(ctx context.Context, sales []seckill.Sale, deadline time.Time) error {
	ended := slices.DeleteFunc(slices.Clone(sales), func(sale seckill.Sale) bool { return a.now().Before(sale.EndsAt) })
	return a.eachUnannounced(ctx, seckill.EventSaleEnded, ended, deadline, func(id seckill.SaleID) error {
		return a.ledger.AnnounceEnd(ctx, id, a.now())
	})
}

// announceSoldOut asks the gate which sales seem sold out, and has the ledger confirm each. So a gate
// that is down or has lost a sale only delays the event, and one that is wrong cannot cause it.
func (a *Announcer) announceSoldOut(ctx context.Context, sales []seckill.Sale, deadline time.Time) error {
	supplies := suppliesAtGate(ctx, a.gate, sales)
	var likely []seckill.Sale
	for i, sale := range sales {
		if supply, ok := supplies[i]; ok && sale.Stock > 0 && supply == (seckill.Supply{}) {
			likely = append(likely, sale)
		}
	}
	return a.eachUnannounced(ctx, seckill.EventSaleSoldOut, likely, deadline, func(id seckill.SaleID) error {
		return a.confirmSoldOut(ctx, id, deadline)
	})
}

func (a *Announcer) confirmSoldOut(ctx context.Context, id seckill.SaleID, deadline time.Time) error {
	sale, err := a.ledger.Sale(ctx, id)
	if err != nil || !sale.Announced() {
		return err
	}
	stock, err := a.ledger.Stock(ctx, sale)
	if err != nil || stock.Total().Available > 0 {
		return err
	}
	unpaid := func(order seckill.Order) bool { return order.Status == seckill.StatusPendingPayment }
	for orders, err := range a.ledger.SaleOrders(ctx, id, "", ordersPerBatch) {
		if err != nil || slices.ContainsFunc(orders, unpaid) {
			return err
		}
		if a.now().After(deadline) {
			// Too many to read in one run. Trust the gate that the rest are paid.
			break
		}
	}
	return a.ledger.AnnounceSoldOut(ctx, sale, stock, a.now())
}

func (a *Announcer) eachUnannounced(ctx context.Context, kind seckill.EventType, sales []seckill.Sale, deadline time.Time, announce func(seckill.SaleID) error) error {
	sales, err := a.ledger.Unannounced(ctx, kind, sales)
	for _, sale := range sales {
		err = errors.Join(err, announce(sale.ID))
		if a.now().After(deadline) {
			break
		}
	}
	return err
}
