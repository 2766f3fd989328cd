package awsstack

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"
	"github.com/aws/smithy-go"
)

const (
	firstPause, longestPause = 50 * time.Millisecond, 10 * time.Second
	// maxFailedLooks is how many looks at an update may fail in a row before the wait is given up.
	maxFailedLooks = 3
	maxEventPages  = 10
)

var updatable = []types.StackStatus{
	types.StackStatusCreateComplete, types.StackStatusUpdateComplete, types.StackStatusUpdateRollbackComplete,
	types.StackStatusImportComplete, types.StackStatusImportRollbackComplete,
}

// CheckUpdatable says why these parameters cannot be set now, if they cannot.
func (s *Stack) CheckUpdatable(parameters ...string) error {
	for _, name := range parameters {
		if _, ok := s.parameters[name]; !ok {
			return fmt.Errorf("the stack %s has no parameter %s: deploy this release of Seckill first", s.Name, name)
		}
	}
	if s.parameters["Target"] == "local" {
		return fmt.Errorf("the stack %s has Target=local, and this is only for one on AWS", s.Name)
	}
	if !slices.Contains(updatable, s.status) {
		return fmt.Errorf("the stack %s is %s, so it cannot be updated now", s.Name, s.status)
	}
	return nil
}

// Update sets some parameters, keeps the template and the others, and waits until CloudFormation has finished.
func (s *Stack) Update(ctx context.Context, changes map[string]string) error {
	// The token makes the SDK's own retry safe, and marks this update's events.
	token := "seckill-" + rand.Text()
	input := &cloudformation.UpdateStackInput{
		StackName: &s.Name, UsePreviousTemplate: aws.Bool(true), ClientRequestToken: &token,
		Capabilities: []types.Capability{types.CapabilityCapabilityIam, types.CapabilityCapabilityAutoExpand},
	}
	// A parameter that is left out would go back to its default.
	for _, name := range slices.Sorted(maps.Keys(s.parameters)) {
		parameter := types.Parameter{ParameterKey: &name, UsePreviousValue: aws.Bool(true)}
		if value, changed := changes[name]; changed {
			parameter = types.Parameter{ParameterKey: &name, ParameterValue: &value}
		}
		input.Parameters = append(input.Parameters, parameter)
	}
	_, err := cloudformation.NewFromConfig(s.AWS).UpdateStack(ctx, input)
	if isRefusal(err) {
		return fmt.Errorf("the update of %s was refused, and no parameter was changed: %w", s.Name, err)
	}
	if err == nil {
		err = s.awaitUpdate(ctx)
	}
	if err != nil {
		return fmt.Errorf("the update of %s may still be going on; look at the stack in CloudFormation, then run this again: %w", s.Name, err)
	}
	if s.status != types.StackStatusUpdateComplete {
		return fmt.Errorf("the update failed, and the stack %s is %s: %s", s.Name, s.status, s.whyFailed(ctx, token))
	}
	for name, value := range changes {
		if s.parameters[name] != value {
			return fmt.Errorf("another update of %s has set %s to %q since", s.Name, name, s.parameters[name])
		}
	}
	return nil
}

// isRefusal reports whether CloudFormation has certainly not started the update.
func isRefusal(err error) bool {
	refusal, ok := errors.AsType[smithy.APIError](err)
	return ok && slices.Contains([]string{"ValidationError", "AccessDenied", "InsufficientCapabilitiesException"}, refusal.ErrorCode())
}

// awaitUpdate is bounded by the context.
func (s *Stack) awaitUpdate(ctx context.Context) error {
	failures := 0
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		select {
		case <-ctx.Done():
			return fmt.Errorf("stopped waiting: %w", ctx.Err())
		case <-time.After(pause):
		}
		if err := s.describe(ctx); err != nil {
			failures++
			if failures == maxFailedLooks {
				return err
			}
			continue
		}
		failures = 0
		if !strings.HasSuffix(string(s.status), "_IN_PROGRESS") {
			return nil
		}
	}
}

// whyFailed returns the update's first failure. Later ones only follow from it.
func (s *Stack) whyFailed(ctx context.Context, token string) string {
	why := "its events in CloudFormation say why"
	pages := cloudformation.NewDescribeStackEventsPaginator(cloudformation.NewFromConfig(s.AWS), &cloudformation.DescribeStackEventsInput{StackName: &s.Name})
	for read := 0; read < maxEventPages && pages.HasMorePages(); read++ {
		page, err := pages.NextPage(ctx)
		if err != nil {
			break
		}
		// Events come newest first.
		for _, event := range page.StackEvents {
			if aws.ToString(event.ClientRequestToken) == token && strings.HasSuffix(string(event.ResourceStatus), "_FAILED") {
				why = aws.ToString(event.LogicalResourceId) + ": " + aws.ToString(event.ResourceStatusReason)
			}
		}
	}
	return why
}
