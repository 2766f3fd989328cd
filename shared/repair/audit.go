package repair

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"time"

	"seckill/shared/gate"
	"seckill/shared/seckill"
)

// Audit is what a sale's orders add up to, beside what its stock and the gate say.
type Audit struct {
	OK            bool     `json:"ok" doc:"No problem has been found."`
	Stock         int64    `json:"stock"`
	Available     int64    `json:"available" doc:"Units that the ledger has left."`
	Held          int64    `json:"held" doc:"Units in unpaid orders."`
	Sold          int64    `json:"sold" doc:"Units in paid orders."`
	Queued        int64    `json:"queued" doc:"Units won at the gate and not yet confirmed by the ledger."`
	GateAvailable int64    `json:"gateAvailable" doc:"Units that the gate has left."`
	Problems      []string `json:"problems" nullable:"false"`
	NextCursor    string   `json:"nextCursor,omitempty" doc:"Call again with this as cursor. Only the last answer has the full figures."`
}

func (a *Audit) addProblem(format string, args ...any) {
	a.Problems = append(a.Problems, fmt.Sprintf(format, args...))
}

// auditCursor is where an audit stopped, with its sums so far.
type auditCursor struct {
	After seckill.OrderID `json:"after"`
	// Start is the stock before any order was read.
	Start      seckill.Shard `json:"start"`
	Held       int64         `json:"held"`
	Sold       int64         `json:"sold"`
	WrongHolds int           `json:"wrongHolds"`
	OverLimit  int           `json:"overLimit"`
	StageSum   int64         `json:"stageSum"`
	// HoldScan is the cursor of the scan of the gate's holds, which comes after the orders.
	HoldScan uint64 `json:"holds"`
}

// Audit reads all of a sale's orders and changes nothing. It is exact while no order changes;
// otherwise it allows for just the units that were placed or returned while it ran.
func (c *Checker) Audit(ctx context.Context, sale seckill.Sale, cursor string, deadline time.Time) (Audit, error) {
	sum, err := seckill.DecodeCursor[auditCursor](cursor)
	if err != nil {
		return Audit{}, err
	}
	if cursor == "" {
		stock, err := c.ledger.Stock(ctx, sale)
		if err != nil {
			return Audit{}, err
		}
		sum.Start = stock.Total()
	}
	finished, err := c.addUpOrders(ctx, sale, &sum, deadline)
	if err != nil {
		return Audit{}, err
	}
	audit, err := c.compare(ctx, sale, &sum, finished, deadline)
	if !finished || sum.HoldScan != 0 {
		audit.NextCursor = seckill.EncodeCursor(sum)
	}
	return audit, err
}

func (c *Checker) addUpOrders(ctx context.Context, sale seckill.Sale, sum *auditCursor, deadline time.Time) (finished bool, err error) {
	live := map[string][]seckill.Order{}
	finished = true
	for orders, err := range c.ledger.SaleOrders(ctx, sale.ID, sum.After, ordersPerBatch) {
		if err != nil {
			return false, err
		}
		// A gate that cannot be reached is reported by compare.
		stages, gateErr := c.gate.Stages(ctx, orders)
		sum.StageSum += stageSumOf(orders)
		for i, order := range orders {
			if gateErr == nil && c.holdIsWrong(stages[i], order) {
				sum.WrongHolds++
			}
			if order.Live() {
				live[order.Buyer] = append(live[order.Buyer], seckill.Order{ID: order.ID, Status: order.Status, Quantity: order.Quantity})
			}
			switch order.Status {
			case seckill.StatusPendingPayment:
				sum.Held += order.Quantity
			case seckill.StatusPaid:
				sum.Sold += order.Quantity
			default:
			}
		}
		sum.After = orders[len(orders)-1].ID
		if len(orders) == ordersPerBatch && c.now().After(deadline) {
			finished = false
			break
		}
	}
	for _, buyer := range slices.Sorted(maps.Keys(live)) {
		if liveUnits(live[buyer]) <= sale.PeakLimit {
			continue
		}
		// One order may have closed, and another been placed, between the reads of the two.
		orders, err := c.ledger.Reread(ctx, live[buyer])
		if err != nil {
			return false, err
		}
		if liveUnits(orders) > sale.PeakLimit {
			sum.OverLimit++
		}
	}
	return finished, nil
}

func liveUnits(orders []seckill.Order) (units int64) {
	for _, order := range orders {
		if order.Live() {
			units += order.Quantity
		}
	}
	return units
}

// compare sets the sums of the orders against the stock and the gate.
func (c *Checker) compare(ctx context.Context, sale seckill.Sale, sum *auditCursor, finished bool, deadline time.Time) (Audit, error) {
	stock, err := c.ledger.Stock(ctx, sale)
	if err != nil {
		return Audit{}, err
	}
	// The gate before the ledger, so that an edit between the two reads cannot make it seem ahead.
	view, gateErr := c.gate.ReadWithoutCheck(ctx, sale.ID)
	current, err := c.ledger.Sale(ctx, sale.ID)
	if err != nil {
		return Audit{}, err
	}
	end := stock.Total()
	audit := Audit{
		Stock: sale.Stock, Available: end.Available, Held: sum.Held, Sold: sum.Sold,
		Queued: view.Queued, GateAvailable: view.Supply(view.Sale.Stock).Available, Problems: []string{},
	}
	// An edit during the audit leaves nothing firm to compare the stock and the limit with.
	if current.Version == sale.Version {
		audit.compareStock(sale, end, sum, finished)
	}
	if slices.ContainsFunc(stock, func(shard seckill.Shard) bool { return shard.Available < 0 }) {
		audit.addProblem("a shard of the stock is below zero")
	}
	scanned := sum.HoldScan
	sum.HoldScan = 0
	switch {
	case gateErr == nil && c.contradicts(view, current):
		audit.addProblem("the gate has settings of the sale, or a deletion, that the ledger does not have")
	case sale.Finished(c.now()):
		// The gate need not have a finished sale.
	case gateErr != nil:
		audit.addProblem("the gate cannot be reached")
	case !view.Open:
		audit.addProblem("the gate has no finished state for the sale, so nobody can buy")
	default:
		if view.Sale.Version < sale.Version && c.settled(sale.UpdatedAt) {
			audit.addProblem("the gate has version %d of the sale, not %d", view.Sale.Version, sale.Version)
		}
		if sum.WrongHolds > 0 {
			audit.addProblem("%d holds at the gate are missing or behind their orders", sum.WrongHolds)
		}
		if err := c.compareGroup(ctx, view, &audit); err != nil {
			return Audit{}, err
		}
		if finished && (view.Confirmed() != end.Taken() || view.StageSum != sum.StageSum) {
			ahead, next, err := c.gateIsAhead(ctx, sale.ID, scanned, deadline)
			if err != nil {
				return Audit{}, err
			}
			sum.HoldScan = next
			if ahead {
				audit.addProblem("the gate has holds that are ahead of the ledger")
			}
		}
	}
	audit.OK = len(audit.Problems) == 0
	return audit, nil
}

// compareStock sets the sale's settings and the sums of its orders against the stock at the audit's end.
func (a *Audit) compareStock(sale seckill.Sale, end seckill.Shard, sum *auditCursor, finished bool) {
	if end.Available+end.Taken() != sale.Stock {
		a.addProblem("the stock is %d, but its shards account for %d units", sale.Stock, end.Available+end.Taken())
	}
	if sum.OverLimit > 0 {
		a.addProblem("%d buyers hold more than the limit of %d", sum.OverLimit, sale.PeakLimit)
	}
	live := sum.Held + sum.Sold
	if finished && (live < sum.Start.Placed-end.Returned || live > end.Placed-sum.Start.Returned) {
		a.addProblem("live orders have %d units, but %d have been taken from the stock", live, end.Taken())
	}
}

// compareGroup compares what the sale shares with its group at the gate: the line, and the buyers'
// totals, to which a sale that the ledger has lost would still add.
func (c *Checker) compareGroup(ctx context.Context, view gate.View, audit *Audit) error {
	if view.Sale.HasLine() {
		line, err := c.ledger.Line(ctx, view.Sale.ID)
		if err != nil {
			return err
		}
		if view.Line.Version >= line.Version && !reflect.DeepEqual(view.Line, line) {
			audit.addProblem("the gate has a line that the ledger does not have")
		}
	}
	siblings, err := c.gate.Siblings(ctx, view.Sale.ID)
	if err != nil {
		return err
	}
	for _, id := range siblings {
		sibling, err := c.saleOrBareID(ctx, id)
		if err != nil {
			return err
		}
		if sibling.Version == 0 {
			audit.addProblem("the gate has sale %s in this group, and the ledger does not", id)
		}
	}
	return nil
}
