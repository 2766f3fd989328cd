package dynamo

import (
	"context"
	"fmt"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"seckill/shared/platform"
)

// CallCounter counts calls for the rate limits of functions that cannot reach Redis.
type CallCounter struct{ table *Table }

// NewCallCounter returns a counter that keeps its counts in the ledger's table.
func NewCallCounter(host *platform.Host) CallCounter {
	return CallCounter{table: LedgerTable(host)}
}

// Count adds one to a count and returns it. The table drops the count some time after expires.
// The SDK may send the update twice, so the count can be a little high.
func (c CallCounter) Count(ctx context.Context, name string, expires time.Time) (int64, error) {
	out, err := c.table.client.UpdateItem(ctx, &dynamodb.UpdateItemInput{
		TableName:                 &c.table.name,
		Key:                       Key{Partition: "calls#" + name, Sort: "-"}.item(),
		UpdateExpression:          new("SET schemaVersion = :schema, discardAt = :discard ADD callsMade :one"),
		ExpressionAttributeValues: Item{":schema": Number(Schema), ":discard": Number(expires.Unix()), ":one": Number(1)},
		ReturnValues:              types.ReturnValueAllNew,
	})
	if err != nil {
		return 0, fmt.Errorf("count the call %s: %w", name, err)
	}
	return Item(out.Attributes).Number("callsMade"), nil
}
