package scenario

import (
	"encoding/json"
	"fmt"
	"image"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/functions/admin"
	"seckill/localstack/stacktest"
	"seckill/shared/antibot/challenge"
)

func TestEachKindOfChallengeEarnsAPass(t *testing.T) {
	w := start(t)
	for _, kind := range []string{"work", "image", "math", "slider"} {
		sale := w.CreateSale(fields{"challenge": kind})
		posed := w.pose("ann", sale, nil)
		require.Equal(t, kind, posed.Kind)
		assert.WithinDuration(t, time.Now().Add(challenge.Lifetime), posed.ExpiresAt, stacktest.Patience)
		pass := w.answer("ann", sale, posed.ID, " "+w.solve("ann", sale, posed)+"\n").Expect(http.StatusCreated).Text("pass")
		w.Win(w.Buyer("ann").With("Sale-Pass", pass), sale, nil)
		stacktest.AssertProblem(t, w.answer("ann", sale, w.pose("ann", sale, nil).ID, "0"), http.StatusForbidden, "wrong_answer", "is wrong")
		if kind == "work" {
			continue
		}
		assert.Equal(t, image.Pt(posed.Width, posed.Height), decodePicture(t, posed.Image).Bounds().Size())
		instead := w.pose("bob", sale, fields{"kind": posed.Alternative})
		require.Equal(t, "work", instead.Kind)
		w.answer("bob", sale, instead.ID, w.solve("bob", sale, instead)).Expect(http.StatusCreated)
	}
}

func TestAnAnswerMayBeANumber(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"challenge": "Work ", "admission": "RACE"})
	posed := w.pose("ann", sale, nil)
	w.Buyer("ann").Post("/api/sales/"+sale+"/passes", fields{"challengeId": posed.ID, "answer": json.Number(w.solve("ann", sale, posed))}).Expect(http.StatusCreated)
}

func TestOnlyTheSalesKindOrWorkIsOffered(t *testing.T) {
	w := start(t)
	sale, ann := w.CreateSale(fields{"challenge": "image"}), w.Buyer("ann")
	assert.Equal(t, "work", w.pose("ann", sale, fields{"kind": " Work"}).Kind)
	stacktest.AssertProblem(t, ann.Post("/api/sales/"+sale+"/challenges", fields{"kind": "slider"}), http.StatusUnprocessableEntity, "invalid", "image")
	stacktest.AssertProblem(t, ann.Post("/api/sales/"+w.CreateSale(nil)+"/challenges", nil), http.StatusConflict, "wrong_state", "no challenge")
}

func TestAChallengeAllowsOneAttempt(t *testing.T) {
	w := start(t, stacktest.Racing())
	sale := w.CreateSale(fields{"challenge": "math"})
	posed := w.pose("ann", sale, nil)
	stacktest.AssertProblem(t, w.answer("ann", sale, posed.ID, "0"), http.StatusForbidden, "wrong_answer", "is wrong")
	stacktest.AssertProblem(t, w.answer("ann", sale, posed.ID, w.solve("ann", sale, posed)), http.StatusForbidden, "wrong_answer", "one attempt")

	posed = w.pose("ann", sale, nil)
	right, statuses := w.solve("ann", sale, posed), map[int]int{}
	for _, response := range together(20, func(int) stacktest.Response { return w.answer("ann", sale, posed.ID, right) }) {
		statuses[response.Status]++
	}
	assert.Equal(t, map[int]int{http.StatusCreated: 1, http.StatusForbidden: 19}, statuses)

	unanswered := w.pose("ann", sale, nil)
	w.FlushGate()
	stacktest.AssertProblem(t, w.answer("ann", sale, posed.ID, right), http.StatusForbidden, "wrong_answer", "one attempt")
	w.answer("ann", sale, unanswered.ID, w.solve("ann", sale, unanswered)).Expect(http.StatusCreated)
}

func TestAChallengeIsBoundToBuyerAndSaleAndExpires(t *testing.T) {
	w := start(t)
	sale, sibling := w.CreateSale(fields{"challenge": "image", "group": "shoe"}), w.CreateSale(fields{"challenge": "image", "group": "shoe"})
	posed, late := w.pose("ann", sale, nil), w.pose("ann", sale, nil)
	right := w.solve("ann", sale, posed)
	for _, refused := range []stacktest.Response{
		w.answer("bob", sale, posed.ID, right), w.answer("ann", sibling, posed.ID, right),
		w.answer("ann", sale, posed.ID[1:], right), w.answer("ann", sale, "秒杀", right),
	} {
		stacktest.AssertProblem(t, refused, http.StatusForbidden, "wrong_answer", "this buyer got for this sale")
	}
	stacktest.AssertProblem(t, w.answer("ann", sale, posed.ID, " "), http.StatusForbidden, "wrong_answer", "an answer")
	// None of those has spent the attempt.
	w.answer("ann", sale, posed.ID, right).Expect(http.StatusCreated)

	w.Clock.Advance(challenge.Lifetime)
	stacktest.AssertProblem(t, w.answer("ann", sale, late.ID, w.solve("ann", sale, late)), http.StatusForbidden, "wrong_answer", "expired")
}

func TestACallThatIsSentTwiceCountsOnce(t *testing.T) {
	w := start(t, admitSendsTwice())
	sale := w.CreateSale(fields{"challenge": "math", "rateLimits": fields{"perBuyer": 0, "perAddress": 0, "perBuyerMinute": 1}})
	posed := w.pose("ann", sale, nil)
	w.answer("ann", sale, posed.ID, w.solve("ann", sale, posed)).Expect(http.StatusCreated)

	w.gatherPeople(sale)
	for range 7 {
		w.answer("guesser", sale, "made up", "1").Expect(http.StatusForbidden)
	}
	found := stacktest.Read[admin.Suspects](w.Admin().Get(stacktest.AdminSale(sale) + "/suspects")).Items
	require.Len(t, found, 1)
	assert.Contains(t, found[0].Reasons[0].Detail, "Failed 7 challenges")
}

func TestIssuingFollowsTheSalesRateLimits(t *testing.T) {
	w := start(t)
	for limit, row := range map[string]struct {
		cause string
		ask   func(i int) (address, buyer string)
	}{
		"perBuyer":       {"this buyer in a second", func(i int) (string, string) { return fmt.Sprint("203.0.113.", i%256), "ann" }},
		"perBuyerMinute": {"this buyer in a minute", func(i int) (string, string) { return fmt.Sprint("203.0.113.", i%256), "ann" }},
		"perAddress":     {"this address", func(i int) (string, string) { return fmt.Sprintf("[2001:db8::%x]", i), buyerName(i) }},
	} {
		limits := fields{"perBuyer": 0, "perAddress": 0, "perSale": 0}
		limits[limit] = 2
		sale, asked := w.CreateSale(fields{"challenge": "work", "rateLimits": limits}), 0
		var last stacktest.Response
		stacktest.Eventually(t, limit+" refuses", func() bool {
			asked++
			address, buyer := row.ask(asked)
			last = w.postFrom(address, buyer, sale, "challenges", fields{})
			return last.Status != http.StatusCreated
		})
		assert.Greater(t, asked, 2, limit)
		stacktest.AssertProblem(t, last, http.StatusTooManyRequests, "rate_limited", row.cause)
		assert.Equal(t, http.StatusCreated, w.postFrom("[2001:db8:0:1::1]", "stranger", sale, "challenges", fields{}).Status, limit)
	}
}
