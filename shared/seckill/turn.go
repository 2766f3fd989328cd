package seckill

import (
	"slices"
	"time"
)

const (
	// MaxCalled bounds the entrants that one advance reads. Units left over start the next turn at once.
	MaxCalled = 2000
	// Past this many at once, a new turn lengthens the latest, so that the line stays a small item.
	maxTurns    = 32
	maxOvercall = 2048
	// How long the units of a turn that is over stay on offer while its winners may be in the queue.
	landingTime = 5 * time.Second
)

// Turn offers units to the tickets after the turn before it. Turns overlap, so that a unit that
// comes back need not wait for the end of one.
type Turn struct {
	Number int64     `json:"number"`
	UpTo   Ticket    `json:"upTo"`
	EndsAt time.Time `json:"endsAt"`
	Units  int64     `json:"units"`
	Unused int64     `json:"unused"`
	// Overcall is the line's when the turn started, or 0 if too few waited to fill the turn.
	Overcall int64 `json:"overcall"`
}

// Availability is what a line's sales have to give, summed over those that can be bought from.
type Availability struct {
	// Sales are those that the line still serves, and Ended means that all of them have.
	Sales []SaleID
	Ended bool
	// Limit is the highest limit for a buyer. It is 0 if no sale can be bought from.
	Limit int64
	// Available is by the ledger, so it includes the units that are Queued.
	Available, Queued int64
	// Bought is the units ever placed, in all the line's sales.
	Bought int64
	// Shown is the number of the latest turn that buyers could have seen.
	Shown int64
}

// Waiting is the front of a line.
type Waiting struct {
	// Entrants leaves out those who already hold their limit.
	Entrants []Entrant
	// UpTo is the last ticket that was looked at, and More means that others follow it.
	UpTo Ticket
	More bool
}

// Settle returns the line with purchases counted, and with the turns that are over ended.
func (l Line) Settle(counter Availability, now time.Time) Line {
	wasRunning := l.Running
	l.Sales, l.Ended, l.Drawn, l.Turns = counter.Sales, counter.Ended, l.closed(now), slices.Clone(l.Turns)
	l.Running = l.Drawn && counter.Limit > 0
	l.Open, l.Spare = l.Open && l.Running, false
	l.useUp(counter.Bought - l.Bought)
	l.Bought = counter.Bought
	for i, turn := range l.Turns {
		// Nobody misses a turn in which they could not buy, or which they could not see.
		if l.Running && (!wasRunning || turn.Number > counter.Shown) {
			l.Turns[i].EndsAt = l.nextEnd(now)
		}
	}
	if counter.Queued > 0 {
		now = now.Add(-landingTime)
	}
	for len(l.Turns) > 0 && (l.Ended || l.over(l.Turns[0], now)) {
		turn := l.Turns[0]
		l.Missed, l.Turns = turn.UpTo, l.Turns[1:]
		if 2*turn.Unused > turn.Units {
			// From the turn's own, so that many small turns that end together double it once.
			l.Overcall = min(max(l.Overcall, 2*turn.Overcall), maxOvercall)
		}
	}
	return l
}

// useUp counts purchases against the oldest offers.
func (l *Line) useUp(units int64) {
	for i := range l.Turns {
		turn := &l.Turns[i]
		if used := min(units, turn.Unused); used > 0 {
			units -= used
			if turn.Unused -= used; turn.Unused == 0 {
				l.Overcall = 1
			}
		}
	}
}

// nextEnd keeps turns ending in order when turnSeconds has been lowered.
func (l Line) nextEnd(now time.Time) time.Time {
	end := Instant(now).Add(time.Duration(l.TurnSeconds) * time.Second)
	if last := len(l.Turns) - 1; last >= 0 && l.Turns[last].EndsAt.After(end) {
		return l.Turns[last].EndsAt
	}
	return end
}

func (l Line) offered() (units int64) {
	for _, turn := range l.Turns {
		units += turn.Unused
	}
	return units
}

func (l Line) free(counter Availability) int64 {
	return max(0, counter.Available-max(l.offered(), counter.Queued))
}

// Wanted is how many entrants a settled line should call.
func (l Line) Wanted(counter Availability) int64 {
	if !l.Running {
		return 0
	}
	return ceilDiv(l.free(counter), counter.Limit) * l.Overcall
}

// Call returns a settled, running line once it has called the entrants, if there are any.
func (l Line) Call(counter Availability, waiting Waiting, now time.Time) Line {
	l.Turns, l.Called = slices.Clone(l.Turns), max(l.Called, waiting.UpTo)
	if called := int64(len(waiting.Entrants)); called > 0 {
		l.Number++
		turn := Turn{Number: l.Number, EndsAt: l.nextEnd(now), Units: called * counter.Limit}
		if waiting.More {
			turn.Units, turn.Overcall = ceilDiv(turn.Units, l.Overcall), l.Overcall
		}
		turn.Units = min(turn.Units, l.free(counter))
		turn.Unused = turn.Units
		if len(l.Turns) == maxTurns {
			latest := l.Turns[maxTurns-1]
			l.Turns, turn.Units, turn.Unused = l.Turns[:maxTurns-1], turn.Units+latest.Units, turn.Unused+latest.Unused
		}
		l.Turns = append(l.Turns, turn)
	}
	if len(l.Turns) == 0 {
		l.Missed = l.Called
	} else {
		l.Turns[len(l.Turns)-1].UpTo = l.Called
	}
	l.Spare = l.free(counter) > 0
	// It opens only once those who were called have had their time. It then stays open while
	// there is a unit for everyone who joins.
	l.Open = !waiting.More && counter.Available > counter.Queued && (l.Open || l.offered() == 0)
	return l
}

func ceilDiv(a, b int64) int64 { return (a + b - 1) / b }
