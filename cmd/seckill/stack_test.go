package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/cmd/seckill/capacity"
	"seckill/localstack/stacktest"
)

// account answers as AWS would if a running local stack were deployed there under the name "shop".
type account struct {
	*stacktest.Stack
	// denied is an operation that the user may not call.
	denied string
}

func startAccount(t *testing.T) *account {
	t.Helper()
	a := &account{Stack: stacktest.Start(t, stacktest.Racing())}
	server := httptest.NewServer(a)
	t.Cleanup(server.Close)
	freshSecrets(t)
	useAWSAt(t, server.URL)
	return a
}

// useAWSAt sends every call of the AWS SDK to a stand-in, with dummy keys.
func useAWSAt(t *testing.T, url string) {
	t.Helper()
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "AWS_") {
			t.Setenv(name, "")
		}
	}
	for name, value := range map[string]string{
		"AWS_ENDPOINT_URL": url, "AWS_ACCESS_KEY_ID": "test", "AWS_SECRET_ACCESS_KEY": "test", "AWS_REGION": "us-east-1",
		"AWS_EC2_METADATA_DISABLED": "true", "AWS_CONFIG_FILE": os.DevNull, "AWS_SHARED_CREDENTIALS_FILE": os.DevNull,
	} {
		t.Setenv(name, value)
	}
}

func (a *account) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	service, operation, _ := strings.Cut(r.Header.Get("X-Amz-Target"), ".")
	switch service {
	case "":
		a.cloudFormation(w, r)
		return
	case "AmazonSQS":
		emulator, _ := url.Parse(a.Options.AWSEndpoint)
		httputil.NewSingleHostReverseProxy(emulator).ServeHTTP(w, r)
		return
	}
	var in struct{ SecretID, ServiceCode, NextToken, TableName string }
	_ = json.NewDecoder(r.Body).Decode(&in)
	answer, known := map[string]string{
		"GetSecretValue arn:buyer":              `{"SecretString": "` + a.Options.BuyerSecret + `"}`,
		"GetSecretValue arn:admin":              `{"SecretString": "` + a.Options.AdminSecret + `"}`,
		"ListServiceQuotas lambda":              `{"Quotas": [{"QuotaName": "Function timeout", "Value": 900}], "NextToken": "2"}`,
		"ListServiceQuotas lambda2":             `{"Quotas": [{"QuotaName": "Concurrent executions", "Value": 100}]}`,
		"ListServiceQuotas apigateway":          `{"Quotas": [{"QuotaName": "Throttle rate", "Value": 2500}]}`,
		"ListServiceQuotas scheduler":           `{"Quotas": []}`,
		"ListAWSDefaultServiceQuotas scheduler": `{"Quotas": [{"QuotaName": "CreateSchedule request rate", "Value": 250}]}`,
		"DescribeTable ledger": `{"Table": {"WarmThroughput": {"WriteUnitsPerSecond": 9000}, "GlobalSecondaryIndexes": [
			{"WarmThroughput": {"WriteUnitsPerSecond": 7000}}, {"WarmThroughput": {"WriteUnitsPerSecond": 6000}}]}}`,
	}[operation+" "+in.SecretID+in.ServiceCode+in.NextToken+in.TableName]
	if !known || operation == a.denied {
		w.WriteHeader(http.StatusBadRequest)
		answer = `{"__type": "AccessDeniedException", "message": "not authorized"}`
	}
	_, _ = io.WriteString(w, answer)
}

func (a *account) cloudFormation(w http.ResponseWriter, r *http.Request) {
	members := func(key, value string, pairs map[string]string) (list string) {
		for k, v := range pairs {
			list += fmt.Sprintf("<member><%s>%s</%[1]s><%[3]s>%[4]s</%[3]s></member>", key, k, value, v)
		}
		return list
	}
	resources := map[string]string{}
	result := "<Stacks><member/></Stacks>"
	switch name, action := r.FormValue("StackName"), r.FormValue("Action"); {
	case name == "other":
	case name != "shop":
		w.WriteHeader(http.StatusBadRequest)
		_, _ = io.WriteString(w, "<ErrorResponse><Error><Code>ValidationError</Code><Message>Stack does not exist</Message></Error></ErrorResponse>")
		return
	case action == "DescribeStacks":
		result = "<Stacks><member><Outputs>" +
			members("OutputKey", "OutputValue", map[string]string{"Url": a.URL, "BuyerSecretArn": "arn:buyer", "AdminSecretArn": "arn:admin", "BuyRate": "2000", "BuyBurst": "1000"}) +
			"</Outputs><Parameters>" +
			members("ParameterKey", "ParameterValue", map[string]string{"BuyRateLimit": "8000", "StripeSecretName": ""}) +
			"</Parameters></member></Stacks>"
	case r.FormValue("NextToken") == "":
		resources["LedgerTable"], result = "ledger", "<NextToken>2</NextToken>"
	default:
		for id, queue := range a.Queues {
			resources[id] = queue.URL
		}
	}
	result += "<StackResourceSummaries>" + members("LogicalResourceId", "PhysicalResourceId", resources) + "</StackResourceSummaries>"
	fmt.Fprintf(w, "<%sResponse><%[1]sResult>%s</%[1]sResult></%[1]sResponse>", r.FormValue("Action"), result)
}

// typed parses a command line as main does.
func typed[Command any](t *testing.T, args ...string) (*Command, error) {
	t.Helper()
	var line struct {
		Command Command `cmd:""`
	}
	_, err := kong.Must(&line, kong.BindTo(t.Context(), (*context.Context)(nil))).Parse(append([]string{"command"}, args...))
	return &line.Command, err
}

func TestAStackNameIsEnough(t *testing.T) {
	a := startAccount(t)
	minting, err := typed[tokenCommand](t, "--stack", " shop ", "--admin", "me")
	require.NoError(t, err)
	minted, err := minting.mint(t.Context())
	require.NoError(t, err)
	a.Anonymous().With("Authorization", "Bearer "+minted).Get("/api/admin/sales").Expect(http.StatusOK)

	freshSecrets(t)
	rehearse, err := typed[rehearseCommand](t, "--stack", "shop", "--buyers", "5", "--stock", "2")
	require.NoError(t, err)
	sale := rehearseAsJSON(t, rehearse).SaleID

	freshSecrets(t)
	var stdout strings.Builder
	audit, err := typed[auditCommand](t, "--stack", "shop")
	require.NoError(t, err)
	require.NoError(t, audit.run(t.Context(), &stdout))
	assert.Contains(t, stdout.String(), sale+"  clean")

	reindex, err := typed[reindexCommand](t, "--stack", "shop")
	require.NoError(t, err)
	assert.Equal(t, a.URL, reindex.URL)

	_, err = sqs.NewFromConfig(a.AWS).SendMessage(t.Context(), &sqs.SendMessageInput{QueueUrl: new(a.Queues["OrderDeadLetters"].URL), MessageBody: new("{")})
	require.NoError(t, err)
	redrive, err := typed[redriveCommand](t, "--stack", "shop", "--queue", "orders")
	require.NoError(t, err)
	require.NoError(t, redrive.run(t.Context(), &stdout))
	assert.Contains(t, stdout.String(), "OrderQueue: 1 dead")
}

func TestAStackThatCannotBeUsedIsExplained(t *testing.T) {
	a := startAccount(t)
	a.denied = "GetSecretValue"
	for want, args := range map[string][]string{
		"finding the stack gone in eu-west-1": {"--stack", "gone", "--region", " EU-West-1"},
		"the stack's name is empty":           {"--stack", ""},
		"the stack other has no output Url":   {"--stack", "other"},
		"reading arn:buyer":                   {"--stack", "shop"},
		"--url or --stack, not both":          {"--stack", "shop", "--url", "http://127.0.0.1:8080"},
	} {
		_, err := typed[auditCommand](t, args...)
		require.ErrorContains(t, err, want)
	}
	err := (&redriveCommand{stackFlags: stackFlags{Stack: new("other")}}).run(t.Context(), io.Discard)
	require.ErrorContains(t, err, "none of Seckill's queues")
	require.ErrorContains(t, (&redriveCommand{}).run(t.Context(), io.Discard), "give either --stack")
	t.Setenv("AWS_REGION", "")
	_, err = typed[auditCommand](t, "--stack", "shop")
	require.ErrorContains(t, err, "--region or AWS_REGION")
}

func preflight(t *testing.T, args ...string) (string, error) {
	t.Helper()
	command, err := typed[preflightCommand](t, args...)
	require.NoError(t, err)
	var stdout strings.Builder
	err = command.run(t.Context(), &stdout)
	return stdout.String(), err
}

// The stack here is of an earlier release, with a throttle only on buying.
func TestPreflightReadsTheAccount(t *testing.T) {
	a := startAccount(t)
	output, err := preflight(t, "--stack", "shop", "--buyers", "5,000", "--stock", "100")
	require.ErrorContains(t, err, "needs more")
	assert.Contains(t, output, "Against shop in us-east-1")
	assert.Regexp(t, `SHORT  Throttles of all routes together`, output)
	assert.Regexp(t, `SHORT  Concurrency kept for the workers +315 +0\n +First raise`, output)
	assert.NotContains(t, output, "Stripe")

	output, err = preflight(t, "--stack", "shop", "--buyers", "15,000", "--stock", "100", "--json")
	require.ErrorContains(t, err, "needs more")
	var report preflightReport
	require.NoError(t, json.Unmarshal([]byte(output), &report))
	var have []float64
	for _, limit := range report.Limits {
		have = append(have, limit.Have)
	}
	assert.Equal(t, []float64{250_000, 2500, 2500, 2100, 2500, 0, 100, 100, 1000, 10_000, 30_000, 500, 9000, 6000, 250}, have)
	assert.Contains(t, report.Limits, capacity.Limit{
		Name: "Lambda requests a second", Need: 1600, Have: 1000,
		Advice: "Raise Lambda's Concurrent executions to a tenth of the need, plus what the workers keep.",
	}, "1,500 attempts and 100 reads of the sale")

	a.denied = "ListServiceQuotas"
	_, err = preflight(t, "--stack", "shop", "--buyers", "1", "--stock", "1")
	require.ErrorContains(t, err, `the lambda quota "Concurrent executions"`)
	_, err = preflight(t, "--stack", "other", "--buyers", "1", "--stock", "1")
	require.ErrorContains(t, err, "not a deployment of Seckill")
}

func TestPreflightOffline(t *testing.T) {
	output, err := preflight(t, "--offline", "--buyers", "1,000,000", "--stock", "5000")
	require.NoError(t, err)
	assert.Regexp(t, `SHORT  Gate ECPUs a second on one slot +303,600 +30,000\n +This cannot be raised`, output)
	assert.Regexp(t, `SHORT  Stripe checkouts a second +84 +20`, output)
	assert.Regexp(t, `SHORT  Orders placed in the first second +1,000 +500`, output)
	assert.Regexp(t, `SHORT  Instances that start cold at once +2,500 +685`, output)
	assert.Contains(t, output, "An idle month costs about")

	output, err = preflight(t, "--offline", "--buyers", "80,000", "--stock", "10", "--admission", "queue")
	require.NoError(t, err)
	assert.Regexp(t, `SHORT  Joins a second let through +8,000 +1,000`, output)
	assert.Regexp(t, `SHORT  Ledger write units a second +4,046 +4,000`, output)

	for want, args := range map[string][]string{
		"give either --stack":   {"--buyers", "1", "--stock", "1"},
		"buyers must be from 1": {"--offline", "--buyers", "0", "--stock", "1"},
		"stock must be from 1":  {"--offline", "--buyers", "1", "--stock", "10000001"},
		"rush must be 1s":       {"--offline", "--buyers", "1", "--stock", "1", "--rush", "0s"},
		"poll must be 1s":       {"--offline", "--buyers", "1", "--stock", "1", "--poll", "0s"},
	} {
		_, err := preflight(t, args...)
		assert.ErrorContains(t, err, want)
	}
}
