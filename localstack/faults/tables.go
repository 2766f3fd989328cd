package faults

import (
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"seckill/shared/platform/dynamo"
)

const maxBatchWrites = 25

// Change is an item as a write has left it.
type Change struct {
	Key dynamo.Key
	// Item is nil if it was deleted.
	Item dynamo.Item
}

// tables follows what is written to DynamoDB. Indexes lag because they are read from a second
// table on the emulator, which gets each write late.
type tables struct {
	world     *World
	client    *dynamodb.Client
	indexes   map[string][]dynamo.Index
	locked    map[address]bool
	busyUntil map[partition]time.Time
	// indexed has the items that are or were in an index; behind has their writes that none shows yet.
	indexed map[address]bool
	behind  []lateWrite
}

type lateWrite struct {
	address
	request types.WriteRequest
	shownAt time.Time
}

func laggingName(table string) string { return table + "-lagging" }

func newTables(w *World) *tables {
	t := &tables{
		world: w, client: dynamodb.NewFromConfig(w.AWS), indexes: map[string][]dynamo.Index{},
		locked: map[address]bool{}, busyUntil: map[partition]time.Time{}, indexed: map[address]bool{},
	}
	for _, table := range w.Tables {
		described := must(t.client.DescribeTable(background, &dynamodb.DescribeTableInput{TableName: &table.Name})).Table
		// The emulator discards by the real clock, for which all simulated time is long past.
		must(t.client.UpdateTimeToLive(background, &dynamodb.UpdateTimeToLiveInput{
			TableName: &table.Name, TimeToLiveSpecification: &types.TimeToLiveSpecification{AttributeName: aws.String("discardAt"), Enabled: aws.Bool(false)},
		}))
		lagging := &dynamodb.CreateTableInput{
			TableName: aws.String(laggingName(table.Name)), BillingMode: types.BillingModePayPerRequest,
			KeySchema: described.KeySchema, AttributeDefinitions: described.AttributeDefinitions,
		}
		for _, index := range described.GlobalSecondaryIndexes {
			lagging.GlobalSecondaryIndexes = append(lagging.GlobalSecondaryIndexes,
				types.GlobalSecondaryIndex{IndexName: index.IndexName, KeySchema: index.KeySchema, Projection: index.Projection})
			t.indexes[table.Name] = append(t.indexes[table.Name],
				dynamo.Index{Name: *index.IndexName, Partition: *index.KeySchema[0].AttributeName, Sort: *index.KeySchema[1].AttributeName})
		}
		must(t.client.CreateTable(background, lagging))
		w.t.Cleanup(func() {
			must(t.client.DeleteTable(background, &dynamodb.DeleteTableInput{TableName: &table.Name}))
			must(t.client.DeleteTable(background, &dynamodb.DeleteTableInput{TableName: lagging.TableName}))
		})
	}
	return t
}

func (t *tables) indexesOf(table string, item dynamo.Item) []dynamo.Index {
	return slices.DeleteFunc(slices.Clone(t.indexes[table]), func(index dynamo.Index) bool {
		return item[index.Partition] == nil || item[index.Sort] == nil
	})
}

// written tells the watchers, and in time the indexes, of writes that have succeeded.
func (t *tables) written(writes []write) {
	var changes []Change
	for _, write := range writes {
		change := Change{Key: write.item.Key()}
		switch write.kind {
		case conditionCheck:
			continue
		case put:
			change.Item = write.item
		case update:
			change.Item = must(t.client.GetItem(background, &dynamodb.GetItemInput{TableName: &write.table, Key: write.item})).Item
		case remove:
		}
		changes = append(changes, change)
		t.indexLater(write, change.Item)
	}
	if changes != nil {
		for _, watch := range t.world.OnCommit {
			watch(changes)
		}
	}
}

func (t *tables) indexLater(write write, item dynamo.Item) {
	late := lateWrite{address: write.address()}
	if !t.indexed[late.address] && len(t.indexesOf(write.table, item)) == 0 {
		return
	}
	t.indexed[late.address] = true
	late.shownAt = time.Now().Add(t.world.Draw(Span{Max: t.world.Profile.IndexLag}))
	if item == nil {
		late.request.DeleteRequest = &types.DeleteRequest{Key: write.item}
	} else {
		late.request.PutRequest = &types.PutRequest{Item: item}
	}
	t.behind = append(t.behind, late)
}

// catchUp brings the indexes to where they are by now. An item's writes show in their order.
func (t *tables) catchUp() {
	due, waiting := map[address]types.WriteRequest{}, map[address]bool{}
	t.behind = slices.DeleteFunc(t.behind, func(late lateWrite) bool {
		if waiting[late.address] = waiting[late.address] || late.shownAt.After(time.Now()); !waiting[late.address] {
			due[late.address] = late.request
		}
		return !waiting[late.address]
	})
	if len(t.behind) > 0 {
		t.world.Injected["lagging index"]++
	}
	requests := map[string][]types.WriteRequest{}
	for item, request := range due {
		requests[item.table] = append(requests[item.table], request)
	}
	for table, requests := range requests {
		for batch := range slices.Chunk(requests, maxBatchWrites) {
			must(t.client.BatchWriteItem(background, &dynamodb.BatchWriteItemInput{RequestItems: map[string][]types.WriteRequest{laggingName(table): batch}}))
		}
	}
}

// Scan reads a whole table, named by its logical id, in no time and with no fault.
func (w *World) Scan(table string) (items []dynamo.Item) {
	input := &dynamodb.ScanInput{TableName: aws.String(w.Tables[table].Name)}
	for pages := dynamodb.NewScanPaginator(w.tables.client, input); pages.HasMorePages(); {
		for _, item := range must(pages.NextPage(background)).Items {
			items = append(items, item)
		}
	}
	return items
}
