package capacity_test

import (
	"context"
	"io"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/aws/smithy-go/middleware"
	"github.com/redis/go-redis/v9"

	"seckill/cmd/seckill/capacity"
	"seckill/shared/platform"
	"seckill/shared/platform/dynamo"
)

// The ledger's indexes, by partition and sort key.
var indexes = [][2]string{{"pk", "createdKey"}, {"ownerKey", "createdKey"}, {"listKey", "createdKey"}, {"listKey", "changedKey"}, {"dueLane", "dueKey"}}

// meter counts calls as AWS bills them, since no emulator does.
type meter struct {
	mu    sync.Mutex
	calls capacity.Calls
	// items has the last version of each item, on which the cost of its indexes depends.
	items map[dynamo.Key]dynamo.Item
}

func (m *meter) count(step func()) capacity.Calls {
	m.mu.Lock()
	m.calls = capacity.Calls{}
	m.mu.Unlock()
	step()
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.calls
}

func (m *meter) attach(host *platform.Host) {
	host.AWS.APIOptions = append(slices.Clip(host.AWS.APIOptions), func(stack *middleware.Stack) error {
		return stack.Initialize.Add(middleware.InitializeMiddlewareFunc("Meter", m.meterAWS), middleware.After)
	})
	opened := host.Opened
	host.Opened = func(pool io.Closer) {
		if client, ok := pool.(redis.UniversalClient); ok {
			client.AddHook(m)
		}
		opened(pool)
	}
}

func (m *meter) meterAWS(ctx context.Context, in middleware.InitializeInput, next middleware.InitializeHandler) (middleware.InitializeOutput, middleware.Metadata, error) {
	m.mu.Lock()
	switch input := in.Parameters.(type) {
	case *dynamodb.GetItemInput:
		m.calls.Reads++
	case *dynamodb.BatchGetItemInput:
		for _, wanted := range input.RequestItems {
			m.calls.Reads += float64(len(wanted.Keys))
		}
	case *dynamodb.QueryInput:
		m.calls.Reads += map[bool]float64{true: 1, false: 0.5}[aws.ToBool(input.ConsistentRead)]
	case *dynamodb.PutItemInput:
		m.put(input.Item, 1)
	case *dynamodb.UpdateItemInput:
		m.calls.Writes++
	case *dynamodb.TransactWriteItemsInput:
		for _, member := range input.TransactItems {
			if member.Put != nil {
				m.put(member.Put.Item, 2)
			} else {
				m.calls.Writes += 2
			}
		}
	case *sqs.SendMessageInput:
		m.send(*input.QueueUrl, *input.MessageBody)
	case *sqs.SendMessageBatchInput:
		for _, entry := range input.Entries {
			m.send(*input.QueueUrl, *entry.MessageBody)
		}
	}
	m.mu.Unlock()
	return next.HandleInitialize(ctx, in)
}

// send leaves out requests for a check, which come by the second and not by the buyer.
func (m *meter) send(queueURL, body string) {
	if !strings.HasSuffix(queueURL, "GateQueue") || strings.Contains(body, `"holds"`) {
		m.calls.Messages++
	}
}

func (m *meter) put(item dynamo.Item, factor float64) {
	old := m.items[item.Key()]
	m.items[item.Key()] = item
	m.calls.Writes += factor * kilobytes(item)
	for _, index := range indexes {
		before, after := keyIn(old, index), keyIn(item, index)
		if after != "" {
			m.calls.IndexWrites += kilobytes(item)
		}
		if before != "" && before != after {
			m.calls.IndexWrites += kilobytes(old)
		}
	}
}

func keyIn(item dynamo.Item, index [2]string) string {
	partition, hasPartition := item[index[0]].(*types.AttributeValueMemberS)
	sort, hasSort := item[index[1]].(*types.AttributeValueMemberS)
	if !hasPartition || !hasSort {
		return ""
	}
	return partition.Value + " " + sort.Value
}

func kilobytes(item dynamo.Item) float64 {
	const numberBytes = 8
	size := 0
	for name, value := range item {
		if text, ok := value.(*types.AttributeValueMemberS); ok {
			size += len(name) + len(text.Value)
		} else {
			size += len(name) + numberBytes
		}
	}
	return math.Ceil(float64(size) / 1024)
}

func (m *meter) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, command redis.Cmder) error {
		// These open a connection or load a script, once.
		if !slices.Contains([]string{"hello", "eval"}, command.Name()) {
			m.mu.Lock()
			m.calls.Redis++
			m.mu.Unlock()
		}
		return next(ctx, command)
	}
}

func (m *meter) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, commands []redis.Cmder) error {
		m.mu.Lock()
		m.calls.Redis += float64(len(commands))
		m.mu.Unlock()
		return next(ctx, commands)
	}
}

func (m *meter) DialHook(next redis.DialHook) redis.DialHook { return next }
