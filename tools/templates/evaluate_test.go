package templates

import (
	"maps"
	"testing"

	"github.com/stretchr/testify/require"

	cfn "seckill/localstack/template"
)

const mainRegion, smallRegion = "us-east-1", "eu-south-2"

// deployed is what template.yaml makes of some parameters, without the stacks in infra/.
type deployed struct {
	functions map[string]*cfn.Function
	throttles cfn.Throttles
	resources map[string]cfn.Resource
}

// deploy creates nothing. A resource's name and attributes are "own-" and its logical id.
func deploy(t *testing.T, region string, parameters map[string]string) deployed {
	t.Helper()
	input := cfn.Input{StackName: "shop", Region: region, AccountID: "1", Parameters: map[string]string{"Target": "local"}}
	maps.Copy(input.Parameters, parameters)
	stack := deployed{functions: map[string]*cfn.Function{}, resources: map[string]cfn.Resource{}}
	err := cfn.Evaluate([]byte(readFile(t, "template.yaml")), input, func(resource cfn.Resource) (_ cfn.Created, err error) {
		stack.resources[resource.ID] = resource
		switch resource.Type {
		case functionType:
			stack.functions[resource.ID], err = cfn.ReadFunction(resource)
		case "AWS::Serverless::Api":
			stack.throttles, err = cfn.ReadThrottles(resource)
		}
		name := "own-" + resource.ID
		return cfn.Created{Ref: name, Attributes: map[string]string{"Arn": name, "StreamArn": name, "QueueName": name}}, err
	})
	require.NoError(t, err)
	return stack
}
