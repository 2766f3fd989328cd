package simulation

import (
	"net/http"
	"strings"
	"time"

	"seckill/localstack/faults"
	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

// judgeOutcomes is for when nothing is on its way any more.
func (r *run) judgeOutcomes() {
	r.expect(len(r.DeadLetters) == 0, "G4", "these are dead letters: %v", r.DeadLetters)
	for _, at := range r.attempts.all {
		r.expect(at.told == "" || at.told == at.stored, "G4", "%s got 202 for %s, which the ledger lacks", at.buyer, at.told)
	}
	stored := 0
	for _, item := range r.Scan("LedgerTable") {
		if strings.HasPrefix(item.Key().Partition, "orders#") {
			order := must(dynamo.Decode[seckill.Order](item))
			r.expect(order.Version == r.books.version(order.ID), "G4", "order %s changed unseen", order.ID)
			stored++
		}
	}
	r.expect(stored == len(r.books.placed), "G4", "the ledger has %d orders; %d were placed", stored, len(r.books.placed))
}

// judgeExpiry expects every order that was due by then to be closed.
func (r *run) judgeExpiry(due time.Time) {
	for _, order := range r.books.placed {
		r.expect(order.Status != seckill.StatusPendingPayment || order.PayBy.After(due), "G3", "order %s never expired", order.ID)
	}
}

// sellTheRest has fresh buyers get exactly what each sale has left, and then every winner retry.
func (r *run) sellTheRest(a *faults.Actor) {
	// So that all this is over before the shortest payment window is.
	r.Profile.Stall = faults.Delay{}
	r.Tracef(a.Name, "== selling the rest")
	a.Fork(len(r.sales), func(a *faults.Actor, index int) {
		if sale := r.sales[index]; r.books.sale(sale.id).Deleted {
			r.buyFromDeleted(r.newcomer(a), sale)
		} else {
			r.sellOut(a, sale)
		}
	})
	r.settle(a, 0)
	r.judgeOutcomes()
	a.Fork(len(r.attempts.all), func(a *faults.Actor, index int) {
		if at := r.attempts.all[index]; at.told != "" && !at.keyless && !r.books.sale(at.sale).Deleted {
			a.Sleep(r.Draw(faults.Span{Max: 500 * ms}))
			told := r.buyer(a, at.buyer).buy(at)
			r.expect(told.status == http.StatusAccepted, "G4", "after the repair, %s got %v for a retry of %s", at.buyer, told, at.told)
		}
	})
}

func (r *run) sellOut(a *faults.Actor, sale *sale) {
	left, limit := r.books.left(sale.id), r.books.sale(sale.id).LimitPerBuyer
	won := make([]*attempt, max(0, left+limit-1)/limit)
	a.Fork(len(won), func(a *faults.Actor, index int) {
		buyer := r.newcomer(a)
		won[index] = buyer.newAttempt(sale, min(limit, left-int64(index)*limit))
		told := buyer.buy(won[index])
		r.expect(told.status == http.StatusAccepted, "G3", "sale %s had %d units left, but a fresh buyer got %v", sale.id, left, told)
	})
	late := r.newcomer(a)
	told := late.buy(late.newAttempt(sale, 1))
	r.expect(told.Code == seckill.CodeSoldOut, "G3", "sale %s has nothing left, but a fresh buyer got %v", sale.id, told)
	r.settle(a, 0)
	for _, at := range won {
		r.expect(at.stored != "" && r.books.orders[at.stored].Status != seckill.StatusRejected, "G3", "order %s of a fresh buyer did not land", at.told)
	}
}

// buyFromDeleted allows one 503: a tombstone that was lost is written again on demand.
func (r *run) buyFromDeleted(buyer *client, sale *sale) {
	at := buyer.newAttempt(sale, 1)
	told := buyer.buy(at)
	if told.failed() {
		buyer.Sleep(gateLag)
		told = buyer.buy(at)
	}
	r.expect(told.status == http.StatusNotFound, "G6", "sale %s is deleted, but a buyer got %v", sale.id, told)
}
