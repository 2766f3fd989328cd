package seckill

import (
	"strconv"
	"time"
)

// EventTurnStarted says that a line has called some buyers.
const EventTurnStarted EventType = "turn.started"

// An event names at most this many buyers, so that it fits in one DynamoDB item even with the longest ids.
const maxBuyersInEvent = 200

// Serving says which tickets may buy.
type Serving struct {
	Number int64     `json:"number" doc:"Of the latest turn; 0 before the first."`
	After  Ticket    `json:"after" doc:"Tickets up to this one have missed their turn. Compare tickets as strings."`
	UpTo   Ticket    `json:"upTo" doc:"Tickets above after and up to this one are called."`
	EndsAt time.Time `json:"endsAt,omitzero" doc:"When the latest turn ends. Absent while none runs."`
	Open   bool      `json:"open" doc:"Nobody waits, so every ticket is called."`
}

// Draw is what anyone may know of a queue sale's line.
type Draw struct {
	SeedHash string   `json:"seedHash,omitempty" doc:"In a queue sale: the SHA-256 of the seed's text."`
	Seed     string   `json:"seed,omitempty" doc:"In a queue sale, once entries have closed."`
	Turn     *Serving `json:"turn,omitempty" doc:"In a queue sale."`
}

// Show returns what anyone may know of the sale's line. For a race that is nothing.
func (l Line) Show(sale Sale, now time.Time) Draw {
	if !sale.HasLine() || l.Version == 0 {
		return Draw{}
	}
	draw := Draw{SeedHash: HashOfSeed(l.Seed), Turn: new(l.serving(sale, now))}
	if l.Drawn {
		draw.Seed = l.Seed
	}
	return draw
}

// serving treats a turn as over once its time is up, as take.lua does, even if the line has not
// advanced since.
func (l Line) serving(sale Sale, now time.Time) Serving {
	if !now.Before(sale.EndsAt) {
		return Serving{Number: l.Number, After: l.Called, UpTo: l.Called}
	}
	serving := Serving{Number: l.Number, After: l.Missed, UpTo: l.Called, Open: l.Open}
	for _, turn := range l.Turns {
		if l.isOver(turn, now) {
			serving.After = turn.UpTo
		} else if l.Running {
			serving.EndsAt = turn.EndsAt
		}
	}
	return serving
}

// Overdue reports whether the line should have advanced by now: entries have closed, selling has
// begun, or a turn is over.
func (l Line) Overdue(sale Sale, now time.Time) bool {
	if !l.Drawn {
		return l.entriesClosed(now)
	}
	return sale.Selling(now) && (!l.Running || (len(l.Turns) > 0 && l.isOver(l.Turns[0], now)))
}

// Selling reports whether the sale is in its window and not paused.
func (s Sale) Selling(now time.Time) bool {
	return !s.Deleted && !s.Paused && !now.Before(s.StartsAt) && now.Before(s.EndsAt)
}

// PositionState is what has become of a ticket.
type PositionState string

// The states of a position.
const (
	PositionWaiting PositionState = "waiting"
	PositionCalled  PositionState = "called"
	PositionMissed  PositionState = "missed"
)

// Position is where a buyer stands in a line.
type Position struct {
	State     PositionState `json:"state" enum:"waiting,called,missed" doc:"Once a turn or the sale is over it is missed, also for a buyer who bought."`
	Ahead     int64         `json:"ahead" doc:"Entrants who still wait, and will be called first."`
	Estimated bool          `json:"estimated,omitempty" doc:"Far back in a long line, ahead is an estimate."`
	Ticket    Ticket        `json:"ticket"`
	EndsAt    time.Time     `json:"endsAt,omitzero" doc:"When this ticket's turn ends."`
}

// PositionOf returns a ticket's position. The caller fills in Ahead and Estimated, which need the entrants.
func (l Line) PositionOf(ticket Ticket, sale Sale, now time.Time) Position {
	position := Position{State: PositionWaiting, Ticket: ticket}
	serving := l.serving(sale, now)
	switch {
	case serving.Open:
		position.State = PositionCalled
	case ticket <= serving.After || !now.Before(sale.EndsAt):
		position.State = PositionMissed
	case ticket <= serving.UpTo:
		position.State = PositionCalled
		for _, turn := range l.Turns {
			if ticket <= turn.UpTo && l.Running {
				position.EndsAt = turn.EndsAt
				break
			}
		}
	}
	return position
}

// TurnEvent announces the line's latest turn and the entrants that it called. after is the last
// ticket that was called before it.
func (l Line) TurnEvent(sale Sale, supply Supply, after Ticket, called []Entrant, now time.Time) Event {
	sale = l.Bind(sale)
	buyers := make([]string, min(len(called), maxBuyersInEvent))
	for i := range buyers {
		buyers[i] = called[i].Buyer
	}
	turn := Serving{Number: l.Number, After: after, UpTo: l.Called, EndsAt: l.Turns[len(l.Turns)-1].EndsAt, Open: l.Open}
	return NewEvent(EventTurnStarted, sale.ID.GroupTag()+"@"+strconv.FormatInt(l.Number, 10), struct {
		Offer
		Standing
		Controls
		Turn   Serving  `json:"turn"`
		Called int      `json:"called"`
		Buyers []string `json:"buyers"`
	}{sale.Offer, sale.Standing(supply, now), sale.Controls, turn, len(called), buyers}, now)
}
