package repair

import (
	"context"
	"errors"
	"time"

	"seckill/shared/gate"
	"seckill/shared/platform"
	"seckill/shared/seckill"
)

var errLostAgain = platform.Temporary(errors.New("the gate lost the sale again while it was being rebuilt"))

// Progress is the result of work on one sale.
type Progress struct {
	seckill.SaleRepairs
	NextCursor string `json:"nextCursor,omitempty" doc:"Call again with this as cursor to carry on."`
	// stageSum adds up the stages of all the sale's orders, once a replay has reached the last.
	stageSum int64
}

// place is where work on a sale stopped.
type place struct {
	// Epoch is the state that the orders up to After have been replayed into.
	Epoch string          `json:"epoch,omitempty"`
	After seckill.OrderID `json:"after,omitempty"`
	// StageSum adds up the stages of those orders.
	StageSum int64 `json:"stageSum,omitempty"`
	// Scan is where the clearing of a finished sale stopped.
	Scan string `json:"scan,omitempty"`
}

// Replay brings a sale's settings and every one of its orders to the gate, and opens it there;
// a finished sale it clears instead. It stops soon after the deadline, having made some progress.
func (r *Repairer) Replay(ctx context.Context, sale seckill.Sale, cursor string, deadline time.Time) (Progress, error) {
	progress := Progress{SaleRepairs: seckill.SaleRepairs{SaleID: sale.ID}}
	from, err := seckill.DecodeCursor[place](cursor)
	if err != nil {
		return progress, err
	}
	var stopped *place
	if sale.Finished(r.now()) {
		stopped, err = r.clear(ctx, sale, from, deadline)
	} else {
		stopped, err = r.replay(ctx, sale, from, deadline, &progress)
	}
	if (errors.Is(err, errLostAgain) || progress.Total() > 0) && r.finishedMeanwhile(ctx, sale.ID) {
		// What looked like a loss was the clearing of the sale.
		return Progress{SaleRepairs: seckill.SaleRepairs{SaleID: sale.ID}}, nil
	}
	if stopped != nil {
		progress.NextCursor = seckill.EncodeCursor(stopped)
	}
	r.record(ctx, progress.SaleRepairs)
	return progress, err
}

func (r *Repairer) finishedMeanwhile(ctx context.Context, id seckill.SaleID) bool {
	sale, err := r.ledger.Sale(ctx, id)
	return err == nil && sale.Finished(r.now())
}

// load brings the sale's settings to the gate, and returns its counts there.
func (r *Repairer) load(ctx context.Context, sale seckill.Sale, repairs *seckill.SaleRepairs) (gate.Counts, error) {
	had, err := r.gate.Load(ctx, sale)
	if err != nil {
		return gate.Counts{}, err
	}
	if had == 0 {
		if err := r.gate.Register(ctx, sale.ID); err != nil {
			return gate.Counts{}, err
		}
	}
	if had == 0 && r.settled(sale.CreatedAt) {
		repairs.Rebuilds++
	} else if had > 0 && had < sale.Version && r.settled(sale.UpdatedAt) {
		repairs.Settings++
	}
	return r.gate.CountsOf(ctx, sale.ID)
}

func (r *Repairer) replay(ctx context.Context, sale seckill.Sale, from place, deadline time.Time, progress *Progress) (*place, error) {
	repairs := &progress.SaleRepairs
	// The state is made before the orders are read. An order that lands later is applied by place.
	counts, err := r.load(ctx, sale, repairs)
	if err != nil {
		return nil, err
	}
	if from.Epoch != counts.Epoch {
		from = place{Epoch: counts.Epoch}
	}
	for orders, err := range r.ledger.SaleOrders(ctx, sale.ID, from.After, ordersPerBatch) {
		if err != nil {
			return nil, err
		}
		if err := r.replayBatch(ctx, sale, orders, repairs); err != nil {
			return nil, err
		}
		from.StageSum += stageSumOf(orders)
		if from.After = orders[len(orders)-1].ID; len(orders) == ordersPerBatch && r.now().After(deadline) {
			return &from, nil
		}
	}
	progress.stageSum = from.StageSum
	if counts.Open {
		return nil, nil
	}
	opened, err := r.gate.Open(ctx, sale.ID, from.Epoch)
	if err == nil && !opened {
		err = errLostAgain
	}
	return nil, err
}

// stageSumOf is what gate.Counts.StageSum should be for the orders.
func stageSumOf(orders []seckill.Order) (sum int64) {
	for _, order := range orders {
		sum += int64(order.Stage())
	}
	return sum
}

func (r *Repairer) replayBatch(ctx context.Context, sale seckill.Sale, orders []seckill.Order, repairs *seckill.SaleRepairs) error {
	stages, err := r.gate.Stages(ctx, orders)
	if err != nil {
		return err
	}
	var behind []seckill.Order
	wrong := 0
	for i, order := range orders {
		if stages[i] < order.Stage() {
			behind = append(behind, order)
		}
		if r.wrong(stages[i], order) {
			wrong++
		}
	}
	if _, err := r.gate.Apply(ctx, sale.ID, seckill.HoldsOf(behind...)); err != nil {
		return err
	}
	repairs.Holds += wrong
	if len(orders) == ordersPerBatch {
		// Renews the note, so that requests start no second replay beside a long one.
		_, err = r.gate.Load(ctx, sale)
	}
	return err
}

func (r *Repairer) clear(ctx context.Context, sale seckill.Sale, from place, deadline time.Time) (*place, error) {
	cursor := from.Scan
	if cursor == "" {
		cursor = gate.ScanStart
	}
	for {
		var err error
		if cursor, err = r.gate.Clear(ctx, sale, cursor); err != nil {
			return nil, err
		}
		if cursor == gate.ScanStart {
			return nil, r.gate.Unregister(ctx, sale.ID)
		}
		if r.now().After(deadline) {
			return &place{Scan: cursor}, nil
		}
	}
}
