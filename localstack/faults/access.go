package faults

import (
	"fmt"
	"maps"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"

	"seckill/shared/platform/dynamo"
)

// address names an item.
type address struct {
	table string
	key   dynamo.Key
}

type writeKind int

const (
	put writeKind = iota
	update
	remove
	conditionCheck
)

type write struct {
	kind  writeKind
	table string
	// item is the whole item of a put, and otherwise its key.
	item dynamo.Item
}

func (w write) address() address { return address{w.table, w.item.Key()} }

// access is what a call to DynamoDB touches.
type access struct {
	reads       []address
	writes      []write
	transaction bool
	// index is set for a query of one.
	index string
}

func accessOf(input any) (a access) {
	switch in := input.(type) {
	case *dynamodb.GetItemInput:
		a.reads = []address{{*in.TableName, dynamo.Item(in.Key).Key()}}
	case *dynamodb.BatchGetItemInput:
		for _, table := range slices.Sorted(maps.Keys(in.RequestItems)) {
			for _, key := range in.RequestItems[table].Keys {
				a.reads = append(a.reads, address{table, dynamo.Item(key).Key()})
			}
		}
	case *dynamodb.QueryInput:
		a.index = aws.ToString(in.IndexName)
	case *dynamodb.PutItemInput:
		a.writes = []write{{put, *in.TableName, in.Item}}
	case *dynamodb.UpdateItemInput:
		a.writes = []write{{update, *in.TableName, in.Key}}
	case *dynamodb.DeleteItemInput:
		a.writes = []write{{remove, *in.TableName, in.Key}}
	case *dynamodb.TransactWriteItemsInput:
		a.transaction = true
		for _, action := range in.TransactItems {
			a.writes = append(a.writes, writeOf(action))
		}
	}
	return a
}

func writeOf(action dynamo.Write) write {
	switch {
	case action.Put != nil:
		return write{put, *action.Put.TableName, action.Put.Item}
	case action.Update != nil:
		return write{update, *action.Update.TableName, action.Update.Key}
	case action.Delete != nil:
		return write{remove, *action.Delete.TableName, action.Delete.Key}
	default:
		return write{conditionCheck, *action.ConditionCheck.TableName, action.ConditionCheck.Key}
	}
}

// String is for the trace.
func (a access) String() string {
	switch {
	case len(a.writes) > 0:
		return fmt.Sprintf(" %s (%d in all)", a.writes[0].item.Key().Partition, len(a.writes))
	case len(a.reads) > 0:
		return fmt.Sprintf(" %s (%d in all)", a.reads[0].key.Partition, len(a.reads))
	case a.index != "":
		return " " + a.index
	}
	return ""
}
