package reconcile

import (
	"context"
	"fmt"
	"time"

	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

const (
	reportsPartition = "reports"
	reportLifetime   = 7 * 24 * time.Hour
)

// cursorKey holds the schedule's cursor. The last report's would not do, since runs on demand store reports too.
var cursorKey = dynamo.SingleKey("reconcileCursor")

// saveReport keeps a report for about a week.
func (r *Reconciler) saveReport(ctx context.Context, report seckill.Report) error {
	item := dynamo.Document(dynamo.Key{Partition: reportsPartition, Sort: dynamo.TimeKey(report.StartedAt, report.ID)}, report)
	item["discardAt"] = dynamo.Number(report.StartedAt.Add(reportLifetime).Unix())
	if err := r.table.PutOne(ctx, item, dynamo.Expression{}); err != nil {
		return fmt.Errorf("save report %s: %w", report.ID, err)
	}
	return nil
}

// Reports lists reports, newest first.
func (r *Reconciler) Reports(ctx context.Context, request seckill.PageRequest) (seckill.Page[seckill.Report], error) {
	query := dynamo.Query{Index: dynamo.Primary, Partitions: []string{reportsPartition}, Descending: true}
	return dynamo.Page(ctx, r.table, query, request, dynamo.Decode[seckill.Report], nil)
}

// loadCursor returns where the last scheduled run stopped, or "" if it finished.
func (r *Reconciler) loadCursor(ctx context.Context) (string, error) {
	item, err := r.table.Get(ctx, cursorKey)
	if item == nil {
		return "", err
	}
	return dynamo.Decode[string](item)
}

func (r *Reconciler) saveCursor(ctx context.Context, cursor string) error {
	return r.table.PutOne(ctx, dynamo.Document(cursorKey, cursor), dynamo.Expression{})
}
