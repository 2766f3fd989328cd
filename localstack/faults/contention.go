package faults

import (
	"maps"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
	"github.com/aws/smithy-go"

	"seckill/shared/platform/dynamo"
)

const (
	maxTransactionItems = 100
	// The time that a partition needs for one unit: it takes 1,000 writes or 3,000 reads a second.
	writeUnitTime = time.Second / 1000
	readUnitTime  = time.Second / 3000
	writeUnitSize = 1024
	// Far less than DynamoDB's burst capacity, so that a short run shows the sustained rate.
	burst = 100 * time.Millisecond
)

// partition is a key that has a rate limit: of a table, or of one of its indexes. With no key, it is the whole table.
type partition struct {
	table, index, key string
	reads             bool
}

// admit refuses a call as DynamoDB would, or charges for it and locks a transaction's items.
func (t *tables) admit(who string, a access) (release func(), refusal error) {
	w := t.world
	items := map[address]bool{}
	for _, write := range a.writes {
		items[write.address()] = true
	}
	if len(items) < len(a.writes) || len(items) > maxTransactionItems {
		return nil, &smithy.GenericAPIError{Code: "ValidationException", Message: "a transaction has at most 100 items, each once"}
	}
	if at := slices.IndexFunc(a.writes, func(write write) bool { return t.locked[write.address()] }); at >= 0 {
		w.inject(who, "conflict")
		return nil, a.refusal(at, "TransactionConflict", &types.TransactionConflictException{})
	}
	if w.strikes(w.Profile.Throttle, who, "throttle") || (w.Profile.PartitionLimits && !t.charge(who, a)) {
		return nil, a.refusal(0, "ThrottlingError", &types.ProvisionedThroughputExceededException{})
	}
	if !a.transaction {
		return func() {}, nil
	}
	maps.Copy(t.locked, items)
	return func() { maps.DeleteFunc(t.locked, func(item address, _ bool) bool { return items[item] }) }, nil
}

// refusal is plain for a plain call, and for a transaction a reason in the place of one item.
func (a access) refusal(at int, reason string, plain error) error {
	if !a.transaction {
		return plain
	}
	reasons := slices.Repeat([]types.CancellationReason{{Code: aws.String("None")}}, len(a.writes))
	reasons[at].Code = &reason
	return &types.TransactionCanceledException{Message: &reason, CancellationReasons: reasons}
}

// charge takes a call's units from its partitions, unless one of them has none left.
func (t *tables) charge(who string, a access) bool {
	now, costs := time.Now(), t.costs(a)
	for partition := range costs {
		if t.busyUntil[partition].Sub(now) > burst {
			t.world.inject(who, "partition limit")
			return false
		}
	}
	for partition, cost := range costs {
		t.busyUntil[partition] = now.Add(max(0, t.busyUntil[partition].Sub(now)) + cost)
	}
	return true
}

func (t *tables) costs(a access) map[partition]time.Duration {
	costs := map[partition]time.Duration{}
	for _, read := range a.reads {
		costs[partition{table: read.table, key: read.key.Partition, reads: true}] += readUnitTime
	}
	for _, write := range a.writes {
		cost := time.Duration(1+size(write.item)/writeUnitSize) * writeUnitTime
		for _, index := range t.indexesOf(write.table, write.item) {
			costs[partition{table: write.table, index: index.Name, key: write.item.Text(index.Partition)}] += cost
		}
		if a.transaction {
			cost *= 2
		}
		costs[partition{table: write.table, key: write.item.Key().Partition}] += cost
		if perSecond := t.world.Profile.TableWrites; perSecond > 0 {
			units := int64(cost / writeUnitTime)
			costs[partition{table: write.table}] += time.Duration(units * int64(time.Second) / int64(perSecond))
		}
	}
	return costs
}

// size is an item's bytes, taking every number to have the most that a 64-bit one can.
func size(item dynamo.Item) (bytes int) {
	const numberBytes = 11
	for name := range item {
		bytes += len(name) + max(len(item.Text(name)), numberBytes)
	}
	return bytes
}

// leaveUnprocessed throttles a part of a batch, so that the caller reads its items at different times.
func (t *tables) leaveUnprocessed(who string, in *dynamodb.BatchGetItemInput, out *dynamodb.BatchGetItemOutput) {
	w := t.world
	out.UnprocessedKeys = map[string]types.KeysAndAttributes{}
	for _, table := range slices.Sorted(maps.Keys(in.RequestItems)) {
		rest := in.RequestItems[table]
		if len(rest.Keys) < 2 || !w.strikes(w.Profile.Throttle, who, "unprocessed keys") {
			continue
		}
		rest.Keys = rest.Keys[1+w.Rand.IntN(len(rest.Keys)-1):]
		out.UnprocessedKeys[table] = rest
		for _, key := range rest.Keys {
			out.Responses[table] = slices.DeleteFunc(out.Responses[table], func(item map[string]types.AttributeValue) bool {
				return dynamo.Item(item).Key() == dynamo.Item(key).Key()
			})
		}
	}
}
