package seckill

import (
	"slices"
	"time"
)

// A line advances in three steps: Settle accounts for what has happened since the last advance,
// Wanted says how many buyers the free units need, and Call starts a turn for them.

const (
	// MaxCalled bounds the entrants that one advance reads. Any units left over are offered by the next.
	MaxCalled = 2000
	// With this many turns running, a new one is merged into the latest, so that the stored line stays small.
	maxTurns    = 32
	maxOvercall = 2048
	// While orders are queued, a turn is ended this much later: they may be for its units, which
	// would otherwise be offered a second time.
	queuedOrdersGrace = 5 * time.Second
)

// Turn offers units, until EndsAt, to the tickets after the previous turn's and up to UpTo.
// Turns overlap, so that a returned unit can be offered without waiting for a turn to end.
type Turn struct {
	Number int64     `json:"number"`
	UpTo   Ticket    `json:"upTo"`
	EndsAt time.Time `json:"endsAt"`
	// Units is how many it offered, and Unused how many of those are not yet bought.
	Units  int64 `json:"units"`
	Unused int64 `json:"unused"`
	// Overcall is the line's when the turn started, or 0 if the turn called everyone who was waiting.
	Overcall int64 `json:"overcall"`
}

// Availability sums up the state of a line's sales for one advance.
type Availability struct {
	// Sales are the line's sales that are not finished. Ended means that all are past their end.
	Sales []SaleID
	Ended bool
	// Limit is the highest limit per buyer among the sales that are selling, or 0 if none is.
	Limit int64
	// Available is the ledger's count for those sales. It includes the Queued units, which the gate
	// has given out and whose orders are not yet placed.
	Available, Queued int64
	// Bought is the units ever placed, in all of Sales.
	Bought int64
	// Shown is the number of the latest turn that the gate has, and so that buyers could have seen.
	Shown int64
}

// Waiting is the front of a line: those whom the next turn would call.
type Waiting struct {
	// Entrants leaves out those who already hold their limit.
	Entrants []Entrant
	// UpTo is the last ticket that was examined. More means that others follow it.
	UpTo Ticket
	More bool
}

// Settle returns the line with new purchases counted, and without the turns that are over.
func (l Line) Settle(availability Availability, now time.Time) Line {
	wasRunning := l.Running
	l.Turns = slices.Clone(l.Turns)
	l.Sales = availability.Sales
	l.Ended = availability.Ended
	l.Drawn = l.entriesClosed(now)
	l.Running = l.Drawn && availability.Limit > 0
	l.Open = l.Open && l.Running
	l.Spare = false
	l.countPurchases(availability.Bought - l.Bought)
	l.Bought = availability.Bought
	for i, turn := range l.Turns {
		// Give a turn its full time again if its buyers could not buy, or could not see it.
		if l.Running && (!wasRunning || turn.Number > availability.Shown) {
			l.Turns[i].EndsAt = l.nextEnd(now)
		}
	}
	cutoff := now
	if availability.Queued > 0 {
		cutoff = now.Add(-queuedOrdersGrace)
	}
	for len(l.Turns) > 0 && (l.Ended || l.isOver(l.Turns[0], cutoff)) {
		l.endOldestTurn()
	}
	return l
}

// countPurchases takes units off the turns' unused ones, oldest turn first.
func (l *Line) countPurchases(units int64) {
	for i := range l.Turns {
		turn := &l.Turns[i]
		used := min(units, turn.Unused)
		if used <= 0 {
			continue
		}
		units -= used
		turn.Unused -= used
		if turn.Unused == 0 {
			l.Overcall = 1
		}
	}
}

func (l *Line) endOldestTurn() {
	turn := l.Turns[0]
	l.Turns = l.Turns[1:]
	l.Missed = turn.UpTo
	if 2*turn.Unused > turn.Units {
		// More than half went unsold, so call twice as many. Double the turn's factor and not the
		// line's, so that several turns that end together double it only once.
		l.Overcall = min(max(l.Overcall, 2*turn.Overcall), maxOvercall)
	}
}

func (l Line) isOver(turn Turn, now time.Time) bool { return l.Running && !now.Before(turn.EndsAt) }

// nextEnd is when a turn that starts now ends. That is never before the latest turn's end, even
// if turnSeconds has been lowered, so turns end in order.
func (l Line) nextEnd(now time.Time) time.Time {
	end := Instant(now).Add(time.Duration(l.TurnSeconds) * time.Second)
	last := len(l.Turns) - 1
	if last >= 0 && l.Turns[last].EndsAt.After(end) {
		return l.Turns[last].EndsAt
	}
	return end
}

func (l Line) offeredUnits() (units int64) {
	for _, turn := range l.Turns {
		units += turn.Unused
	}
	return units
}

// freeUnits are those that a new turn may offer. Queued orders normally come from the running turns,
// so it subtracts the larger of the two counts and not their sum.
func (l Line) freeUnits(availability Availability) int64 {
	return max(0, availability.Available-max(l.offeredUnits(), availability.Queued))
}

// Wanted is how many entrants a settled line should call: enough to take the free units if each
// buys the limit, times Overcall.
func (l Line) Wanted(availability Availability) int64 {
	if !l.Running {
		return 0
	}
	return ceilDiv(l.freeUnits(availability), availability.Limit) * l.Overcall
}

// Call starts a turn for the waiting entrants, if there are any, and decides whether the line is
// open. The line must be settled and running.
func (l Line) Call(availability Availability, waiting Waiting, now time.Time) Line {
	l.Turns = slices.Clone(l.Turns)
	l.Called = max(l.Called, waiting.UpTo)
	if len(waiting.Entrants) > 0 {
		l.startTurn(availability, waiting, now)
	}
	// Called can move without a new turn, past entrants who already hold their limit.
	if len(l.Turns) == 0 {
		l.Missed = l.Called
	} else {
		l.Turns[len(l.Turns)-1].UpTo = l.Called
	}
	l.Spare = l.freeUnits(availability) > 0
	// The line opens only when no turn has a unit on offer, so that those called have had their time.
	// It then stays open while there is a unit for everyone who joins.
	l.Open = !waiting.More && availability.Available > availability.Queued && (l.Open || l.offeredUnits() == 0)
	return l
}

func (l *Line) startTurn(availability Availability, waiting Waiting, now time.Time) {
	l.Number++
	turn := Turn{Number: l.Number, EndsAt: l.nextEnd(now), Units: int64(len(waiting.Entrants)) * availability.Limit}
	if waiting.More {
		// Only one in Overcall of these buyers is expected to buy.
		turn.Units = ceilDiv(turn.Units, l.Overcall)
		turn.Overcall = l.Overcall
	}
	turn.Units = min(turn.Units, l.freeUnits(availability))
	turn.Unused = turn.Units
	if len(l.Turns) == maxTurns {
		latest := l.Turns[maxTurns-1]
		l.Turns = l.Turns[:maxTurns-1]
		turn.Units += latest.Units
		turn.Unused += latest.Unused
	}
	l.Turns = append(l.Turns, turn)
}

func ceilDiv(a, b int64) int64 { return (a + b - 1) / b }
