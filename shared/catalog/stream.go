package catalog

import (
	"errors"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

// EntryOf returns what a record of the table's stream has written.
func EntryOf(record events.DynamoDBEventRecord) (seckill.CatalogEntry, error) {
	item := dynamo.Item{}
	for name, value := range record.Change.NewImage {
		if value.DataType() == events.DataTypeString {
			item[name] = dynamo.Text(value.String())
		} else if value.DataType() == events.DataTypeNumber {
			item[name] = &types.AttributeValueMemberN{Value: value.Number()}
		}
	}
	if item.Key().Partition != partition {
		return seckill.CatalogEntry{}, errors.New("the record holds no product")
	}
	return dynamo.Decode[seckill.CatalogEntry](item)
}
