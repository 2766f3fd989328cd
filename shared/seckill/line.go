package seckill

import (
	"slices"
	"time"
)

// Each advance of a line reads all its sales.
const maxLineSales = 100

// Line is the one waiting line of a group's queue sales. Its entrants are stored apart from it.
type Line struct {
	Version int64 `json:"version"`
	// Seed is a secret until Drawn. Only Show may let it out.
	Seed           string    `json:"seed"`
	Sales          []SaleID  `json:"sales"`
	EntriesCloseAt time.Time `json:"entriesCloseAt"`
	TurnSeconds    int64     `json:"turnSeconds"`
	// Drawn is committed and not read off a clock, so no old copy of the line can reveal the seed
	// of entries that have been extended.
	Drawn bool `json:"drawn"`

	// Number counts the turns. Tickets up to Called have had one, and those up to Missed have lost it.
	Number int64  `json:"number"`
	Missed Ticket `json:"missed"`
	Called Ticket `json:"called"`
	// Turns are those that still run, oldest first.
	Turns []Turn `json:"turns"`
	// Open lets anyone with a ticket buy, because there are units that nobody waits for.
	Open bool `json:"open"`
	// Spare means that some units are on offer to nobody, so whoever joins can be called at once.
	Spare bool `json:"spare"`
	// Running is false while nobody can buy. Turns do not end then.
	Running bool `json:"running"`
	// Ended means that all its sales have.
	Ended bool `json:"ended"`
	// Bought is the units ever placed in its sales, as last counted.
	Bought int64 `json:"bought"`
	// Overcall is how many times more tickets the next turn calls than its units need.
	Overcall int64 `json:"overcall"`
}

// NewLine returns a line that has no sale yet.
func NewLine(seed string) Line { return Line{Seed: seed, TurnSeconds: defaultTurnSeconds, Overcall: 1} }

func (l Line) closed(now time.Time) bool {
	return l.Drawn || (l.Version > 0 && !now.Before(l.EntriesCloseAt))
}

// Bind returns a queue sale with the settings that it shares with the rest of its line.
func (l Line) Bind(sale Sale) Sale {
	if sale.HasLine() && l.Version > 0 {
		sale.EntriesCloseAt, sale.TurnSeconds = l.EntriesCloseAt, l.TurnSeconds
	}
	return sale
}

// With returns the line once a sale of its group has been created or edited. The line takes
// the shared settings that the sale has changed, or that a new one has not left at their defaults.
func (l Line) With(sale Sale, now time.Time) (Line, error) {
	member, alone := slices.Contains(l.Sales, sale.ID), len(l.Sales) == 0
	l.Sales = slices.DeleteFunc(slices.Clone(l.Sales), func(id SaleID) bool { return id == sale.ID })
	if !sale.HasLine() || sale.Finished(now) {
		return l, nil
	}
	if l.Sales = append(l.Sales, sale.ID); len(l.Sales) > maxLineSales {
		return l, Errorf(CodeInvalid, "a group may have at most %d queue sales", maxLineSales)
	}
	if member || alone || sale.TurnSeconds != defaultTurnSeconds {
		l.TurnSeconds = sale.TurnSeconds
	}
	closeAt, closedAt := sale.EntriesCloseAt, l.EntriesCloseAt.Format(time.RFC3339Nano)
	switch {
	case l.Version > 0 && closeAt.Equal(l.EntriesCloseAt):
	case l.closed(now) && member:
		return l, Errorf(CodeWrongState, "entriesCloseAt cannot change: entries closed at %s, and the draw has been made", closedAt)
	case l.closed(now) && (l.Ended || closeAt.After(now)):
		return l, Errorf(CodeWrongState, "this group's draw has been made; for a new draw use another group, "+
			"or to join the old line send the entriesCloseAt %s", closedAt)
	case !l.closed(now) && (member || alone || !closeAt.Equal(sale.StartsAt)):
		l.EntriesCloseAt = closeAt
		return l, sale.checkEntries(now)
	}
	return l, nil
}

// ErrLineOfOtherKind keeps a rehearsal's entrants and draw out of a real sale, and the reverse.
var ErrLineOfOtherKind = Errorf(CodeWrongState, "a test sale and a real one cannot share this group's line; use another group")

func (s Sale) checkEntries(now time.Time) error {
	switch {
	case !s.EntriesCloseAt.Before(s.EndsAt):
		return Errorf(CodeInvalid, "entriesCloseAt must be before endsAt, or nobody would be called")
	case s.EntriesCloseAt.After(now) && s.PassesFrom.After(s.EntriesCloseAt):
		return Errorf(CodeInvalid, "passesFrom (%s) must not be after entriesCloseAt, or nobody could enter the draw", s.PassesFrom.Format(time.RFC3339))
	}
	return nil
}
