package simulation

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"seckill/localstack/faults"
	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

type lineVersion struct {
	seckill.Line
	at time.Time
}

func (l *line) current() seckill.Line { return l.versions[len(l.versions)-1].Line }

func (l *line) enter(changes []faults.Change) {
	for _, change := range changes {
		switch kind, _, _ := strings.Cut(change.Key.Partition, "#"); kind {
		case "entrant":
			entrant := must(dynamo.Decode[seckill.Entrant](change.Item))
			l.expect(l.stored[entrant.Buyer] == "", "line", "%s got a second place", entrant.Buyer)
			l.stored[entrant.Buyer] = entrant.Ticket
		case "line":
			next := must(dynamo.Decode[seckill.Line](change.Item))
			l.Tracef("ledger", "line v%d turn %d (%s, %s] open %t running %t", next.Version, next.Number, next.Missed, next.Called, next.Open, next.Running)
			if len(l.versions) > 0 {
				l.judgeStep(l.current(), next)
			}
			l.versions = append(l.versions, lineVersion{next, time.Now()})
		}
	}
}

func (l *line) judgeStep(before, next seckill.Line) {
	l.expect(next.Version == before.Version+1, "line", "version %d overwrote version %d", next.Version, before.Version)
	l.expect(next.Seed == before.Seed && (!before.Drawn || (next.Drawn && next.EntriesCloseAt.Equal(before.EntriesCloseAt))), "line", "the draw has changed")
	l.expect(next.Called >= before.Called && next.Missed >= before.Missed, "line", "version %d went backwards", next.Version)
	if next.Number > before.Number {
		l.Injected["turn"]++
		selling := slices.ContainsFunc(next.Sales, func(id seckill.SaleID) bool { return !l.books.sale(id).Paused })
		l.expect(next.Drawn && selling, "line", "turn %d started while nobody could buy", next.Number)
	}
	for _, turn := range before.Turns {
		l.expect(turn.UpTo > next.Missed || turn.Number <= l.shown, "line", "turn %d ended, and the gate never had it", turn.Number)
	}
}

func (l *line) watchGate() {
	if len(l.queueSales) > 0 {
		l.shown = max(l.shown, decode[seckill.Line](cmp.Or(l.gateField(l.queueSales[0].id, "line"), "{}")).Number)
	}
}

func (l *line) judgeDraw(told answer) {
	if told.status == http.StatusOK {
		draw, line := decode[seckill.Draw](told.body), l.current()
		l.expect(draw.SeedHash == seckill.HashOfSeed(line.Seed), "line", "the sale shows the hash %s", draw.SeedHash)
		l.expect(line.Drawn || !strings.Contains(told.body, line.Seed), "line", "the seed is out before entries have closed")
	}
}

// judgeWin allows a healthy gate to lag, and any other to have gone back to any version.
func (l *line) judgeWin(buyer string, askedAt time.Time) {
	ticket, allowed := l.stored[buyer], false
	for _, version := range slices.Backward(l.versions) {
		allowed = allowed || (ticket != "" && (version.Open || (version.Missed < ticket && ticket <= version.Called)))
		if l.healthy && version.at.Before(askedAt.Add(-gateLag)) {
			break
		}
	}
	l.expect(allowed, "line", "%s won with the ticket %q, which was not called", buyer, ticket)
	l.Injected["win in turn"]++
}

// judgePlaces expects every place that was given to have outlasted the faults.
func (l *line) judgePlaces(a *faults.Actor) {
	buyers := slices.Sorted(maps.Keys(l.tickets))
	a.Fork(len(buyers), func(a *faults.Actor, index int) {
		buyer, ticket := buyers[index], l.tickets[buyers[index]]
		told := l.buyer(a, buyer).send(http.MethodGet, "/api/sales/"+string(l.queueSales[0].id)+"/place", "", nil)
		l.expect(told.status == http.StatusOK && decode[seckill.Position](told.body).Ticket == ticket, "line", "%s had the ticket %s, and is told %s", buyer, ticket, told.body)
		l.expect(ticket >= seckill.LateTickets || ticket == seckill.DrawnTicket(l.current().Seed, buyer), "line", "the seed does not give %s the ticket %s", buyer, ticket)
	})
}
