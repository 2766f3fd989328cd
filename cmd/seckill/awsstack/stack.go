// Package awsstack finds the parts of a deployed stack from its name, with the user's own AWS credentials.
package awsstack

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager"

	"seckill/shared/platform/token"
)

// callTimeout bounds each try of a call to AWS. It is longer than a long poll of SQS.
const callTimeout = 30 * time.Second

var secretOutputs = map[token.Role]string{token.Buyer: "BuyerSecretArn", token.Admin: "AdminSecretArn"}

// Stack is a CloudFormation stack made from template.yaml.
type Stack struct {
	Name string
	AWS  aws.Config

	status              types.StackStatus
	parameters, outputs map[string]string
	// resources has physical ids by logical id, once Resource has listed them.
	resources map[string]string
}

// Open describes a stack. With no region it uses that of the user's environment or profile.
func Open(ctx context.Context, name, region string) (*Stack, error) {
	s := &Stack{Name: strings.TrimSpace(name)}
	if s.Name == "" {
		// DescribeStacks would answer with every stack.
		return nil, errors.New("the stack's name is empty")
	}
	var err error
	s.AWS, err = config.LoadDefaultConfig(ctx,
		config.WithRegion(strings.ToLower(strings.TrimSpace(region))), config.WithHTTPClient(awshttp.NewBuildableClient().WithTimeout(callTimeout)))
	if err != nil {
		return nil, fmt.Errorf("reading your AWS settings: %w", err)
	}
	if s.AWS.Region == "" {
		return nil, errors.New("say which Region the stack is in, with --region or AWS_REGION")
	}
	if err := s.describe(ctx); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Stack) describe(ctx context.Context) error {
	described, err := cloudformation.NewFromConfig(s.AWS).DescribeStacks(ctx, &cloudformation.DescribeStacksInput{StackName: &s.Name})
	if err != nil {
		return fmt.Errorf("finding the stack %s in %s: %w", s.Name, s.AWS.Region, err)
	}
	s.parameters, s.outputs = map[string]string{}, map[string]string{}
	for _, stack := range described.Stacks {
		s.status = stack.StackStatus
		for _, parameter := range stack.Parameters {
			s.parameters[aws.ToString(parameter.ParameterKey)] = aws.ToString(parameter.ParameterValue)
		}
		for _, output := range stack.Outputs {
			s.outputs[aws.ToString(output.OutputKey)] = aws.ToString(output.OutputValue)
		}
	}
	return nil
}

// Parameter returns a parameter's value, or "" if the stack has none by that name.
func (s *Stack) Parameter(name string) string { return s.parameters[name] }

// Output returns an output's value, or "" if the stack has none by that name.
func (s *Stack) Output(name string) string { return s.outputs[name] }

// URL returns the address that buyers use.
func (s *Stack) URL() (string, error) {
	return s.output("Url")
}

// Secret returns the secret that signs a role's tokens.
func (s *Stack) Secret(ctx context.Context, role token.Role) (string, error) {
	arn, err := s.output(secretOutputs[role])
	if err != nil {
		return "", err
	}
	secret, err := secretsmanager.NewFromConfig(s.AWS).GetSecretValue(ctx, &secretsmanager.GetSecretValueInput{SecretId: &arn})
	if err == nil {
		_, err = token.NewKey(role, aws.ToString(secret.SecretString))
	}
	if err != nil {
		return "", fmt.Errorf("reading %s: %w", arn, err)
	}
	return *secret.SecretString, nil
}

// Resource returns a resource's physical id, such as a queue's URL, or "" if the stack has none by that logical id.
func (s *Stack) Resource(ctx context.Context, logicalID string) (string, error) {
	if s.resources != nil {
		return s.resources[logicalID], nil
	}
	resources := map[string]string{}
	pages := cloudformation.NewListStackResourcesPaginator(cloudformation.NewFromConfig(s.AWS), &cloudformation.ListStackResourcesInput{StackName: &s.Name})
	for pages.HasMorePages() {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return "", fmt.Errorf("listing the resources of %s: %w", s.Name, err)
		}
		for _, resource := range page.StackResourceSummaries {
			resources[aws.ToString(resource.LogicalResourceId)] = aws.ToString(resource.PhysicalResourceId)
		}
	}
	s.resources = resources
	return resources[logicalID], nil
}

func (s *Stack) output(name string) (string, error) {
	if s.outputs[name] == "" {
		return "", fmt.Errorf("the stack %s has no output %s: it is not a finished deployment of Seckill on AWS", s.Name, name)
	}
	return s.outputs[name], nil
}
