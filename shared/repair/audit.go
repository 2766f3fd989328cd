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

// tally is an audit under way.
type tally struct {
	After seckill.OrderID `json:"after"`
	// Start is the stock before any order was read.
	Start      seckill.Shard `json:"start"`
	Held       int64         `json:"held"`
	Sold       int64         `json:"sold"`
	WrongHolds int           `json:"wrongHolds"`
	OverLimit  int           `json:"overLimit"`
	StageSum   int64         `json:"stageSum"`
	// Holds is the place in the scan of the gate, which follows the orders.
	Holds uint64 `json:"holds"`
}

// Audit reads all of a sale's orders and changes nothing. It is exact when the sale is still;
// while orders move, it allows for just those that moved.
func (r *Repairer) Audit(ctx context.Context, sale seckill.Sale, cursor string, deadline time.Time) (Audit, error) {
	sum, err := seckill.DecodeCursor[tally](cursor)
	if err != nil {
		return Audit{}, err
	}
	if cursor == "" {
		stock, err := r.ledger.Stock(ctx, sale)
		if err != nil {
			return Audit{}, err
		}
		sum.Start = stock.Total()
	}
	finished, err := r.addUpOrders(ctx, sale, &sum, deadline)
	if err != nil {
		return Audit{}, err
	}
	audit, err := r.judge(ctx, sale, &sum, finished, deadline)
	if !finished || sum.Holds != 0 {
		audit.NextCursor = seckill.EncodeCursor(sum)
	}
	return audit, err
}

func (r *Repairer) addUpOrders(ctx context.Context, sale seckill.Sale, sum *tally, deadline time.Time) (finished bool, err error) {
	live := map[string][]seckill.Order{}
	finished = true
	for orders, err := range r.ledger.SaleOrders(ctx, sale.ID, sum.After, ordersPerBatch) {
		if err != nil {
			return false, err
		}
		// A gate that cannot be reached is reported by judge.
		stages, gateErr := r.gate.Stages(ctx, orders)
		sum.StageSum += stageSumOf(orders)
		for i, order := range orders {
			if gateErr == nil && r.wrong(stages[i], order) {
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
		if sum.After = orders[len(orders)-1].ID; len(orders) == ordersPerBatch && r.now().After(deadline) {
			finished = false
			break
		}
	}
	for _, buyer := range slices.Sorted(maps.Keys(live)) {
		if liveUnits(live[buyer]) <= sale.PeakLimit {
			continue
		}
		// One order may have closed, and another been placed, between the reads of the two.
		orders, err := r.ledger.Reread(ctx, live[buyer])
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

func (r *Repairer) judge(ctx context.Context, sale seckill.Sale, sum *tally, finished bool, deadline time.Time) (Audit, error) {
	stock, err := r.ledger.Stock(ctx, sale)
	if err != nil {
		return Audit{}, err
	}
	// The gate before the ledger, so that an edit between the two reads cannot make it seem ahead.
	view, gateErr := r.gate.ReadWithoutCheck(ctx, sale.ID)
	current, err := r.ledger.Sale(ctx, sale.ID)
	if err != nil {
		return Audit{}, err
	}
	end, live := stock.Total(), sum.Held+sum.Sold
	audit := Audit{
		Stock: sale.Stock, Available: end.Available, Held: sum.Held, Sold: sum.Sold,
		Queued: view.Queued, GateAvailable: view.Supply(view.Sale.Stock).Available, Problems: []string{},
	}
	problem := func(found bool, format string, args ...any) {
		if found {
			audit.Problems = append(audit.Problems, fmt.Sprintf(format, args...))
		}
	}
	// An edit during the audit leaves nothing firm to compare the stock and the limit with.
	if current.Version == sale.Version {
		problem(end.Available+end.Taken() != sale.Stock, "the stock is %d, but its shards account for %d units", sale.Stock, end.Available+end.Taken())
		problem(sum.OverLimit > 0, "%d buyers hold more than the limit of %d", sum.OverLimit, sale.PeakLimit)
		problem(finished && (live < sum.Start.Placed-end.Returned || live > end.Placed-sum.Start.Returned),
			"live orders have %d units, but %d have been taken from the stock", live, end.Taken())
	}
	problem(slices.ContainsFunc(stock, func(shard seckill.Shard) bool { return shard.Available < 0 }), "a shard of the stock is below zero")
	scanned := sum.Holds
	sum.Holds = 0
	switch {
	case gateErr == nil && r.contradicts(view, current):
		problem(true, "the gate has settings of the sale, or a deletion, that the ledger does not have")
	case sale.Finished(r.now()):
	case gateErr != nil:
		problem(true, "the gate cannot be reached")
	case !view.Open:
		problem(true, "the gate has no finished state for the sale, so nobody can buy")
	default:
		problem(view.Sale.Version < sale.Version && r.settled(sale.UpdatedAt), "the gate has version %d of the sale, not %d", view.Sale.Version, sale.Version)
		problem(sum.WrongHolds > 0, "%d holds at the gate are missing or behind their orders", sum.WrongHolds)
		inGroup, err := r.groupProblems(ctx, view)
		if err != nil {
			return Audit{}, err
		}
		audit.Problems = append(audit.Problems, inGroup...)
		if finished && (view.Confirmed() != end.Taken() || view.StageSum != sum.StageSum) {
			var ahead bool
			if ahead, sum.Holds, err = r.gateIsAhead(ctx, sale.ID, scanned, deadline); err != nil {
				return Audit{}, err
			}
			problem(ahead, "the gate has holds that are ahead of the ledger")
		}
	}
	audit.OK = len(audit.Problems) == 0
	return audit, nil
}

// groupProblems compares what the sale shares with its group at the gate: the line, and the buyers'
// totals, to which a sale that the ledger has lost would still add.
func (r *Repairer) groupProblems(ctx context.Context, view gate.View) ([]string, error) {
	var problems []string
	if view.Sale.HasLine() {
		line, err := r.ledger.Line(ctx, view.Sale.ID)
		if err != nil {
			return nil, err
		}
		if view.Line.Version >= line.Version && !reflect.DeepEqual(view.Line, line) {
			problems = append(problems, "the gate has a line that the ledger does not have")
		}
	}
	siblings, err := r.gate.Siblings(ctx, view.Sale.ID)
	if err != nil {
		return nil, err
	}
	for _, id := range siblings {
		sibling, err := r.saleOrBareID(ctx, id)
		if err != nil {
			return nil, err
		}
		if sibling.Version == 0 {
			problems = append(problems, fmt.Sprintf("the gate has sale %s in this group, and the ledger does not", id))
		}
	}
	return problems, nil
}
