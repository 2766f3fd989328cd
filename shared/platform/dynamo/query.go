package dynamo

import (
	"cmp"
	"context"
	"fmt"
	"iter"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
)

const maxPageSize = 1000

// Index names an index and its key attributes. An index lags behind its table.
type Index struct{ Name, Partition, Sort string }

// Primary is the table itself, which is read with strong consistency.
var Primary = Index{Partition: "pk", Sort: "sk"}

// Query reads one or more partitions of an index as one list, ordered by a unique sort key.
type Query struct {
	Index      Index
	Partitions []string
	// After and Before are exclusive bounds on the sort key; "" is no bound.
	After, Before string
	Descending    bool
	// PageSize is how many items to read from a partition at first. Each further read takes
	// twice as many, so that a filter that matches little costs few calls. 0 means maxPageSize.
	PageSize int32
}

// Items yields the query's items in order, and reads no further ahead than one page.
func (t *Table) Items(ctx context.Context, query Query) iter.Seq2[Item, error] {
	query.PageSize = cmp.Or(query.PageSize, maxPageSize)
	return func(yield func(Item, error) bool) {
		readers := make([]*partitionReader, len(query.Partitions))
		for i, partition := range query.Partitions {
			readers[i] = &partitionReader{table: t, query: query, partition: partition}
		}
		for {
			var first *partitionReader
			for _, reader := range readers {
				if err := reader.fill(ctx); err != nil {
					yield(nil, err)
					return
				}
				if len(reader.items) > 0 && (first == nil || (reader.head() < first.head()) != query.Descending) {
					first = reader
				}
			}
			if first == nil || !yield(first.items[0], nil) {
				return
			}
			first.items = first.items[1:]
		}
	}
}

// Decoded is Items with each item decoded. It ends at the first error.
func Decoded[T any](ctx context.Context, t *Table, query Query, decode func(Item) (T, error)) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for item, err := range t.Items(ctx, query) {
			var value T
			if err == nil {
				value, err = decode(item)
			}
			if !yield(value, err) || err != nil {
				return
			}
		}
	}
}

// from returns the rest of the query after the item with this sort key.
func (q Query) from(sortKey string) Query {
	if !q.Descending {
		q.After = max(q.After, sortKey)
	} else if q.Before == "" || sortKey < q.Before {
		q.Before = sortKey
	}
	return q
}

// partitionReader pages by bounds on the sort key, which stay valid when the last item read
// is deleted or leaves the index.
type partitionReader struct {
	table     *Table
	query     Query
	partition string
	items     []Item
	done      bool
}

func (r *partitionReader) head() string { return r.items[0].Text(r.query.Index.Sort) }

func (r *partitionReader) fill(ctx context.Context) error {
	for len(r.items) == 0 && !r.done {
		query := r.query
		if query.Before != "" && query.After >= query.Before {
			r.done = true
			return nil
		}
		out, err := r.table.client.Query(ctx, r.input())
		if err != nil {
			return fmt.Errorf("query %s: %w", r.partition, err)
		}
		for _, item := range out.Items {
			key := Item(item).Text(query.Index.Sort)
			if key != query.After && key != query.Before {
				r.items = append(r.items, item)
				r.query = query.from(key)
			}
		}
		r.query.PageSize = max(query.PageSize, min(2*query.PageSize, maxPageSize))
		r.done = len(out.LastEvaluatedKey) == 0 || len(out.Items) == 0
	}
	return nil
}

func (r *partitionReader) input() *dynamodb.QueryInput {
	query, index := r.query, r.query.Index
	condition, values := index.Partition+" = :partition", Item{":partition": Text(r.partition)}
	switch {
	case query.After != "" && query.Before != "":
		// A key condition has no exclusive range. fill drops the bounds, so leave room for them.
		condition += " AND " + index.Sort + " BETWEEN :after AND :before"
		values[":after"], values[":before"] = Text(query.After), Text(query.Before)
		query.PageSize += 2
	case query.After != "":
		condition += " AND " + index.Sort + " > :after"
		values[":after"] = Text(query.After)
	case query.Before != "":
		condition += " AND " + index.Sort + " < :before"
		values[":before"] = Text(query.Before)
	}
	input := &dynamodb.QueryInput{
		TableName: &r.table.name, KeyConditionExpression: &condition, ExpressionAttributeValues: values,
		ScanIndexForward: aws.Bool(!query.Descending), Limit: &query.PageSize, ConsistentRead: aws.Bool(index == Primary),
	}
	if index != Primary {
		input.IndexName = &index.Name
	}
	return input
}
