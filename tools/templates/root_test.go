package templates

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"seckill/cmd/seckill/capacity"
)

const functionType = "AWS::Serverless::Function"

func TestAGuidedDeploymentCanTakeEveryDefault(t *testing.T) {
	for name, parameter := range readTemplate(t, "template.yaml").Parameters {
		assert.NotNil(t, parameter.Default, name)
		assert.False(t, parameter.NoEcho, "the SAM CLI would not let %s stay empty", name)
	}
}

func TestPreflightAssumesTheTemplatesThrottle(t *testing.T) {
	parameters := readTemplate(t, "template.yaml").Parameters
	assert.Equal(t, *parameters["BuyRateLimit"].Default, fmt.Sprint(capacity.Defaults.Throttles.Buy))
	assert.Equal(t, *parameters["BuyBurstLimit"].Default, fmt.Sprint(capacity.Defaults.Throttles.BuyBurst))
	assert.Equal(t, *parameters["AdmitRateLimit"].Default, fmt.Sprint(capacity.Defaults.Throttles.Admit))
	assert.Equal(t, *parameters["OrderRateLimit"].Default, fmt.Sprint(capacity.Defaults.Throttles.Order))
	assert.Equal(t, *parameters["ReadRateLimit"].Default, fmt.Sprint(capacity.Defaults.Throttles.Read))
	assert.Equal(t, *parameters["OtherRateLimit"].Default, fmt.Sprint(capacity.Defaults.Throttles.Other))
	assert.Equal(t, *parameters["PollSeconds"].Default, fmt.Sprint(capacity.DefaultPollSeconds))
}

func TestPreflightAssumesTheTemplatesReservationAndRoutes(t *testing.T) {
	stack := deploy(t, mainRegion, map[string]string{"ReserveConcurrency": "true"})
	var reserved, rates int
	for _, function := range stack.functions {
		reserved += function.Reserved
		for _, route := range function.Routes {
			throttle, _ := stack.throttles.Of(route)
			rates += throttle.Rate
		}
	}
	assert.Equal(t, int(capacity.Defaults.Reservation), reserved)
	assert.LessOrEqual(t, float64(rates), capacity.Defaults.Throttles.Sum(), "count the new routes in capacity/account.go")
}

func TestNestedStacksHaveTheOutputsThatAreUsed(t *testing.T) {
	stacks := resources[struct {
		TemplateURL string `yaml:"TemplateURL"`
	}](t, readTemplate(t, "template.yaml"), "AWS::CloudFormation::Stack")
	uses := regexp.MustCompile(`(\w+)\.Outputs\.(\w+)`).FindAllStringSubmatch(readFile(t, "template.yaml"), -1)
	require.NotEmpty(t, uses)
	for _, use := range uses {
		require.Contains(t, stacks, use[1])
		assert.Contains(t, readTemplate(t, stacks[use[1]].TemplateURL).Outputs, use[2], use[0])
	}
}

// The local runner takes the other branch of each of these, so no other test would miss one.
func TestFunctionsHaveWhatOnlyAWSNeeds(t *testing.T) {
	for id, function := range resources[function](t, readTemplate(t, "template.yaml"), functionType) {
		variables := function.Environment.Variables
		redisURL, usesRedis := variables["SECKILL_REDIS_URL"]
		mayConnect := slices.ContainsFunc(function.Policies, func(policy yaml.Node) bool {
			return slices.Contains(scalars(policy), "Cache.Outputs.PolicyArn")
		})
		assert.Equal(t, usesRedis, mayConnect, "%s may connect to the cache if and only if it uses it", id)
		assert.Equal(t, usesRedis, slices.Contains(scalars(redisURL), "Cache.Outputs.Url"), id)
		servesHTTP := false
		for _, event := range function.Events {
			servesHTTP = servesHTTP || event.Type == "Api"
		}
		_, hasSecret := variables["SECKILL_ORIGIN_SECRET"]
		assert.Equal(t, servesHTTP, hasSecret, "%s has the origin secret if and only if it has a route", id)
	}
}

func TestVariablesFitLambdasLimit(t *testing.T) {
	// What has no MaxLength is a short setting, a secret, an ARN or a queue's URL.
	const limit, usualBytes, quotingBytes = 4096, 100, 6
	root := readTemplate(t, "template.yaml")
	for id, function := range resources[function](t, root, functionType) {
		variables, total := maps.Clone(root.Globals.Function.Environment.Variables), 0
		maps.Copy(variables, function.Environment.Variables)
		for name, value := range variables {
			longest := 0
			for _, text := range scalars(value) {
				longest = max(longest, root.Parameters[text].MaxLength)
			}
			total += len(name) + cmp.Or(longest, usualBytes) + quotingBytes
		}
		assert.Less(t, total, limit, id)
	}
}
