// Package dynamo is the small part of DynamoDB that the product uses: items that carry a JSON
// document, strongly consistent reads, ordered queries and conditional writes.
package dynamo

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"seckill/shared/platform"
)

const maxBatchKeys = 100

// Table is one table whose keys are the strings pk and sk.
type Table struct {
	client *dynamodb.Client
	name   string
	random *rand.Rand
}

// NewTable returns the table with this name.
func NewTable(host *platform.Host, name string) *Table {
	client := platform.Shared(host, func() *dynamodb.Client { return dynamodb.NewFromConfig(host.AWS) })
	return &Table{client: client, name: name, random: host.Rand}
}

// LedgerTable returns the table that holds the ledger. Other features keep their items in it too.
func LedgerTable(host *platform.Host) *Table {
	return NewTable(host, host.Env.Required("SECKILL_LEDGER_TABLE"))
}

// Get reads an item with strong consistency. An absent item is nil.
func (t *Table) Get(ctx context.Context, key Key) (Item, error) {
	out, err := t.client.GetItem(ctx, &dynamodb.GetItemInput{TableName: &t.name, Key: key.item(), ConsistentRead: aws.Bool(true)})
	if err != nil || len(out.Item) == 0 {
		return nil, err
	}
	return out.Item, nil
}

// GetAll reads items by key and leaves out absent items. Each item is current when it is read,
// but together they are no snapshot.
func (t *Table) GetAll(ctx context.Context, keys []Key) (map[Key]Item, error) {
	found := make(map[Key]Item, len(keys))
	// DynamoDB refuses a key that is named twice.
	keys = slices.Compact(slices.SortedFunc(slices.Values(keys), func(a, b Key) int {
		return cmp.Or(cmp.Compare(a.Partition, b.Partition), cmp.Compare(a.Sort, b.Sort))
	}))
	for batch := range slices.Chunk(keys, maxBatchKeys) {
		request := types.KeysAndAttributes{ConsistentRead: aws.Bool(true)}
		for _, key := range batch {
			request.Keys = append(request.Keys, key.item())
		}
		err := t.Retry(ctx, func() error {
			out, err := t.client.BatchGetItem(ctx, &dynamodb.BatchGetItemInput{RequestItems: map[string]types.KeysAndAttributes{t.name: request}})
			if err != nil {
				return classify(err)
			}
			for _, item := range out.Responses[t.name] {
				found[Item(item).Key()] = item
			}
			request.Keys = out.UnprocessedKeys[t.name].Keys
			if len(request.Keys) > 0 {
				return fmt.Errorf("%w: %d keys were not read", ErrContended, len(request.Keys))
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return found, nil
}
