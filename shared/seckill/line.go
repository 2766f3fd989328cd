package seckill

import (
	"slices"
	"time"
)

// maxLineSales is limited because each advance of a line reads all its sales.
const maxLineSales = 100

// Line is the waiting line that all queue sales of a group share. Buyers who join before entries
// close are ordered by a draw, and later ones follow in order of arrival. The line then calls them
// in turns, as units become free. Its entrants are stored separately.
type Line struct {
	// Version is 0 for a line that does not exist.
	Version int64 `json:"version"`
	// Seed decides the draw, and is a secret until Drawn. Only Show may reveal it.
	Seed           string    `json:"seed"`
	Sales          []SaleID  `json:"sales"`
	EntriesCloseAt time.Time `json:"entriesCloseAt"`
	TurnSeconds    int64     `json:"turnSeconds"`
	// Drawn means that entries have closed. It is stored, and not worked out from the clock: after an
	// admin extends the entries, a cached line with the old closing time must not reveal the seed.
	Drawn bool `json:"drawn"`

	// Number is that of the latest turn.
	Number int64 `json:"number"`
	// Missed is the last ticket whose turn is over, and Called the last that has been given a turn.
	Missed Ticket `json:"missed"`
	Called Ticket `json:"called"`
	// Turns are those that have not ended, oldest first.
	Turns []Turn `json:"turns"`
	// Open lets anyone with a ticket buy, because units are left and nobody is waiting.
	Open bool `json:"open"`
	// Spare means that some units are offered in no turn, so whoever joins can be called at once.
	Spare bool `json:"spare"`
	// Running is false while nobody can buy, as during a pause. Turns do not end then.
	Running bool `json:"running"`
	// Ended means that all its sales have ended.
	Ended bool `json:"ended"`
	// Bought is the units ever placed in its sales, as of the last advance.
	Bought int64 `json:"bought"`
	// Overcall multiplies the number of buyers that the next turn calls. It doubles while most of
	// those called do not buy, and goes back to 1 when a turn sells all its units.
	Overcall int64 `json:"overcall"`
}

// NewLine returns a line that has no sale yet.
func NewLine(seed string) Line { return Line{Seed: seed, TurnSeconds: defaultTurnSeconds, Overcall: 1} }

func (l Line) entriesClosed(now time.Time) bool {
	return l.Drawn || (l.Version > 0 && !now.Before(l.EntriesCloseAt))
}

// Bind returns a queue sale with the line's entriesCloseAt and turnSeconds in place of its own,
// which are out of date if another sale of the group has changed them.
func (l Line) Bind(sale Sale) Sale {
	if sale.HasLine() && l.Version > 0 {
		sale.EntriesCloseAt = l.EntriesCloseAt
		sale.TurnSeconds = l.TurnSeconds
	}
	return sale
}

// WithSale returns the line after a sale of its group has been created or edited.
//
// The line takes entriesCloseAt and turnSeconds from a sale that is already in it, or that is its
// first. A sale that joins others changes them only where it has a value other than the default.
func (l Line) WithSale(sale Sale, now time.Time) (Line, error) {
	wasMember := slices.Contains(l.Sales, sale.ID)
	joinsOthers := !wasMember && len(l.Sales) > 0
	l.Sales = slices.DeleteFunc(slices.Clone(l.Sales), func(id SaleID) bool { return id == sale.ID })
	if !sale.HasLine() || sale.Finished(now) {
		return l, nil
	}
	l.Sales = append(l.Sales, sale.ID)
	if len(l.Sales) > maxLineSales {
		return l, Errorf(CodeInvalid, "a group may have at most %d queue sales", maxLineSales)
	}
	if !joinsOthers || sale.TurnSeconds != defaultTurnSeconds {
		l.TurnSeconds = sale.TurnSeconds
	}
	if l.Version > 0 && sale.EntriesCloseAt.Equal(l.EntriesCloseAt) {
		return l, nil
	}
	if l.entriesClosed(now) {
		return l, l.checkAfterDraw(sale, wasMember, now)
	}
	if joinsOthers && sale.EntriesCloseAt.Equal(sale.StartsAt) {
		return l, nil
	}
	l.EntriesCloseAt = sale.EntriesCloseAt
	return l, sale.checkEntries(now)
}

// checkAfterDraw judges a sale whose entriesCloseAt differs from that of a draw already made.
// It allows only a new sale that expects no draw of its own, in a line that has not ended.
func (l Line) checkAfterDraw(sale Sale, wasMember bool, now time.Time) error {
	closedAt := l.EntriesCloseAt.Format(time.RFC3339Nano)
	switch {
	case wasMember:
		return Errorf(CodeWrongState, "entriesCloseAt cannot change: entries closed at %s, and the draw has been made", closedAt)
	case l.Ended || sale.EntriesCloseAt.After(now):
		return Errorf(CodeWrongState, "this group's draw has been made; for a new draw use another group, "+
			"or to join the old line send the entriesCloseAt %s", closedAt)
	}
	return nil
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
