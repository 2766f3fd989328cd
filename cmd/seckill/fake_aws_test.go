package main

import (
	"encoding/json"
	"fmt"
	"html"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	assets "seckill"
	"seckill/localstack/template"
)

// fakeAWS stands in for CloudFormation, Service Quotas and DynamoDB's control plane, with one stack
// called shop. It evaluates the real template on each update.
type fakeAWS struct {
	mu                   sync.Mutex
	defaults, parameters map[string]string
	// resources is what the template makes of the parameters.
	resources   map[string]template.Resource
	tables      map[string]*fakeTable
	concurrency int
	// statuses are the stack's, one for each look. The last stays.
	statuses []string
	updates  int
	token    string

	// outcome is the statuses that follow an update.
	outcome []string
	// instead answers an operation in place of the stand-in.
	instead map[string]http.HandlerFunc
}

type fakeTable struct {
	status     string
	indexes    map[string]string
	ttl        string
	backups    bool
	streamView string
}

func startFakeAWS(t *testing.T) *fakeAWS {
	t.Helper()
	var declared struct {
		Parameters map[string]struct {
			Default string `yaml:"Default"`
		} `yaml:"Parameters"`
	}
	require.NoError(t, yaml.Unmarshal(assets.Template, &declared))
	f := &fakeAWS{
		defaults: map[string]string{}, concurrency: 1000, instead: map[string]http.HandlerFunc{},
		statuses: []string{"CREATE_COMPLETE"}, outcome: []string{"UPDATE_IN_PROGRESS", "UPDATE_COMPLETE_CLEANUP_IN_PROGRESS", "UPDATE_COMPLETE"},
		tables: map[string]*fakeTable{"own-ledger": fakeLedger(), "own-catalog": fakeCatalog()},
	}
	for name, parameter := range declared.Parameters {
		f.defaults[name] = parameter.Default
	}
	f.parameters = maps.Clone(f.defaults)
	f.parameters["ShopName"] = "Not the default"
	server := httptest.NewServer(f)
	t.Cleanup(server.Close)
	useAWSAt(t, server.URL)
	t.Setenv("AWS_MAX_ATTEMPTS", "1")
	t.Chdir(t.TempDir())
	return f
}

func fakeLedger() *fakeTable {
	return &fakeTable{status: "ACTIVE", indexes: map[string]string{"byChange": "listKey", "due": "dueLane"}}
}

func fakeCatalog() *fakeTable {
	return &fakeTable{status: "ACTIVE", indexes: map[string]string{"byChange": "pk"}}
}

func refuseWith(status int, code string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.WriteHeader(status)
		if r.Header.Get("X-Amz-Target") != "" {
			fmt.Fprintf(w, `{"__type": %q}`, code)
			return
		}
		fmt.Fprintf(w, "<ErrorResponse><Error><Code>%s</Code></Error></ErrorResponse>", code)
	}
}

func (f *fakeAWS) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	_, operation, isJSON := strings.Cut(r.Header.Get("X-Amz-Target"), ".")
	if !isJSON {
		operation = r.FormValue("Action")
	}
	if handler := f.instead[operation]; handler != nil {
		handler(w, r)
		return
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if isJSON {
		answer, ok := f.answerJSON(operation, r.Body)
		if !ok {
			refuseWith(http.StatusBadRequest, "ValidationException")(w, r)
			return
		}
		_, _ = io.WriteString(w, answer)
		return
	}
	result, err := f.cloudFormation(operation, r)
	if err != nil {
		w.WriteHeader(http.StatusBadRequest)
		fmt.Fprintf(w, "<ErrorResponse><Error><Code>ValidationError</Code><Message>%s</Message></Error></ErrorResponse>", html.EscapeString(err.Error()))
		return
	}
	fmt.Fprintf(w, "<%sResponse><%[1]sResult>%s</%[1]sResult></%[1]sResponse>", operation, result)
}

func xmlMembers(key, value string, pairs map[string]string) (list string) {
	for k, v := range pairs {
		list += fmt.Sprintf("<member><%s>%s</%[1]s><%[3]s>%[4]s</%[3]s></member>", key, k, value, html.EscapeString(v))
	}
	return list
}

func (f *fakeAWS) cloudFormation(operation string, r *http.Request) (string, error) {
	switch operation {
	case "DescribeStacks":
		status := f.statuses[0]
		if len(f.statuses) > 1 {
			f.statuses = f.statuses[1:]
		}
		outputs := map[string]string{"PayRate": "200"}
		for _, name := range []string{"BuyRate", "BuyBurst", "AdmitRate", "OrderRate", "ReadRate", "OtherRate"} {
			outputs[name] = f.parameters[name+"Limit"]
		}
		return "<Stacks><member><StackStatus>" + status + "</StackStatus><Outputs>" + xmlMembers("OutputKey", "OutputValue", outputs) +
			"</Outputs><Parameters>" + xmlMembers("ParameterKey", "ParameterValue", f.parameters) + "</Parameters></member></Stacks>", nil
	case "ListStackResources":
		tables := map[string]string{"LedgerTable": "own-ledger", "CatalogTable": "own-catalog"}
		return "<StackResourceSummaries>" + xmlMembers("LogicalResourceId", "PhysicalResourceId", tables) + "</StackResourceSummaries>", nil
	case "DescribeStackEvents":
		event := func(token, id, reason string) string {
			return fmt.Sprintf("<member><ClientRequestToken>%s</ClientRequestToken><LogicalResourceId>%s</LogicalResourceId>"+
				"<ResourceStatus>UPDATE_FAILED</ResourceStatus><ResourceStatusReason>%s</ResourceStatusReason></member>", token, id, reason)
		}
		return "<StackEvents>" + event(f.token, "Cache", "Resource update cancelled") + event(f.token, "PlaceFunction", "below its minimum value") +
			event("earlier", "Edge", "an earlier failure") + "</StackEvents>", nil
	case "UpdateStack":
		return "", f.update(r)
	}
	return "", fmt.Errorf("no operation %s", operation)
}

func (f *fakeAWS) update(r *http.Request) error {
	if r.FormValue("UsePreviousTemplate") != "true" || r.FormValue("Capabilities.member.1") != "CAPABILITY_IAM" {
		return fmt.Errorf("it needs a template and capabilities: %v", r.Form)
	}
	next := maps.Clone(f.defaults)
	for i := 1; r.Form.Has("Parameters.member." + strconv.Itoa(i) + ".ParameterKey"); i++ {
		member := "Parameters.member." + strconv.Itoa(i) + "."
		name := r.FormValue(member + "ParameterKey")
		next[name] = r.FormValue(member + "ParameterValue")
		if r.FormValue(member+"UsePreviousValue") == "true" {
			next[name] = f.parameters[name]
		}
	}
	if maps.Equal(next, f.parameters) {
		return fmt.Errorf("no updates are to be performed on %s", r.FormValue("StackName"))
	}
	// The evaluator has no nested stacks.
	input := template.Input{Region: "us-east-1", Parameters: maps.Clone(next)}
	input.Parameters["Target"] = "local"
	resources := map[string]template.Resource{}
	err := template.Evaluate(assets.Template, input, func(resource template.Resource) (template.Created, error) {
		resources[resource.ID] = resource
		return template.Created{Ref: resource.ID, Attributes: map[string]string{"Arn": resource.ID, "StreamArn": resource.ID}}, nil
	})
	if err != nil {
		return err
	}
	f.updates++
	f.token, f.statuses = r.FormValue("ClientRequestToken"), f.outcome
	if f.outcome[len(f.outcome)-1] == "UPDATE_COMPLETE" {
		f.parameters, f.resources = next, resources
	}
	return nil
}

func (f *fakeAWS) answerJSON(operation string, body io.Reader) (answer string, ok bool) {
	var in struct {
		TableName                        string
		StreamSpecification              struct{ StreamViewType string }
		TimeToLiveSpecification          struct{ AttributeName string }
		PointInTimeRecoverySpecification struct{ PointInTimeRecoveryEnabled bool }
	}
	if json.NewDecoder(body).Decode(&in) != nil {
		return "", false
	}
	if operation == "ListServiceQuotas" {
		return fmt.Sprintf(`{"Quotas": [{"QuotaName": "Concurrent executions", "Value": %d}, {"QuotaName": "Throttle rate", "Value": 10000},
			{"QuotaName": "CreateSchedule request rate", "Value": 5000}]}`, f.concurrency), true
	}
	table := f.tables[in.TableName]
	switch {
	case table == nil:
		return "", false
	case operation == "DescribeTable":
		return table.describe(in.TableName, f.parameters["LedgerWarmWrites"]), true
	case operation == "DescribeTimeToLive" && table.ttl != "":
		return `{"TimeToLiveDescription": {"TimeToLiveStatus": "ENABLED", "AttributeName": "` + table.ttl + `"}}`, true
	case operation == "DescribeTimeToLive":
		return `{"TimeToLiveDescription": {"TimeToLiveStatus": "DISABLED"}}`, true
	case operation == "UpdateContinuousBackups":
		table.backups = in.PointInTimeRecoverySpecification.PointInTimeRecoveryEnabled
	// DynamoDB refuses to turn either of these on twice.
	case operation == "UpdateTimeToLive" && table.ttl == "":
		table.ttl = in.TimeToLiveSpecification.AttributeName
	case operation == "UpdateTable" && table.streamView == "":
		table.streamView = in.StreamSpecification.StreamViewType
	default:
		return "", false
	}
	return "{}", true
}

func (t *fakeTable) describe(name, warmedTo string) string {
	const newTableWrites = 4000
	warm, _ := strconv.Atoi(warmedTo)
	var indexes []string
	for index, key := range t.indexes {
		indexes = append(indexes, fmt.Sprintf(`{"IndexName": %q, "KeySchema": [{"AttributeName": %q}], "WarmThroughput": {"WriteUnitsPerSecond": %d}}`, index, key, newTableWrites))
	}
	stream := ""
	if t.streamView != "" {
		stream = fmt.Sprintf(`"LatestStreamArn": "arn:table/%s/stream/1", "StreamSpecification": {"StreamEnabled": true, "StreamViewType": %q},`, name, t.streamView)
	}
	return fmt.Sprintf(`{"Table": {%s "TableStatus": %q, "KeySchema": [{"AttributeName": "pk"}], "GlobalSecondaryIndexes": [%s], "WarmThroughput": {"WriteUnitsPerSecond": %d}}}`,
		stream, t.status, strings.Join(indexes, ","), max(warm, newTableWrites))
}

func (f *fakeAWS) function(t *testing.T, id string) *template.Function {
	t.Helper()
	function, err := template.ReadFunction(f.resources[id])
	require.NoError(t, err)
	return function
}
