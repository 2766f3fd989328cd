package dynamo

import (
	"encoding/json"
	"fmt"
	"strconv"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
)

// Schema is the version of the stored format, which every item carries.
const Schema = 1

// Key is an item's primary key.
type Key struct{ Partition, Sort string }

func (k Key) item() Item {
	return Item{"pk": Text(k.Partition), "sk": Text(k.Sort)}
}

// Item is a set of attributes, or of an expression's values.
type Item map[string]types.AttributeValue

// NewItem returns an item with nothing but its key and the schema version.
func NewItem(key Key) Item {
	item := key.item()
	item["schemaVersion"] = Number(Schema)
	return item
}

// Document returns an item that holds value as JSON. What a key or a condition needs goes
// beside it as an attribute; one string is far cheaper to marshal than a map of attributes.
// It panics if value has no JSON form, which only a programming error can cause.
func Document(key Key, value any) Item {
	text, err := json.Marshal(value)
	if err != nil {
		panic(fmt.Errorf("item %v: %w", key, err))
	}
	item := NewItem(key)
	item["doc"] = Text(string(text))
	return item
}

// Decode reads an item's document.
func Decode[T any](item Item) (T, error) {
	var value T
	schema := item.Number("schemaVersion")
	if schema != Schema {
		return value, fmt.Errorf("item %v has schema version %d; this release reads %d", item.Key(), schema, Schema)
	}
	if err := json.Unmarshal([]byte(item.Text("doc")), &value); err != nil {
		return value, fmt.Errorf("item %v: %w", item.Key(), err)
	}
	return value, nil
}

// Key returns the item's primary key.
func (i Item) Key() Key { return Key{Partition: i.Text("pk"), Sort: i.Text("sk")} }

// Text returns a string attribute, or "" if it is absent.
func (i Item) Text(name string) string {
	if value, ok := i[name].(*types.AttributeValueMemberS); ok {
		return value.Value
	}
	return ""
}

// Number returns a whole-number attribute, or 0 if it is absent.
func (i Item) Number(name string) int64 {
	if value, ok := i[name].(*types.AttributeValueMemberN); ok {
		number, _ := strconv.ParseInt(value.Value, 10, 64) // Only Number writes these.
		return number
	}
	return 0
}

// Text makes a string attribute.
func Text(value string) types.AttributeValue { return &types.AttributeValueMemberS{Value: value} }

// Number makes a number attribute.
func Number(value int64) types.AttributeValue {
	return &types.AttributeValueMemberN{Value: strconv.FormatInt(value, 10)}
}

// TimeKey makes a sort key that orders by time. The id keeps it unique, which paging relies on.
func TimeKey(at time.Time, id string) string {
	return at.UTC().Format("2006-01-02T15:04:05.000Z") + "#" + id
}
