package repair

import (
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"time"

	"seckill/shared/platform"
	"seckill/shared/platform/queue"
	"seckill/shared/platform/telemetry"
	"seckill/shared/seckill"
)

const (
	// Scheduler may fire a minute late, so only work later than this shows that a timer failed.
	overdueAfter     = 90 * time.Second
	choreTime        = 500 * time.Millisecond
	salesPerPage     = 100
	maxReportEntries = 100
)

// Reconciler visits every active sale, and so finds what a check of totals cannot.
type Reconciler struct {
	*Repairer
	orders queue.Queue[seckill.Attempt]
	timers queue.Queue[queue.Sweep]
	random *rand.Rand
	chores []namedChore
}

// Task is a further part of each run. It must be safe to run twice at once.
type Task func(ctx context.Context, deadline time.Time) (repairs int, err error)

type namedChore struct {
	name string
	run  Task
}

// NewReconciler returns a reconciler.
func NewReconciler(host *platform.Host, repairer *Repairer) *Reconciler {
	return &Reconciler{Repairer: repairer, orders: queue.Orders(host), timers: queue.Timers(host), random: host.Rand}
}

// AddTask adds a chore to each run. Chores come after the sales, and have at least choreTime each.
func (r *Reconciler) AddTask(name string, chore Task) {
	r.chores = append(r.chores, namedChore{name: name, run: chore})
}

// round is where a run stopped.
type round struct {
	// Page is the page of active sales, Sale the sale on it, and Within the place in that sale.
	Page   string         `json:"page,omitempty"`
	Sale   seckill.SaleID `json:"sale,omitempty"`
	Within string         `json:"within,omitempty"`
}

// Run reconciles from the cursor until it is done or the deadline has passed, and stores its report.
// A part that fails is named in the report and does not stop the rest.
func (r *Reconciler) Run(ctx context.Context, cursor string, deadline time.Time) (seckill.Report, error) {
	report := seckill.Report{
		ID: seckill.Digest(seckill.KeyOrRandom("", r.random)), StartedAt: seckill.Instant(r.now()),
		Repaired: []seckill.SaleRepairs{}, Failures: []string{},
	}
	from, err := seckill.DecodeCursor[round](cursor)
	if err != nil {
		return report, err
	}
	r.noteFailure(ctx, &report, "due work", r.handOverDueWork(ctx, &report))
	visited := map[seckill.SaleID]bool{}
	if err := r.visitSales(ctx, from, deadline, visited, &report); err != nil {
		return report, err
	}
	if report.NextCursor == "" {
		r.noteFailure(ctx, &report, "stray sales", r.clearStraySales(ctx, visited, deadline, &report))
	}
	for _, chore := range r.chores {
		repairs, err := chore.run(ctx, r.now().Add(max(deadline.Sub(r.now()), choreTime)))
		r.noteFailure(ctx, &report, chore.name, err)
		if report.Repairs += repairs; repairs > 0 {
			r.log.Warn(ctx, "repaired", slog.String("part", chore.name), telemetry.Count("Repairs", repairs))
		}
	}
	report.FinishedAt = seckill.Instant(r.now())
	r.log.Info(ctx, "reconciled", slog.String("reportId", report.ID), slog.Int("sales", report.Sales),
		telemetry.Count("ReconcileRuns", 1), telemetry.Count("ReconcileFailures", len(report.Failures)))
	return report, r.ledger.SaveReport(ctx, report)
}

func (r *Reconciler) handOverDueWork(ctx context.Context, report *seckill.Report) error {
	due, err := r.ledger.OldestDue(ctx)
	if err != nil || due.IsZero() || due.After(r.now()) {
		return err
	}
	if late := r.now().Sub(due); late > overdueAfter {
		report.Overdue = true
		report.Repairs++
		r.log.Warn(ctx, "work is overdue", telemetry.Age("OverdueBy", late), telemetry.Count("Repairs", 1))
	}
	return r.timers.Send(ctx, queue.Sweep{})
}

func (r *Reconciler) visitSales(ctx context.Context, at round, deadline time.Time, visited map[seckill.SaleID]bool, report *seckill.Report) error {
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
			if at.Within = progress.NextCursor; at.Within != "" {
				report.NextCursor = seckill.EncodeCursor(at)
				return nil
			}
		}
		if at = (round{Page: page.NextCursor}); at.Page == "" {
			return nil
		}
	}
}

func addRepairs(report *seckill.Report, repairs seckill.SaleRepairs) {
	report.Repairs += repairs.Total()
	if repairs.Total() > 0 && len(report.Repaired) < maxReportEntries {
		report.Repaired = append(report.Repaired, repairs)
	}
}

func (r *Reconciler) visit(ctx context.Context, id seckill.SaleID, cursor string, deadline time.Time, report *seckill.Report) (Progress, error) {
	// The index's copy may be old, and an old end must not clear a sale that has been extended.
	sale, err := r.ledger.Sale(ctx, id)
	if err != nil || sale.Retired {
		return Progress{}, err
	}
	finished := sale.Finished(r.now())
	progress, err := r.Repair(ctx, sale, cursor, deadline)
	if err != nil || progress.NextCursor != "" || !finished {
		return progress, err
	}
	// The last chance, if reconcile has not run since the sale ended.
	if err := r.ledger.AnnounceEnd(ctx, id, r.now()); err != nil {
		return progress, err
	}
	report.Cleared++
	_, err = r.ledger.EditSale(ctx, id, func(sale seckill.Sale) (seckill.Sale, error) { return sale.Retire(r.now()), nil })
	return progress, err
}

func (r *Reconciler) noteFailure(ctx context.Context, report *seckill.Report, part string, err error) {
	if err != nil && len(report.Failures) < maxReportEntries {
		report.Failures = append(report.Failures, fmt.Sprintf("%s: %.500v", part, err))
		r.log.Warn(ctx, "a part of reconcile failed", slog.String("part", part), telemetry.Error(err))
	}
}
