package main

import (
	"context"
	"errors"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/aws/aws-sdk-go-v2/service/sqs/types"
	"github.com/redis/go-redis/v9"

	"seckill/localstack"
	"seckill/tools/servers"
)

// rig is one row's processes. No row shares any, so none inherits another's damage.
type rig struct {
	valkey, dev *servers.Process
	redis       *redis.Client
	// sqs goes straight to the emulator, whatever the switch does.
	sqs      *sqs.Client
	queues   *queueSwitch
	cleanups []func()
}

// start may fail halfway. Call stop either way.
func (r *rig) start(ctx context.Context, seckill servers.Seckill, proxied bool) (err error) {
	r.valkey, err = servers.Valkey(ctx)
	if err != nil {
		return err
	}
	r.redis = redis.NewClient(&redis.Options{Addr: strings.TrimPrefix(r.valkey.URL, "redis://")})
	r.cleanups = append(r.cleanups, r.valkey.Stop, func() { _ = r.redis.Close() })

	kumo, err := servers.Kumo(ctx)
	if err != nil {
		return err
	}
	r.cleanups = append(r.cleanups, kumo.Stop)
	endpoint, err := localstack.NewEndpoint(kumo.URL)
	if err != nil {
		return err
	}
	r.cleanups = append(r.cleanups, endpoint.Close)
	r.sqs = sqs.NewFromConfig(endpoint.Config)

	awsURL := kumo.URL
	if proxied {
		r.queues, err = newQueueSwitch(kumo.URL)
		if err != nil {
			return err
		}
		proxy := httptest.NewServer(r.queues)
		r.cleanups = append(r.cleanups, proxy.Close)
		awsURL = proxy.URL
	}
	r.dev, err = seckill.Dev(ctx, "--redis", r.valkey.URL, "--aws-endpoint", awsURL)
	if err != nil {
		return err
	}
	r.cleanups = append(r.cleanups, r.dev.Stop)
	return nil
}

func (r *rig) stop() {
	for _, cleanup := range slices.Backward(r.cleanups) {
		cleanup()
	}
}

// backlog counts the order queue's messages: those that wait, and those received but not yet deleted.
func (r *rig) backlog(ctx context.Context) (waiting, hidden int, err error) {
	queue, err := r.sqs.GetQueueUrl(ctx, &sqs.GetQueueUrlInput{QueueName: aws.String(localstack.LastingName + "-OrderQueue")})
	if err != nil {
		return 0, 0, err
	}
	described, err := r.sqs.GetQueueAttributes(ctx, &sqs.GetQueueAttributesInput{
		QueueUrl: queue.QueueUrl, AttributeNames: []types.QueueAttributeName{types.QueueAttributeNameAll},
	})
	if err != nil {
		return 0, 0, err
	}
	waiting, waitingErr := strconv.Atoi(described.Attributes["ApproximateNumberOfMessages"])
	hidden, hiddenErr := strconv.Atoi(described.Attributes["ApproximateNumberOfMessagesNotVisible"])
	return waiting, hidden, errors.Join(waitingErr, hiddenErr)
}
