package ledger

import (
	"context"
	"time"

	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

const (
	reports        = "reports"
	reportLifetime = 7 * 24 * time.Hour
)

// reconcileCursor has a key of its own, since runs on demand store reports too.
var reconcileCursor = dynamo.SingleKey("reconcileCursor")

// SaveReport keeps a report for about a week.
func (l *Ledger) SaveReport(ctx context.Context, report seckill.Report) error {
	item := dynamo.Document(dynamo.Key{Partition: reports, Sort: dynamo.TimeKey(report.StartedAt, report.ID)}, report)
	item["discardAt"] = dynamo.Number(report.StartedAt.Add(reportLifetime).Unix())
	return l.table.PutOne(ctx, item, dynamo.Expression{})
}

// Reports lists reports, newest first.
func (l *Ledger) Reports(ctx context.Context, request seckill.PageRequest) (seckill.Page[seckill.Report], error) {
	query := dynamo.Query{Index: dynamo.Primary, Partitions: []string{reports}, Descending: true}
	return dynamo.Page(ctx, l.table, query, request, dynamo.Decode[seckill.Report], nil)
}

// ReconcileCursor returns where the last scheduled run stopped, or "" if it finished.
func (l *Ledger) ReconcileCursor(ctx context.Context) (string, error) {
	item, err := l.table.Get(ctx, reconcileCursor)
	if item == nil {
		return "", err
	}
	return dynamo.Decode[string](item)
}

// SaveReconcileCursor sets what ReconcileCursor returns.
func (l *Ledger) SaveReconcileCursor(ctx context.Context, cursor string) error {
	return l.table.PutOne(ctx, dynamo.Document(reconcileCursor, cursor), dynamo.Expression{})
}
