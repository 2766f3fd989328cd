package scenario

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/stretchr/testify/require"

	"seckill/functions/admit"
	"seckill/functions/shop"
	"seckill/localstack/stacktest"
	"seckill/shared/seckill"
)

// Both are far longer than a test, so only a move of the clock ends them.
const (
	entryTime = 10 * time.Minute
	turnTime  = 10 * time.Minute
)

// entrant is a buyer whose requests carry a pass.
type entrant struct {
	stacktest.Client
	name   string
	ticket seckill.Ticket
}

// queueSale creates a sale whose entries are open until closeEntries.
func (w *world) queueSale(overrides fields) string {
	w.t.Helper()
	body := fields{"admission": "queue", "entriesCloseAt": stacktest.FromNow(entryTime), "turnSeconds": turnTime.Seconds(), "endsAt": stacktest.FromNow(12 * time.Hour)}
	maps.Copy(body, overrides)
	return w.CreateSale(body)
}

// join may be called from any goroutine.
func (w *world) join(name, sale string) entrant {
	var pass admit.Pass
	response := w.Buyer(name).Post("/api/sales/"+sale+"/passes", fields{})
	if response.Decode(&pass); response.Status != http.StatusCreated {
		w.t.Errorf("%s could not join: %s", name, response.Body)
	}
	return entrant{Client: w.Buyer(name).With("Sale-Pass", pass.Pass), name: name, ticket: pass.Ticket}
}

// gather has a crowd join at once, and returns it in the order of its tickets.
func (w *world) gather(sale string, count int) []entrant {
	crowd := together(count, func(i int) entrant { return w.join(buyerName(i), sale) })
	slices.SortFunc(crowd, func(a, b entrant) int { return cmp.Compare(a.ticket, b.ticket) })
	return crowd
}

func (w *world) publicSale(sale string) shop.PublicSale {
	w.t.Helper()
	return stacktest.Read[shop.PublicSale](w.Anonymous().Get("/api/sales/" + sale))
}

// closeEntries returns the first turn.
func (w *world) closeEntries(sale string) seckill.Serving {
	w.t.Helper()
	w.Clock.Advance(entryTime)
	return w.awaitTurn(sale, 1)
}

// awaitTurn does only what a waiting crowd does: it reads the sale.
func (w *world) awaitTurn(sale string, number int64) (turn seckill.Serving) {
	w.t.Helper()
	stacktest.Eventually(w.t, "the next turn has started", func() bool {
		turn = *w.publicSale(sale).Turn
		return turn.Number >= number
	})
	require.Equal(w.t, number, turn.Number)
	return turn
}

// checkedTurn returns the turn once the line has done all that it would.
func (w *world) checkedTurn(sale string) (turn seckill.Serving) {
	w.t.Helper()
	w.Admin().Post(stacktest.AdminSale(sale)+"/warm", nil).Expect(http.StatusOK)
	return *stacktest.Read[shop.PublicSale](w.Admin().Get(stacktest.AdminSale(sale))).Turn
}

func (e entrant) position(sale string) seckill.Position {
	return stacktest.Read[seckill.Position](e.Get("/api/sales/" + sale + "/place"))
}

func (w *world) awaitPosition(e entrant, sale string, state seckill.PositionState, ahead int64) {
	w.t.Helper()
	stacktest.Eventually(w.t, e.name+" is "+string(state), func() bool {
		position := e.position(sale)
		return position.State == state && position.Ahead == ahead
	})
}
