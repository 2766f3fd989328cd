package template_test

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/template"
)

const preamble = `
Parameters:
  Target: {Type: String, Default: local, AllowedValues: [aws, local]}
  Code: {Type: String, Default: USD, AllowedPattern: "[A-Z]{3}"}
  Count: {Type: Number, Default: 7}
  List: {Type: CommaDelimitedList, Default: "a, b"}
Conditions:
  Local: !Equals [!Ref Target, local]
  Deployed: !Not [!Condition Local]
  Both: !And [!Condition Local, !Condition Deployed]
  Either: !Or [!Condition Deployed, !Equals [!Ref Count, 7]]
  Circular: !Not [!Condition Circular]
Globals:
  Function:
    Timeout: 9
    Environment: {Variables: {SHARED: global, REPLACED: global}}
Resources:
  Queue: {Type: Queue}
  Secret: {Type: Secret, Condition: Deployed}
`

func evaluate(resources string, parameters map[string]string) (created []template.Resource, err error) {
	input := template.Input{StackName: "stack", Region: "region", AccountID: "1", Parameters: parameters}
	err = template.Evaluate([]byte(preamble+"  "+resources), input, func(resource template.Resource) (template.Created, error) {
		created = append(created, resource)
		return template.Created{Ref: "ref-" + resource.ID, Attributes: map[string]string{"Arn": "arn-" + resource.ID}}, nil
	})
	return created, err
}

func TestValues(t *testing.T) {
	for source, want := range map[string]string{
		`!Ref Target`:                           `"local"`,
		`!Ref Count`:                            `7`,
		`!Ref List`:                             `["a","b"]`,
		`{Ref: Queue}`:                          `"ref-Queue"`,
		`!GetAtt Queue.Arn`:                     `"arn-Queue"`,
		`!GetAtt [Queue, Arn]`:                  `"arn-Queue"`,
		`!Sub "${AWS::StackName}/${Queue.Arn}"`: `"stack/arn-Queue"`,
		`!Sub "${Count} ${!Literal}"`:           `"7 ${Literal}"`,
		`!If [Local, here, !Ref Secret]`:        `"here"`,
		`!If [Both, 1, 2]`:                      `2`,
		`!If [Either, 1, 2]`:                    `1`,
		`[1, !Ref "AWS::NoValue"]`:              `[1]`,
		`{a: 1, b: !Ref "AWS::NoValue"}`:        `{"a":1}`,
		`{Condition: {StringEquals: x}}`:        `{"Condition":{"StringEquals":"x"}}`,
	} {
		created, err := evaluate("Z: {Type: Thing, Properties: {Value: "+source+"}}", nil)
		require.NoError(t, err, source)
		got, err := json.Marshal(created[len(created)-1].Properties["Value"])
		require.NoError(t, err)
		assert.JSONEq(t, want, string(got), source)
	}
}

func TestCreatesEachResourceOnceAfterThoseItRefersTo(t *testing.T) {
	created, err := evaluate(`A: {Type: Thing, Properties: {One: !Ref Queue, Two: !GetAtt Queue.Arn}}`, nil)
	require.NoError(t, err)
	require.Len(t, created, 2)
	assert.Equal(t, []string{"Queue", "A"}, []string{created[0].ID, created[1].ID})
}

func TestRefusesWhatItCannotEvaluate(t *testing.T) {
	for source, want := range map[string]string{
		`!Split [",", a]`:        "Z: Value: the local runner does not support Fn::Split",
		`!Sub ["${a}", {a: b}]`:  "does not support Fn::Sub",
		`!Ref Missing`:           "reference to Missing: the template does not declare it",
		`!Sub "${Missing}"`:      "reference to Missing",
		`!Ref Secret`:            "reference to Secret: its condition leaves the resource out",
		`!GetAtt Queue.Colour`:   "no attribute Colour of Queue",
		`!Ref Z`:                 "form a circle",
		`!If [Missing, a, b]`:    "no condition Missing",
		`!If [Circular, a, b]`:   "condition Circular depends on itself",
		`"{{resolve:ssm:name}}"`: "dynamic reference",
	} {
		_, err := evaluate("Z: {Type: Thing, Properties: {Value: "+source+"}}", nil)
		assert.ErrorContains(t, err, want, source)
	}
}

func TestRefusesBadParameters(t *testing.T) {
	for want, parameters := range map[string]map[string]string{
		"no parameter Typo":                 {"Typo": "x"},
		"Target must be one of [aws local]": {"Target": "moon"},
		"Code must match [A-Z]{3}":          {"Code": "EURO"},
		"Count must be a number":            {"Count": "many"},
	} {
		_, err := evaluate("", parameters)
		require.ErrorContains(t, err, want)
	}
	err := template.Evaluate([]byte("Parameters: {Url: {Type: String}}"), template.Input{}, nil)
	assert.ErrorContains(t, err, "parameter Url has no value and no default")
}

func readFunction(t *testing.T, properties string) (*template.Function, error) {
	t.Helper()
	created, err := evaluate("Z: {Type: AWS::Serverless::Function, Properties: "+properties+"}", nil)
	require.NoError(t, err)
	return template.ReadFunction(created[len(created)-1])
}

func TestReadsAFunction(t *testing.T) {
	function, err := readFunction(t, `{
    MemorySize: 512,
    Environment: {Variables: {REPLACED: own, NUMBER: !Ref Count}},
    Policies: [{Statement: [{Effect: Allow, Action: "sqs:SendMessage", Resource: [!GetAtt Queue.Arn]}]}],
    Events: {
      A: {Type: Api, Properties: {Method: get, Path: /a}},
      B: {Type: SQS, Properties: {Queue: !GetAtt Queue.Arn, BatchSize: 3, ScalingConfig: {MaximumConcurrency: 2}}},
      C: {Type: Schedule, Properties: {Schedule: rate(5 minutes)}},
      D: {Type: Schedule, Properties: {Schedule: rate(1 hour)}}}}`)
	require.NoError(t, err)
	assert.Equal(t, &template.Function{
		ID:         "Z",
		Timeout:    9 * time.Second,
		Variables:  map[string]string{"SHARED": "global", "REPLACED": "own", "NUMBER": "7"},
		Statements: []template.Statement{{Effect: "Allow", Action: []string{"sqs:SendMessage"}, Resource: []string{"arn-Queue"}}},
		Routes:     []template.Route{{Method: "GET", Path: "/a"}},
		Queues:     []template.QueueSource{{QueueARN: "arn-Queue", BatchSize: 3, MaxConcurrency: 2}},
		Rates:      []time.Duration{5 * time.Minute, time.Hour},
	}, function)
}

func TestRefusesAFunctionThatWouldBehaveDifferently(t *testing.T) {
	for properties, want := range map[string]string{
		`{Layers: [a]}`:                                                              `unknown field "Layers"`,
		`{Policies: [{SQSPollerPolicy: a}]}`:                                         `unknown field "SQSPollerPolicy"`,
		`{Environment: {Variables: {A: !Ref List}}}`:                                 "variable A must be text",
		`{Events: {E: {Type: HttpApi}}}`:                                             "event E: the local runner does not support the event type HttpApi",
		`{Events: {E: {Type: SQS, Properties: {BatchSize: 11}}}}`:                    "BatchSize above 10",
		`{Events: {E: {Type: SQS, Properties: {FilterCriteria: {}}}}}`:               `unknown field "FilterCriteria"`,
		`{Events: {E: {Type: Schedule, Properties: {Schedule: "cron(0 * * * ?)"}}}}`: "the schedule cron",
	} {
		_, err := readFunction(t, properties)
		assert.ErrorContains(t, err, want, properties)
	}
}
