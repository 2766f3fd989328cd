package policy_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
	"github.com/aws/aws-sdk-go-v2/service/scheduler"
	schedulertypes "github.com/aws/aws-sdk-go-v2/service/scheduler/types"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/policy"
	"seckill/localstack/template"
	"seckill/shared/platform"
)

const declared = `[
	{"Effect": "Allow", "Action": ["dynamodb:GetItem", "dynamodb:Query"], "Resource": "arn:aws:dynamodb:r:1:table/T"},
	{"Effect": "Allow", "Action": "dynamodb:Query", "Resource": "arn:aws:dynamodb:r:1:table/T/index/due"},
	{"Effect": "Allow", "Action": "dynamodb:PutItem", "Resource": "arn:aws:dynamodb:r:1:table/T",
		"Condition": {"ForAllValues:StringLike": {"dynamodb:LeadingKeys": ["outbox#*"]}}},
	{"Effect": "Allow", "Action": "sqs:SendMessage", "Resource": "arn:aws:sqs:r:1:Q"},
	{"Effect": "Allow", "Action": "scheduler:CreateSchedule", "Resource": "arn:aws:scheduler:r:1:schedule/G/*"},
	{"Effect": "Allow", "Action": "iam:PassRole", "Resource": "arn:aws:iam::1:role/R",
		"Condition": {"StringEquals": {"iam:PassedToService": "scheduler.amazonaws.com"}}},
	{"Effect": "Allow", "Action": "es:ESHttpPost", "Resource": "arn:aws:es:r:1:domain/d/*/_search"}
]`

func statements(t *testing.T, text string) (read []template.Statement) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(text), &read))
	return read
}

func TestCallsAreJudgedAsIAMWould(t *testing.T) {
	role, err := policy.NewRole(statements(t, declared))
	require.NoError(t, err)
	table := new("T")
	key := func(pk string) map[string]types.AttributeValue {
		return map[string]types.AttributeValue{"pk": &types.AttributeValueMemberS{Value: pk}}
	}
	put := func(pk string) types.TransactWriteItem {
		return types.TransactWriteItem{Put: &types.Put{TableName: table, Item: key(pk)}}
	}
	transaction := func(members ...types.TransactWriteItem) any {
		return &dynamodb.TransactWriteItemsInput{TransactItems: members}
	}
	schedule := func(group, role string) any {
		return &scheduler.CreateScheduleInput{Name: new("n"), GroupName: &group, Target: &schedulertypes.Target{RoleArn: new("arn:aws:iam::1:role/" + role)}}
	}
	for name, test := range map[string]struct {
		input  any
		denied string
	}{
		"a read":              {&dynamodb.GetItemInput{TableName: table, Key: key("a")}, ""},
		"a longer table name": {&dynamodb.GetItemInput{TableName: new("T2"), Key: key("a")}, "dynamodb:GetItem"},
		"a batch of reads": {&dynamodb.BatchGetItemInput{RequestItems: map[string]types.KeysAndAttributes{
			"T": {Keys: []map[string]types.AttributeValue{key("a")}},
		}}, "dynamodb:BatchGetItem"},
		"its index":             {&dynamodb.QueryInput{TableName: table, IndexName: new("due")}, ""},
		"another index":         {&dynamodb.QueryInput{TableName: table, IndexName: new("byAge")}, "dynamodb:Query"},
		"its own keys":          {transaction(put("outbox#1"), put("outbox#2")), ""},
		"one foreign key":       {transaction(put("outbox#1"), put("account#1")), "dynamodb:PutItem"},
		"an update in the same": {transaction(put("outbox#1"), types.TransactWriteItem{Update: &types.Update{TableName: table}}), "dynamodb:UpdateItem"},
		"a check in the same":   {transaction(types.TransactWriteItem{ConditionCheck: &types.ConditionCheck{TableName: table}}), "dynamodb:ConditionCheckItem"},
		"a batch of messages":   {&sqs.SendMessageBatchInput{QueueUrl: new("http://h/1/Q")}, ""},
		"another queue":         {&sqs.SendMessageInput{QueueUrl: new("http://h/1/Other")}, "sqs:SendMessage"},
		"a schedule":            {schedule("G", "R"), ""},
		"another group":         {schedule("H", "R"), "scheduler:CreateSchedule"},
		"another role":          {schedule("G", "Admin"), "iam:PassRole"},
	} {
		needs, err := policy.NeedsOf(test.input)
		require.NoError(t, err, name)
		denied := ""
		for _, need := range needs {
			if role.Allowing(need) == nil {
				denied += need.Action
			}
		}
		assert.Equal(t, test.denied, denied, name)
	}
}

func TestWhatCannotBeJudgedIsRefused(t *testing.T) {
	for _, text := range []string{
		`[{"Effect": "Deny"}]`,
		`[{"Effect": "Allow", "Condition": {"Bool": {"aws:SecureTransport": "true"}}}]`,
		`[{"Effect": "Allow", "Condition": {"StringLike": {"dynamodb:LeadingKeys": "a"}}}]`,
	} {
		_, err := policy.NewRole(statements(t, text))
		assert.ErrorContains(t, err, "cannot judge", text)
	}
}

type pool struct{ *http.Transport }

func (pool) Close() error { return nil }

func TestRecorderSeesTheSDKAndOpenSearch(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "{}") }))
	defer server.Close()
	var recorder policy.Recorder
	host := recorder.Watch(platform.NewHost(nil, aws.Config{Region: "us-east-1", BaseEndpoint: &server.URL}, nil))
	queues := sqs.NewFromConfig(host.AWS)
	_, err := queues.SendMessage(t.Context(), &sqs.SendMessageInput{QueueUrl: new(server.URL + "/1/Other"), MessageBody: new("m")})
	require.NoError(t, err)
	_, err = queues.ListQueues(t.Context(), &sqs.ListQueuesInput{})
	require.NoError(t, err)
	search := pool{&http.Transport{}}
	host.Opened(search)
	for method, path := range map[string]string{http.MethodPost: "/products/_search?q=1", http.MethodPut: "/products"} {
		request, err := http.NewRequestWithContext(t.Context(), method, server.URL+path, nil)
		require.NoError(t, err)
		response, err := search.RoundTrip(request)
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
	}

	used, err := recorder.Judge(statements(t, declared))
	require.EqualError(t, err, "localstack/policy has no rule for *sqs.ListQueuesInput: add what IAM asks of it\n"+
		"its role would deny es:ESHttpPut on domain/search/products\nits role would deny sqs:SendMessage on Other")
	require.Len(t, used, 8)
	for grant, wasUsed := range used {
		assert.Equal(t, grant.Action == "es:ESHttpPost", wasUsed, grant.Action)
	}
}
