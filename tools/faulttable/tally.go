package main

import (
	"time"

	"seckill/cmd/seckill/rehearsal"
	"seckill/shared/platform/apiclient"
)

// tally compares what the buyers were told with the order list. The sale's limit is one unit each.
type tally struct {
	// sold, oversold and unsold count units, and overLimit buyers.
	sold, oversold, unsold, overLimit int
	// A 202 is lost if its buyer has neither a live order nor a recorded rejection under its id.
	lost, rejected int
}

func count(plan rehearsal.Plan, wins []rehearsal.Win, orders []apiclient.Order) tally {
	t := tally{sold: rehearsal.LiveUnits(orders)}
	t.oversold, t.unsold = max(0, t.sold-plan.Stock), max(0, min(plan.Stock, plan.Buyers)-t.sold)
	listed, holdings := map[rehearsal.Win]apiclient.Order{}, map[string]int{}
	for _, order := range orders {
		listed[rehearsal.Win{Buyer: order.Buyer, OrderID: order.ID}] = order
		if order.Live() {
			holdings[order.Buyer] += order.Quantity
		}
	}
	for _, units := range holdings {
		if units > 1 {
			t.overLimit++
		}
	}
	for _, win := range wins {
		order := listed[win]
		if order.Status == "rejected" {
			t.rejected++
		} else if !order.Live() {
			t.lost++
		}
	}
	return t
}

// countStillQueued counts the winners from before a fault whose orders had not reached the ledger when
// selling resumed. If the gate lost their holds, no replay could know of them, and as many others may be rejected.
func countStillQueued(earlyWins []rehearsal.Win, orders []apiclient.Order, resumed time.Time) int {
	landed := map[string]bool{}
	for _, order := range orders {
		landed[order.ID] = order.UpdatedAt.Before(resumed)
	}
	queued := 0
	for _, win := range earlyWins {
		if !landed[win.OrderID] {
			queued++
		}
	}
	return queued
}

func (t tally) clean() bool { return t.oversold+t.unsold+t.lost+t.overLimit == 0 }
