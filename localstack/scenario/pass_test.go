package scenario

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/seckill"
)

func (w *world) earnPass(buyer, sale string) string {
	w.t.Helper()
	posed := w.pose(buyer, sale, nil)
	return w.answer(buyer, sale, posed.ID, w.solve(buyer, sale, posed)).Expect(http.StatusCreated).Text("pass")
}

func TestAPassServesOnlyItsBuyerAndGroupUnalteredAndInTime(t *testing.T) {
	w := start(t)
	inGroup := func(group string, end time.Duration) string {
		return w.CreateSale(fields{"challenge": "math", "group": group, "limitPerBuyer": 5, "endsAt": stacktest.FromNow(end)})
	}
	sale, sibling, other := inGroup("shoes", time.Hour), inGroup("shoes", 3*time.Hour), inGroup("hats", time.Hour)
	pass, ann := w.earnPass("ann", sale), w.Buyer("ann")
	refused := func(response stacktest.Response, cause string) {
		t.Helper()
		stacktest.AssertProblem(t, response, http.StatusForbidden, "pass_required", cause)
	}

	refused(ann.Buy(sale, nil), "Sale-Pass")
	refused(w.Buyer("bob").With("Sale-Pass", pass).Buy(sale, nil), "another buyer")
	refused(ann.With("Sale-Pass", pass).Buy(other, nil), "another group")
	for _, altered := range []string{"9" + pass, pass[:len(pass)-1], pass + "A", strings.Replace(pass, "..", ".0.", 1), "...", "x"} {
		refused(ann.With("Sale-Pass", altered).Buy(sale, nil), "altered")
	}
	id := w.Win(ann.With("Sale-Pass", pass).WithKey("k"), sale, nil)
	w.Win(ann.With("Sale-Pass", pass), sibling, nil)

	w.Clock.Advance(time.Hour)
	refused(ann.With("Sale-Pass", pass).Buy(sibling, nil), "expired")
	assert.Equal(t, id, w.Win(ann.WithKey("k"), sale, nil), "a winner's retry needs no pass")
}

func TestAnEasyPassDoesNotOpenAHarderSibling(t *testing.T) {
	w := start(t)
	plain, challenged := w.CreateSale(fields{"group": "shoes"}), w.CreateSale(fields{"group": "shoes", "challenge": "math"})
	queued := w.queueSale(fields{"group": "shoes"})
	ann := w.join("ann", plain)
	assert.Empty(t, ann.ticket)
	stacktest.AssertProblem(t, ann.Buy(challenged, nil), http.StatusForbidden, "pass_required", "challenge")
	stacktest.AssertProblem(t, ann.Buy(queued, nil), http.StatusForbidden, "pass_required", "line")
	stacktest.AssertProblem(t, w.join("ann", queued).Buy(challenged, nil), http.StatusForbidden, "pass_required", "challenge")
	stacktest.AssertProblem(t, ann.Post("/api/sales/"+challenged+"/passes", fields{}), http.StatusForbidden, "wrong_answer")
	w.Win(ann.With("Sale-Pass", "junk"), plain, nil)
}

func TestPassesAreGivenFromPassesFromUntilTheEnd(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"challenge": "math", "admission": "queue", "startsAt": stacktest.FromNow(time.Hour), "endsAt": stacktest.FromNow(2 * time.Hour)})
	ann, path := w.Buyer("ann"), "/api/sales/"+sale
	for _, route := range []string{"/challenges", "/passes"} {
		stacktest.AssertProblem(t, ann.Post(path+route, nil), http.StatusConflict, "not_started", "from")
		stacktest.AssertProblem(t, w.Anonymous().Post(path+route, nil), http.StatusUnauthorized, "unauthorized")
		stacktest.AssertProblem(t, ann.Post("/api/sales/"+string(seckill.NewSaleID("", "none"))+route, nil), http.StatusNotFound, "not_found")
	}
	stacktest.AssertProblem(t, ann.Get(path+"/place"), http.StatusNotFound, "not_found", "pass")

	w.Clock.Advance(30 * time.Minute)
	stacktest.AssertProblem(t, ann.With("Sale-Pass", w.earnPass("ann", sale)).Buy(sale, nil), http.StatusConflict, "not_started")
	assert.Equal(t, seckill.PositionWaiting, stacktest.Read[seckill.Position](ann.Get(path+"/place")).State)

	w.Clock.Advance(90 * time.Minute)
	stacktest.AssertProblem(t, ann.Post(path+"/passes", nil), http.StatusConflict, "ended")
}

func TestAskingAgainNeverImprovesAPlace(t *testing.T) {
	w := start(t, stacktest.Racing())
	sale, sibling := w.queueSale(fields{"group": "shoes"}), w.queueSale(fields{"group": "shoes"})
	early := w.join("early", sale)
	w.closeEntries(sale)
	late := together(8, func(i int) entrant { return w.join("late", []string{sale, sibling}[i%2]) })
	for _, again := range late {
		assert.Equal(t, late[0].ticket, again.ticket)
	}
	later := w.join("later", sale)
	assert.Equal(t, early.ticket, w.join("early", sibling).ticket)
	assert.Equal(t, late[0].ticket, w.join("late", sale).ticket)

	var tickets []seckill.Ticket
	for _, stored := range stacktest.ListAll[seckill.Entrant](w.Admin(), stacktest.AdminSale(sale)+"/line?limit=2") {
		tickets = append(tickets, stored.Ticket)
	}
	assert.Equal(t, []seckill.Ticket{early.ticket, late[0].ticket, later.ticket}, tickets)
}

func TestAForgedAddressNeitherJoinsNorBuysPastABlock(t *testing.T) {
	w := start(t)
	sale := w.queueSale(fields{"stock": 1})
	ann := w.join("ann", sale)
	w.closeEntries(sale)
	forger := ann.With("X-Forwarded-For", "192.0.2.99")
	id := w.PlaceOrder(forger.WithKey("k"), sale, nil)
	plain := w.CreateSale(fields{"stock": 0})
	require.Equal(t, "sold_out", forger.Buy(plain, nil).Code())

	w.block(fields{"cidr": "127.0.0.0/8"})
	stacktest.Eventually(t, "buy refuses, though sold out", func() bool { return forger.Buy(plain, nil).Code() == "blocked" })
	stacktest.Eventually(t, "admit refuses", func() bool { return forger.Post("/api/sales/"+sale+"/passes", nil).Code() == "blocked" })
	stacktest.Eventually(t, "the pass is of no use", func() bool { return forger.Buy(sale, nil).Code() == "blocked" })
	assert.Equal(t, id, w.Win(forger.WithKey("k"), sale, nil), "a winner's retry still gets the order")
}
