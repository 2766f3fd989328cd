// Package reconcile is the run that finds what a check of totals cannot. It has overdue work done,
// repairs every active sale, runs the tasks of other features, and stores a report.
package reconcile

import (
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"time"

	"seckill/shared/gate"
	"seckill/shared/ledger"
	"seckill/shared/platform"
	"seckill/shared/platform/dynamo"
	"seckill/shared/platform/queue"
	"seckill/shared/platform/telemetry"
	"seckill/shared/repair"
	"seckill/shared/seckill"
)

const (
	// Scheduler may fire a minute late, so only work later than this shows that a timer failed.
	overdueAfter = 90 * time.Second
	// Each task gets this long even if the sales have used up the run's time.
	minTaskTime      = 500 * time.Millisecond
	salesPerPage     = 100
	maxReportEntries = 100
)

// Reconciler makes reconcile runs.
type Reconciler struct {
	repairer *repair.Repairer
	ledger   *ledger.Ledger
	gate     *gate.Gate
	table    *dynamo.Table
	timers   queue.Queue[queue.Sweep]
	tasks    []namedTask
	random   *rand.Rand
	now      func() time.Time
	log      telemetry.Log
}

// New returns the reconciler that the schedule runs.
func New(host *platform.Host, l *ledger.Ledger, g *gate.Gate) *Reconciler {
	return newReconciler(host, l, g, queue.EventsIfDue)
}

// NewOnDemand returns the reconciler that an admin runs, which has Stripe's events read at once.
func NewOnDemand(host *platform.Host, l *ledger.Ledger, g *gate.Gate) *Reconciler {
	return newReconciler(host, l, g, queue.EventsNow)
}

func newReconciler(host *platform.Host, l *ledger.Ledger, g *gate.Gate, events queue.EventSweep) *Reconciler {
	return &Reconciler{
		repairer: repair.NewRepairer(host, l, g), ledger: l, gate: g, table: dynamo.LedgerTable(host), timers: queue.Timers(host),
		tasks: newTasks(host, l, g, events), random: host.Rand, now: host.Now, log: host.Log(),
	}
}

// runCursor is where a run stopped.
type runCursor struct {
	// Page is the cursor of the page of active sales, Sale the sale on it, and Within the cursor of that sale's repair.
	Page   string         `json:"page,omitempty"`
	Sale   seckill.SaleID `json:"sale,omitempty"`
	Within string         `json:"within,omitempty"`
}

// Resume is Run from where the last Resume stopped. The schedule calls it.
func (r *Reconciler) Resume(ctx context.Context, deadline time.Time) error {
	cursor, err := r.loadCursor(ctx)
	if err != nil {
		return err
	}
	report, err := r.Run(ctx, cursor, deadline)
	if err != nil || report.NextCursor == cursor {
		return err
	}
	return r.saveCursor(ctx, report.NextCursor)
}

// Run reconciles from the cursor until it is done or the deadline has passed, and stores its report.
// A part that fails is named in the report and does not stop the rest.
func (r *Reconciler) Run(ctx context.Context, cursor string, deadline time.Time) (seckill.Report, error) {
	report := seckill.Report{
		ID: seckill.Digest(seckill.KeyOrRandom("", r.random)), StartedAt: seckill.Instant(r.now()),
		Repaired: []seckill.SaleRepairs{}, Failures: []string{},
	}
	from, err := seckill.DecodeCursor[runCursor](cursor)
	if err != nil {
		return report, err
	}
	r.noteFailure(ctx, &report, "due work", r.requestDueWork(ctx, &report))
	visited := map[seckill.SaleID]bool{}
	if err := r.visitSales(ctx, from, deadline, visited, &report); err != nil {
		return report, err
	}
	if report.NextCursor == "" {
		r.noteFailure(ctx, &report, "stray sales", r.clearStraySales(ctx, visited, deadline, &report))
	}
	for _, task := range r.tasks {
		repairs, err := task.run(ctx, r.now().Add(max(deadline.Sub(r.now()), minTaskTime)))
		r.noteFailure(ctx, &report, task.name, err)
		report.Repairs += repairs
		if repairs > 0 {
			r.log.Warn(ctx, "repaired", slog.String("part", task.name), telemetry.Count("Repairs", repairs))
		}
	}
	report.FinishedAt = seckill.Instant(r.now())
	r.log.Info(ctx, "reconciled", slog.String("reportId", report.ID), slog.Int("sales", report.Sales),
		telemetry.Count("ReconcileRuns", 1), telemetry.Count("ReconcileFailures", len(report.Failures)))
	return report, r.saveReport(ctx, report)
}

// requestDueWork asks expire to do whatever is due, in case its timer did not fire.
func (r *Reconciler) requestDueWork(ctx context.Context, report *seckill.Report) error {
	due, err := r.ledger.OldestDue(ctx)
	if err != nil || due.IsZero() || due.After(r.now()) {
		return err
	}
	late := r.now().Sub(due)
	if late > overdueAfter {
		report.Overdue = true
		report.Repairs++
		r.log.Warn(ctx, "work is overdue", telemetry.Age("OverdueBy", late), telemetry.Count("Repairs", 1))
	}
	return r.timers.Send(ctx, queue.Sweep{Kind: queue.SweepDue})
}

// visitSales visits at least one sale, and sets report.NextCursor if it stops at the deadline.
func (r *Reconciler) visitSales(ctx context.Context, at runCursor, deadline time.Time, visited map[seckill.SaleID]bool, report *seckill.Report) error {
	for {
		page, err := r.ledger.ActiveSales(ctx, seckill.PageRequest{Limit: salesPerPage, Cursor: at.Page}, nil)
		if err != nil {
			return err
		}
		// If the sale at which the last run stopped has left the page, the whole page is visited.
		first := max(0, slices.IndexFunc(page.Items, func(sale seckill.Sale) bool { return sale.ID == at.Sale }))
		for _, sale := range page.Items[first:] {
			if sale.ID != at.Sale {
				at.Sale, at.Within = sale.ID, ""
			}
			if report.Sales > 0 && r.now().After(deadline) {
				report.NextCursor = seckill.EncodeCursor(at)
				return nil
			}
			progress, err := r.visit(ctx, sale.ID, at.Within, deadline, report)
			r.noteFailure(ctx, report, "sale "+string(sale.ID), err)
			report.Sales++
			visited[sale.ID] = true
			addRepairs(report, progress.SaleRepairs)
			at.Within = progress.NextCursor
			if at.Within != "" {
				report.NextCursor = seckill.EncodeCursor(at)
				return nil
			}
		}
		if page.NextCursor == "" {
			return nil
		}
		at = runCursor{Page: page.NextCursor}
	}
}

func addRepairs(report *seckill.Report, repairs seckill.SaleRepairs) {
	report.Repairs += repairs.Total()
	if repairs.Total() > 0 && len(report.Repaired) < maxReportEntries {
		report.Repaired = append(report.Repaired, repairs)
	}
}

// visit repairs a sale, and retires it once it is finished and cleared from the gate.
func (r *Reconciler) visit(ctx context.Context, id seckill.SaleID, cursor string, deadline time.Time, report *seckill.Report) (repair.Progress, error) {
	// The index's copy may be old, and an old end must not clear a sale that has been extended.
	sale, err := r.ledger.Sale(ctx, id)
	if err != nil || sale.Retired {
		return repair.Progress{}, err
	}
	finished := sale.Finished(r.now())
	progress, err := r.repairer.Repair(ctx, sale, cursor, deadline)
	if err != nil || progress.NextCursor != "" || !finished {
		return progress, err
	}
	// A retired sale is not announced, so send sale.ended now if no run has done so.
	if err := r.ledger.AnnounceEnd(ctx, id, r.now()); err != nil {
		return progress, err
	}
	report.Cleared++
	_, err = r.ledger.EditSale(ctx, id, func(sale seckill.Sale) (seckill.Sale, error) { return sale.Retire(r.now()), nil })
	return progress, err
}

// clearStraySales clears the sales that the gate has and that no run visits, because the ledger has
// lost them or retired them.
func (r *Reconciler) clearStraySales(ctx context.Context, visited map[seckill.SaleID]bool, deadline time.Time, report *seckill.Report) error {
	registered, err := r.gate.Registered(ctx)
	if err != nil {
		return err
	}
	for _, id := range registered {
		if visited[id] || r.now().After(deadline) {
			continue
		}
		discarded, err := r.repairer.ClearStray(ctx, id, deadline)
		if discarded {
			addRepairs(report, seckill.SaleRepairs{SaleID: id, Rebuilds: 1})
		}
		if err != nil {
			return fmt.Errorf("sale %s: %w", id, err)
		}
	}
	return nil
}

func (r *Reconciler) noteFailure(ctx context.Context, report *seckill.Report, part string, err error) {
	if err != nil && len(report.Failures) < maxReportEntries {
		report.Failures = append(report.Failures, fmt.Sprintf("%s: %.500v", part, err))
		r.log.Warn(ctx, "a part of reconcile failed", slog.String("part", part), telemetry.Error(err))
	}
}
