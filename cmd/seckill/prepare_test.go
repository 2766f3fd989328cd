package main

import (
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const bigSale = "--stack shop --buyers 100,000 --stock 1000 "

func prepareAnswering(ctx context.Context, t *testing.T, answer, args string) (string, error) {
	t.Helper()
	command, err := typed[prepareCommand](t, strings.Fields(args)...) //nolint:contextcheck // Parsing has the test's own.
	require.NoError(t, err)
	var stdout strings.Builder
	err = command.run(ctx, strings.NewReader(answer), &stdout)
	return stdout.String(), err
}

func mustPrepare(t *testing.T, args string) string {
	t.Helper()
	output, err := prepareAnswering(t.Context(), t, " Y\n", args)
	require.NoError(t, err, output)
	return output
}

func TestPrepareTurnsCapacityOnAndUndoTakesItBack(t *testing.T) {
	aws := startFakeAWS(t)
	want := maps.Clone(aws.parameters)
	output := mustPrepare(t, bigSale)
	assert.Regexp(t, `BuyInstances +0 -> 500 `, output)
	assert.Contains(t, output, "Until --undo, an hour costs about 3.45 USD")
	assert.Contains(t, output, "What cannot be taken back, once, costs about 3.90 USD")
	assert.Regexp(t, `(?s)Still short.*Attempts a second let through.*Go ahead\?.*Done`, output)
	maps.Copy(want, map[string]string{
		"ReserveConcurrency": "true", "BuyInstances": "500", "PlaceInstances": "20", "PlacePollers": "2", "LedgerWarmWrites": "10000", "CacheMinimumEcpu": "38000",
	})
	assert.Equal(t, want, aws.parameters, "every other parameter is as it was")
	assert.Equal(t, 500, aws.function(t, "BuyFunction").Provisioned)
	assert.Equal(t, 20, aws.function(t, "PlaceFunction").Queues[0].Provisioned)
	assert.Equal(t, map[string]any{"WriteUnitsPerSecond": json.Number("10000")}, aws.resources["LedgerTable"].Properties["WarmThroughput"])
	assert.Contains(t, aws.function(t, "ReconcileFunction").Variables, "SECKILL_PAYING_FOR_CAPACITY")
	assert.Contains(t, mustPrepare(t, bigSale), "nothing to change")

	aws.instead["ListServiceQuotas"] = refuseWith(http.StatusBadRequest, "AccessDeniedException")
	output = mustPrepare(t, "--stack shop --undo")
	assert.Contains(t, output, "saves about 3.45 USD an hour")
	assert.Contains(t, output, "warm throughput of 10000 write units cannot be lowered")
	maps.Copy(want, map[string]string{"BuyInstances": "0", "PlaceInstances": "0", "PlacePollers": "0", "CacheMinimumEcpu": "0"})
	assert.Equal(t, want, aws.parameters)
	assert.Equal(t, 48, aws.function(t, "PlaceFunction").Queues[0].MaxConcurrency)
	assert.NotContains(t, aws.function(t, "ReconcileFunction").Variables, "SECKILL_PAYING_FOR_CAPACITY")
	assert.Contains(t, mustPrepare(t, "--stack shop --undo"), "nothing to take back")
	assert.Equal(t, 2, aws.updates)
}

func TestPreflightFailsUntilTheStackIsPrepared(t *testing.T) {
	startFakeAWS(t)
	const sale = "--stack shop --buyers 40,000 --stock 1000"
	output, err := preflight(t, strings.Fields(sale)...)
	require.Error(t, err)
	for _, limit := range []string{"Concurrency kept for the workers", "Instances that start cold", "Orders placed in the first second", "Ledger write units"} {
		assert.Contains(t, output, "SHORT  "+limit)
	}
	assert.NotContains(t, mustPrepare(t, sale), "Still short")
	output, err = preflight(t, strings.Fields(sale)...)
	require.NoError(t, err, output)
}

func TestPrepareFitsTheSaleAndTheAccount(t *testing.T) {
	for name, c := range map[string]struct {
		concurrency int
		before      map[string]string
		args, says  string
		want        map[string]string
	}{
		"a line": {
			concurrency: 1000, args: bigSale + "--admission queue",
			want: map[string]string{"AdmitInstances": "100", "BuyInstances": "100", "LedgerWarmWrites": "18000"},
		},
		"a million pages": {concurrency: 1000, args: "--stack shop --buyers 1,000,000 --stock 10", want: map[string]string{"PollSeconds": "8"}},
		"little room":     {concurrency: 500, args: bigSale, want: map[string]string{"ReserveConcurrency": "true", "BuyInstances": "85"}},
		"a new account": {
			concurrency: 10, args: bigSale, says: "allows 10 concurrent executions, too few",
			want: map[string]string{"ReserveConcurrency": "false", "BuyInstances": "0", "PlaceInstances": "0", "PlacePollers": "0"},
		},
		"a smaller sale than the last": {
			concurrency: 1000, before: map[string]string{"BuyInstances": "500", "LedgerWarmWrites": "10000"}, args: "--stack shop --buyers 1000 --stock 10",
			want: map[string]string{"BuyInstances": "10", "LedgerWarmWrites": "10000", "CacheMinimumEcpu": ""},
		},
		"a restored ledger": {
			concurrency: 1000, before: map[string]string{"RestoredLedger": "restored"}, args: bigSale,
			says: "--table-name restored --warm-throughput WriteUnitsPerSecond=10000", want: map[string]string{"LedgerWarmWrites": "0"},
		},
		"undoing a slow pace": {
			before: map[string]string{"PollSeconds": "8", "PlacePollers": "2"}, args: "--stack shop --undo", want: map[string]string{"PollSeconds": "2"},
		},
		"the merchant's own pace": {before: map[string]string{"PollSeconds": "5"}, args: "--stack shop --undo", want: map[string]string{"PollSeconds": "5"}},
	} {
		t.Run(name, func(t *testing.T) {
			aws := startFakeAWS(t)
			aws.concurrency, aws.tables["restored"] = c.concurrency, fakeLedger()
			maps.Copy(aws.parameters, c.before)
			assert.Contains(t, mustPrepare(t, c.args), c.says)
			assert.Subset(t, aws.parameters, c.want)
		})
	}
}

func TestPrepareChangesNothingWithoutConsent(t *testing.T) {
	aws := startFakeAWS(t)
	for _, answer := range []string{"", "\n", "n\n", "yes please\n"} {
		_, err := prepareAnswering(t.Context(), t, answer, bigSale)
		require.ErrorContains(t, err, "nothing was changed")
	}
	assert.NotContains(t, mustPrepare(t, bigSale+"--dry-run --yes"), "Updating")
	assert.Zero(t, aws.updates)

	_, err := prepareAnswering(t.Context(), t, "", bigSale+"--yes")
	require.NoError(t, err)
	assert.Equal(t, 1, aws.updates)
}

func TestPrepareWarnsOfValuesThatTheNextDeploymentWouldSend(t *testing.T) {
	startFakeAWS(t)
	require.NoError(t, os.WriteFile("samconfig.toml", []byte(`parameter_overrides = "ShopName=\"x\" BuyInstances=\"0\" PlacePollers=\"0\""`), 0o600))
	assert.Contains(t, mustPrepare(t, bigSale), "samconfig.toml also sets BuyInstances, PlacePollers. Delete")
}

func TestPrepareSaysWhatWentWrong(t *testing.T) {
	const unknown = "may still be going on"
	// hang has an operation go unanswered until the user presses Ctrl-C.
	hang := func(interrupt func()) http.HandlerFunc {
		return func(_ http.ResponseWriter, r *http.Request) {
			interrupt()
			<-r.Context().Done()
		}
	}
	for name, c := range map[string]struct {
		args    string
		arrange func(aws *fakeAWS, interrupt func())
		want    string
	}{
		"no stack":           {args: "--undo", want: "give --stack"},
		"no sale":            {args: "--stack shop", want: "give either --buyers and --stock, or --undo"},
		"a sale and undo":    {args: bigSale + "--undo", want: "give either"},
		"no stock":           {args: "--stack shop --buyers 5", want: "stock must be from 1"},
		"an earlier release": {bigSale, func(aws *fakeAWS, _ func()) { delete(aws.parameters, "ReserveConcurrency") }, "deploy this release"},
		"a local stack":      {bigSale, func(aws *fakeAWS, _ func()) { aws.parameters["Target"] = "local" }, "only for one on AWS"},
		"a busy stack":       {bigSale, func(aws *fakeAWS, _ func()) { aws.statuses = []string{"UPDATE_IN_PROGRESS"} }, "is UPDATE_IN_PROGRESS, so it cannot"},
		"refused": {bigSale, func(aws *fakeAWS, _ func()) {
			aws.instead["UpdateStack"] = refuseWith(http.StatusForbidden, "AccessDenied")
		}, "was refused, and no parameter was changed"},
		"failed": {bigSale, func(aws *fakeAWS, _ func()) {
			aws.instead["UpdateStack"] = refuseWith(http.StatusInternalServerError, "InternalFailure")
		}, unknown},
		"rolled back": {bigSale, func(aws *fakeAWS, _ func()) {
			aws.outcome = []string{"UPDATE_ROLLBACK_IN_PROGRESS", "UPDATE_ROLLBACK_COMPLETE"}
		}, "is UPDATE_ROLLBACK_COMPLETE: PlaceFunction: below its minimum value"},
		"never ends":    {bigSale + "--timeout 200ms", func(aws *fakeAWS, _ func()) { aws.outcome = []string{"UPDATE_IN_PROGRESS"} }, unknown},
		"hangs":         {bigSale + "--timeout 200ms", func(aws *fakeAWS, _ func()) { aws.instead["UpdateStack"] = hang(func() {}) }, unknown},
		"interrupted":   {bigSale, func(aws *fakeAWS, interrupt func()) { aws.instead["UpdateStack"] = hang(interrupt) }, unknown},
		"hangs at once": {bigSale, func(aws *fakeAWS, interrupt func()) { aws.instead["DescribeStacks"] = hang(interrupt) }, "finding the stack shop"},
	} {
		t.Run(name, func(t *testing.T) {
			aws := startFakeAWS(t)
			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			if c.arrange != nil {
				c.arrange(aws, interrupt)
			}
			output, err := prepareAnswering(ctx, t, "y\n", c.args)
			require.ErrorContains(t, err, c.want)
			assert.NotContains(t, output, "Done")
		})
	}
}
