package dynamo

import (
	"context"
	"maps"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
)

// Expression is a condition or an update with its values. Attribute names are written out,
// so none may be one of DynamoDB's reserved words. The zero value is no condition.
type Expression struct {
	Text   string
	Values Item
}

// Absent holds if the item does not exist.
var Absent = Expression{Text: "attribute_not_exists(pk)"}

// AtVersion holds if the item has this version. Version 0 is an item that does not exist.
func AtVersion(version int64) Expression {
	if version == 0 {
		return Absent
	}
	return Expression{Text: "version = :version", Values: Item{":version": Number(version)}}
}

func (e Expression) text() *string {
	if e.Text == "" {
		return nil
	}
	return &e.Text
}

// Write is one action of a transaction. A transaction has at most 100, and names an item once.
type Write = types.TransactWriteItem

// Put writes a whole item on a condition.
func (t *Table) Put(item Item, condition Expression) Write {
	return Write{Put: &types.Put{
		TableName: &t.name, Item: item, ConditionExpression: condition.text(), ExpressionAttributeValues: condition.Values,
	}}
}

// Update changes attributes of an item on a condition.
func (t *Table) Update(key Key, update, condition Expression) Write {
	values := Item{}
	maps.Copy(values, update.Values)
	maps.Copy(values, condition.Values)
	return Write{Update: &types.Update{
		TableName: &t.name, Key: key.item(), UpdateExpression: update.text(),
		ConditionExpression: condition.text(), ExpressionAttributeValues: values,
	}}
}

// Check makes a transaction depend on an item that it does not change.
func (t *Table) Check(key Key, condition Expression) Write {
	return Write{ConditionCheck: &types.ConditionCheck{
		TableName: &t.name, Key: key.item(), ConditionExpression: condition.text(), ExpressionAttributeValues: condition.Values,
	}}
}

// Commit makes all the writes or none. It returns ErrStale if a condition failed, and
// ErrContended if DynamoDB was too busy. After any other error the writes may have been made.
func (t *Table) Commit(ctx context.Context, writes ...Write) error {
	if len(writes) == 0 {
		return nil
	}
	_, err := t.client.TransactWriteItems(ctx, &dynamodb.TransactWriteItemsInput{TransactItems: writes})
	return classify(err)
}

// PutOne writes one item outside a transaction, at half the cost. Its errors are Commit's.
func (t *Table) PutOne(ctx context.Context, item Item, condition Expression) error {
	_, err := t.client.PutItem(ctx, &dynamodb.PutItemInput{
		TableName: &t.name, Item: item, ConditionExpression: condition.text(), ExpressionAttributeValues: condition.Values,
	})
	return classify(err)
}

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
