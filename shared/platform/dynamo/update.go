package dynamo

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
)

// UpdateOne is Update outside a transaction, where overlapping calls wait and do not fail.
// It is not idempotent: the SDK may send it twice. Its errors are Commit's.
func (t *Table) UpdateOne(ctx context.Context, key Key, update, condition Expression) error {
	write := t.Update(key, update, condition).Update
	_, err := t.client.UpdateItem(ctx, &dynamodb.UpdateItemInput{
		TableName: write.TableName, Key: write.Key, UpdateExpression: write.UpdateExpression,
		ConditionExpression: write.ConditionExpression, ExpressionAttributeValues: write.ExpressionAttributeValues,
	})
	return classify(err)
}
