package main

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/cmd/seckill/rehearsal"
	"seckill/localstack/stacktest"
	"seckill/shared/platform/apiclient"
	"seckill/shared/platform/token"
)

// startRemote runs a stack and gives its secrets to the commands.
func startRemote(t *testing.T) *stacktest.Stack {
	t.Helper()
	stack := stacktest.Start(t, stacktest.Racing())
	t.Setenv(token.Buyer.SecretVariable, stack.Options.BuyerSecret)
	t.Setenv(token.Admin.SecretVariable, stack.Options.AdminSecret)
	return stack
}

// interpose returns the URL of a server that passes on the requests that meddle does not answer.
func interpose(t *testing.T, stack *stacktest.Stack, meddle func(http.ResponseWriter, *http.Request) bool) string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !meddle(w, r) {
			stack.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func rehearsing(url string, buyers, stock count) *rehearseCommand {
	return &rehearseCommand{remoteFlags: remoteFlags{URL: url}, Buyers: buyers, Stock: stock, Concurrency: 16, Patience: time.Minute}
}

func rehearseAsJSON(t *testing.T, command *rehearseCommand) rehearsal.Report {
	t.Helper()
	command.JSON = true
	var stdout strings.Builder
	require.NoError(t, command.run(t.Context(), &stdout, io.Discard), &stdout)
	var report rehearsal.Report
	require.NoError(t, json.Unmarshal([]byte(stdout.String()), &report))
	return report
}

func TestRehearse(t *testing.T) {
	stack := startRemote(t)
	report := rehearseAsJSON(t, rehearsing(stack.URL, 3000, 50))
	assert.True(t, report.OK)
	assert.Equal(t, 50, report.Orders)
	assert.Equal(t, 50, report.Audit.Held)
	assert.Equal(t, 55, report.Answers["202 accepted"], "every tenth winner repeats")
	assert.GreaterOrEqual(t, report.Answers["409 sold_out"], 2950)
	assert.Positive(t, report.LandedSeconds)

	api, err := apiclient.New(stack.URL, 1)
	require.NoError(t, err)
	late, err := mintToken(token.Buyer, token.Caller{Subject: "late"}, time.Hour)
	require.NoError(t, err)
	assert.Eventually(t, func() bool {
		_, err := api.As(late).Buy(t.Context(), report.SaleID, "key")
		return apiclient.ProblemOf(err).Kind() == "409 ended"
	}, time.Minute, 20*time.Millisecond)

	// The product exists by now, the buyers are fewer than the units, and the URL is as people type it.
	var stdout, stderr strings.Builder
	require.NoError(t, rehearsing(strings.TrimPrefix(stack.URL, "http://")+"/", 7, 20).run(t.Context(), &stdout, &stderr))
	assert.Contains(t, stdout.String(), "7 buyers, 20 units, 7 orders")
	assert.Contains(t, stdout.String(), "409 limit_reached")
	assert.Contains(t, stderr.String(), "orders landed: 7 of 7")
}

func isBuy(r *http.Request) bool {
	return r.Method == http.MethodPost && strings.HasSuffix(r.URL.Path, "/orders")
}

func TestRehearseRetriesLostRepliesWithTheSameKey(t *testing.T) {
	stack := startRemote(t)
	var seen sync.Map
	url := interpose(t, stack, func(w http.ResponseWriter, r *http.Request) bool {
		if !isBuy(r) {
			return false
		}
		if _, again := seen.LoadOrStore(r.Header.Get("Authorization")+r.Header.Get("Idempotency-Key"), true); again {
			return false
		}
		stack.ServeHTTP(httptest.NewRecorder(), r)
		w.WriteHeader(http.StatusBadGateway)
		return true
	})
	report := rehearseAsJSON(t, rehearsing(url, 30, 10))
	assert.Equal(t, 10, report.Orders)
	assert.GreaterOrEqual(t, report.Answers["502 Bad Gateway"], 30)
}

func TestRehearseCatchesWhatTheAuditCannot(t *testing.T) {
	stack := startRemote(t)
	var once sync.Once
	url := interpose(t, stack, func(w http.ResponseWriter, r *http.Request) (refused bool) {
		if isBuy(r) {
			once.Do(func() { refused = true; http.Error(w, `{"code":"sold_out"}`, http.StatusConflict) })
		}
		return refused
	})
	var stdout strings.Builder
	require.ErrorContains(t, rehearsing(url, 5, 5).run(t.Context(), &stdout, io.Discard), "failed")
	assert.Contains(t, stdout.String(), "BROKEN G3")
	assert.Contains(t, stdout.String(), "Audit  clean")
}

func TestRehearseNamesWhatIsWrong(t *testing.T) {
	stack := startRemote(t)
	fails := func(t *testing.T, command *rehearseCommand, want string) {
		t.Helper()
		require.ErrorContains(t, command.run(t.Context(), io.Discard, io.Discard), want)
	}
	fails(t, rehearsing(stack.URL, 0, 1), "buyers must be from 1")
	fails(t, rehearsing(stack.URL, 1, 10_000_001), "stock must be from 1 to 10000000")
	fails(t, rehearsing(stack.URL+"/elsewhere", 1, 1), "is Seckill running at")
	fails(t, rehearsing(interpose(t, stack, func(http.ResponseWriter, *http.Request) bool { panic(http.ErrAbortHandler) }), 1, 1), "no answer from")
	for _, role := range []token.Role{token.Buyer, token.Admin} {
		t.Run(role.SecretVariable, func(t *testing.T) {
			t.Setenv(role.SecretVariable, strings.Repeat("x", token.MinSecretBytes))
			fails(t, rehearsing(stack.URL, 1, 1), "set "+role.SecretVariable)
		})
	}
}

func TestCountsAsPeopleTypeThem(t *testing.T) {
	for _, typed := range []string{"1000000", " 1,000,000", "1_000_000", "1 000 000"} {
		var got count
		require.NoError(t, got.UnmarshalText([]byte(typed)))
		assert.Equal(t, count(1_000_000), got)
	}
	for _, typed := range []string{"", "1,5", "1.000", "many", "99999999999999999999"} {
		assert.ErrorContains(t, new(count).UnmarshalText([]byte(typed)), "not a whole number", typed)
	}
}

func TestARehearsalLeavesNothingInTheShopWindow(t *testing.T) {
	stack := startRemote(t)
	rehearseAsJSON(t, rehearsing(stack.URL, 5, 1))
	for _, path := range []string{"/api/products", "/api/sales"} {
		assert.Contains(t, string(stack.Anonymous().Get(path).Body), `"items":[]`, path)
	}
}
