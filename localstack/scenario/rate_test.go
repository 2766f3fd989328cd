package scenario

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/platform/token"
)

// buyFrom makes the request in memory, since a real one can only come from loopback.
func (w *world) buyFrom(address, buyer, sale string) stacktest.Response {
	request := httptest.NewRequestWithContext(w.t.Context(), http.MethodPost, "/api/sales/"+sale+"/orders", nil)
	request.RemoteAddr = address + ":443"
	request.Header.Set("Authorization", "Bearer "+w.Token(token.Buyer, token.Caller{Subject: buyer}, time.Now().Add(time.Hour)))
	request.Header.Set("X-Forwarded-For", buyer)
	recorder := httptest.NewRecorder()
	w.ServeHTTP(recorder, request)
	return stacktest.Response{Status: recorder.Code, Header: recorder.Header(), Body: recorder.Body.Bytes()}
}

func TestEachRateLimitRefusesItsOwnCrowdAndNoOther(t *testing.T) {
	w := start(t)
	const rate = 2
	for _, row := range []struct {
		limit, cause string
		// The crowd's addresses and names, in which %[1]d is the number of the attempt.
		address, buyer string
		// The address of another buyer, who is not limited.
		outsider string
	}{
		{"perBuyer", "this buyer", "192.0.2.%d", "", "192.0.2.1"},
		{"perAddress", "this address", "", "b%d", "192.0.2.201"},
		{"perAddress", "this address", "[2001:db8:0:1:%d::1]", "b%d", "[2001:db8:0:2::1]"},
		{"perSale", "all buyers", "192.0.2.%d", "b%d", ""},
	} {
		limits := fields{"perBuyer": 0, "perAddress": 0, "perSale": 0}
		limits[row.limit] = rate
		sale := w.CreateSale(fields{"stock": 99, "limitPerBuyer": 99, "rateLimits": limits})
		attempt := func(i int) stacktest.Response {
			address, buyer := "192.0.2.200", "ann"
			if row.address != "" {
				address = fmt.Sprintf(row.address, i)
			}
			if row.buyer != "" {
				buyer = fmt.Sprintf(row.buyer, i)
			}
			return w.buyFrom(address, buyer, sale)
		}
		began, accepted := time.Now(), 0
		response := attempt(0)
		for ; response.Status == http.StatusAccepted; response = attempt(accepted) {
			accepted++
		}
		stacktest.AssertProblem(t, response, http.StatusTooManyRequests, "rate_limited", row.cause)
		assert.Equal(t, "1", response.Header.Get("Retry-After"))
		assert.GreaterOrEqual(t, accepted, rate, row)
		assert.LessOrEqual(t, float64(accepted), rate*(1+time.Since(began).Seconds()), row)
		if row.outsider != "" {
			assert.Equal(t, http.StatusAccepted, w.buyFrom(row.outsider, "outsider", sale).Status, row)
			accepted++
		}
		stacktest.Eventually(t, "the bucket has a token again", func() bool { return attempt(99).Status == http.StatusAccepted })
		assert.EqualValues(t, accepted+1, w.Settle(sale).Held, "a limited attempt takes no unit")
	}
}

func TestTheMinutesLimitSparesRetriesAndSaysHowLongToWait(t *testing.T) {
	w := start(t)
	sale := w.CreateSale(fields{"limitPerBuyer": 5, "rateLimits": fields{"perBuyerMinute": 1}})
	ann := w.Buyer("ann")
	began := time.Now()
	id := w.Win(ann.WithKey("k"), sale, nil)
	limited := ann.Buy(sale, nil)
	stacktest.AssertProblem(t, limited, http.StatusTooManyRequests, "rate_limited", "minute")
	wait, err := strconv.Atoi(limited.Header.Get("Retry-After"))
	require.NoError(t, err)
	assert.InDelta(t, 60, wait, time.Since(began).Seconds())
	assert.Equal(t, id, w.Win(ann.WithKey("k"), sale, nil))
}
