package localstack

import (
	"context"
	"fmt"
	"maps"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/scheduler"
	"github.com/aws/aws-sdk-go-v2/service/sqs"

	"seckill/localstack/provision"
	"seckill/localstack/template"
)

func (d *Deployment) createResources(ctx context.Context) error {
	input := template.Input{
		StackName: d.Options.Name,
		Region:    Region,
		AccountID: AccountID,
		Parameters: map[string]string{
			"Target":           "local",
			"RedisUrl":         d.Options.RedisURL,
			"LocalBuyerSecret": d.Options.BuyerSecret,
			"LocalAdminSecret": d.Options.AdminSecret,
		},
	}
	maps.Copy(input.Parameters, d.Options.Parameters)
	err := template.Evaluate(d.Options.Template, input, func(resource template.Resource) (template.Created, error) {
		return d.create(ctx, resource)
	})
	if err != nil {
		return fmt.Errorf("deploy template.yaml: %w", err)
	}
	return nil
}

func (d *Deployment) create(ctx context.Context, resource template.Resource) (created template.Created, err error) {
	name := d.Options.Name + "-" + resource.ID
	switch resource.Type {
	case "AWS::DynamoDB::Table":
		created, err = provision.Table(ctx, dynamodb.NewFromConfig(d.AWS), name, resource)
		d.Tables[resource.ID] = Table{Name: name, ARN: created.Attributes["Arn"]}
	case "AWS::SQS::Queue":
		created, err = provision.Queue(ctx, sqs.NewFromConfig(d.AWS), name, resource)
		d.Queues[resource.ID] = SQSQueue{URL: created.Ref, ARN: created.Attributes["Arn"]}
	case "AWS::Scheduler::ScheduleGroup":
		created, err = provision.ScheduleGroup(ctx, scheduler.NewFromConfig(d.AWS), name, resource)
		d.ScheduleGroups[resource.ID] = name
	case template.FunctionType:
		created.Ref = name
		err = d.addFunction(resource)
	case "AWS::IAM::Role":
		// Emulators enforce no policy, so a role needs only its names.
		created = template.Created{Ref: name, Attributes: map[string]string{"Arn": "arn:aws:iam::" + AccountID + ":role/" + name}}
	case "AWS::Serverless::Api":
		// Its routes are the functions' events.
		created.Ref = name
		d.Throttles, err = template.ReadThrottles(resource)
	default:
		err = fmt.Errorf("the local runner does not support the type %s: leave it out with a condition", resource.Type)
	}
	return created, err
}

func (d *Deployment) addFunction(resource template.Resource) error {
	function, err := template.ReadFunction(resource)
	if err != nil {
		return err
	}
	for _, source := range function.Queues {
		if d.QueueURL(source.QueueARN) == "" {
			return fmt.Errorf("its event source %q is not the ARN of a queue in the template", source.QueueARN)
		}
	}
	d.Functions[resource.ID] = function
	return nil
}
