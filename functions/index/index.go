// Package index writes the catalogue's changes, from its table's stream, to OpenSearch.
package index

import (
	"context"
	"log/slog"
	"time"

	"github.com/aws/aws-lambda-go/events"

	"seckill/shared/catalog"
	"seckill/shared/platform"
	"seckill/shared/platform/telemetry"
	"seckill/shared/search/indexing"
	"seckill/shared/seckill"
)

// Well inside the function's timeout.
const workTime = 10 * time.Second

// Handler takes a batch of the stream.
type Handler = func(context.Context, events.DynamoDBEvent) (events.DynamoDBEventResponse, error)

type function struct {
	indexer *indexing.Indexer
	now     func() time.Time
	log     telemetry.Log
}

// New returns the function.
func New(host *platform.Host) (Handler, error) {
	f := &function{indexer: indexing.New(host, catalog.New(host)), now: host.Now, log: host.Log()}
	return f.handle, host.Env.Err()
}

func (f *function) handle(ctx context.Context, event events.DynamoDBEvent) (events.DynamoDBEventResponse, error) {
	ctx, cancel := platform.WithReplyTime(ctx)
	defer cancel()
	var entries []seckill.CatalogEntry
	var sequenceNumbers []string
	for _, record := range event.Records {
		entry, err := catalog.EntryOf(record)
		if err != nil {
			// No retry would make it readable, and it must not block its shard.
			f.log.Warn(ctx, "dropped a stream record", slog.String("sequenceNumber", record.Change.SequenceNumber),
				telemetry.Error(err), telemetry.Count("IndexRecordsDropped", 1))
			continue
		}
		entries = append(entries, entry)
		sequenceNumbers = append(sequenceNumbers, record.Change.SequenceNumber)
	}
	var response events.DynamoDBEventResponse
	done, err := f.indexer.Apply(ctx, entries, f.now().Add(workTime))
	if err != nil {
		f.log.Warn(ctx, "changes were not indexed", telemetry.Error(err), telemetry.Count("IndexRecordsFailed", len(entries)-done))
		// Lambda delivers again from this record on.
		response.BatchItemFailures = []events.DynamoDBBatchItemFailure{{ItemIdentifier: sequenceNumbers[done]}}
	}
	return response, nil
}
