package repair

import (
	"cmp"
	"context"
	"errors"
	"time"

	"seckill/shared/gate"
	"seckill/shared/platform"
	"seckill/shared/seckill"
)

var errLostAgain = platform.Temporary(errors.New("the gate lost the sale again while its orders were being replayed"))

// Progress is the result of work on one sale.
type Progress struct {
	seckill.SaleRepairs
	NextCursor string `json:"nextCursor,omitempty" doc:"Call again with this as cursor to carry on."`
	// stageSum adds up the stages of all the sale's orders, once a replay has reached the last.
	stageSum int64
}

// replayCursor is where a replay stopped.
type replayCursor struct {
	// Epoch names the state at the gate that the orders up to After have been replayed into.
	Epoch string          `json:"epoch,omitempty"`
	After seckill.OrderID `json:"after,omitempty"`
	// StageSum adds up the stages of those orders.
	StageSum int64 `json:"stageSum,omitempty"`
	// Scan is where the clearing of a finished sale stopped.
	Scan string `json:"scan,omitempty"`
}

// replay brings a sale's settings and every one of its orders to the gate, and opens it there;
// a finished sale it clears instead. It stops soon after the deadline, having made some progress.
func (c *Checker) replay(ctx context.Context, sale seckill.Sale, cursor string, deadline time.Time) (Progress, error) {
	progress := Progress{SaleRepairs: seckill.SaleRepairs{SaleID: sale.ID}}
	from, err := seckill.DecodeCursor[replayCursor](cursor)
	if err != nil {
		return progress, err
	}
	var stopped *replayCursor
	if sale.Finished(c.now()) {
		stopped, err = c.clear(ctx, sale, from, deadline)
	} else {
		stopped, err = c.replayOrders(ctx, sale, from, deadline, &progress)
	}
	if (errors.Is(err, errLostAgain) || progress.Total() > 0) && c.finishedMeanwhile(ctx, sale.ID) {
		// What looked like a loss was the clearing of the sale.
		return Progress{SaleRepairs: seckill.SaleRepairs{SaleID: sale.ID}}, nil
	}
	if stopped != nil {
		progress.NextCursor = seckill.EncodeCursor(stopped)
	}
	c.logRepairs(ctx, progress.SaleRepairs)
	return progress, err
}

func (c *Checker) finishedMeanwhile(ctx context.Context, id seckill.SaleID) bool {
	sale, err := c.ledger.Sale(ctx, id)
	return err == nil && sale.Finished(c.now())
}

// loadSettings brings the sale's settings to the gate, and returns its counts there.
func (c *Checker) loadSettings(ctx context.Context, sale seckill.Sale, repairs *seckill.SaleRepairs) (gate.Counts, error) {
	oldVersion, err := c.gate.Load(ctx, sale)
	if err != nil {
		return gate.Counts{}, err
	}
	if oldVersion == 0 {
		if err := c.gate.Register(ctx, sale.ID); err != nil {
			return gate.Counts{}, err
		}
	}
	if oldVersion == 0 && c.settled(sale.CreatedAt) {
		repairs.Rebuilds++
	} else if oldVersion > 0 && oldVersion < sale.Version && c.settled(sale.UpdatedAt) {
		repairs.Settings++
	}
	return c.gate.CountsOf(ctx, sale.ID)
}

// replayOrders returns a cursor if it stopped at the deadline, and otherwise opens the sale.
func (c *Checker) replayOrders(ctx context.Context, sale seckill.Sale, from replayCursor, deadline time.Time, progress *Progress) (*replayCursor, error) {
	repairs := &progress.SaleRepairs
	// The state is made before the orders are read. An order that lands later is applied by the place function.
	counts, err := c.loadSettings(ctx, sale, repairs)
	if err != nil {
		return nil, err
	}
	if from.Epoch != counts.Epoch {
		// A cursor into a state that has since been lost is worthless, so start over.
		from = replayCursor{Epoch: counts.Epoch}
	}
	for orders, err := range c.ledger.SaleOrders(ctx, sale.ID, from.After, ordersPerBatch) {
		if err != nil {
			return nil, err
		}
		if err := c.replayBatch(ctx, sale, orders, repairs); err != nil {
			return nil, err
		}
		from.StageSum += stageSumOf(orders)
		from.After = orders[len(orders)-1].ID
		if len(orders) == ordersPerBatch && c.now().After(deadline) {
			return &from, nil
		}
	}
	progress.stageSum = from.StageSum
	if counts.Open {
		return nil, nil
	}
	opened, err := c.gate.Open(ctx, sale.ID, from.Epoch)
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

func (c *Checker) replayBatch(ctx context.Context, sale seckill.Sale, orders []seckill.Order, repairs *seckill.SaleRepairs) error {
	stages, err := c.gate.Stages(ctx, orders)
	if err != nil {
		return err
	}
	var behind []seckill.Order
	wrong := 0
	for i, order := range orders {
		if stages[i] < order.Stage() {
			behind = append(behind, order)
		}
		if c.holdIsWrong(stages[i], order) {
			wrong++
		}
	}
	if _, err := c.gate.Apply(ctx, sale.ID, seckill.HoldsOf(behind...)); err != nil {
		return err
	}
	repairs.Holds += wrong
	if len(orders) == ordersPerBatch {
		// Loading again marks the sale as just checked, so that requests do not start a second replay beside a long one.
		_, err = c.gate.Load(ctx, sale)
	}
	return err
}

// clear removes a finished or unknown sale from the gate. It returns a cursor if it stopped at the deadline.
func (c *Checker) clear(ctx context.Context, sale seckill.Sale, from replayCursor, deadline time.Time) (*replayCursor, error) {
	cursor := cmp.Or(from.Scan, gate.ScanStart)
	for {
		var err error
		cursor, err = c.gate.Clear(ctx, sale, cursor)
		if err != nil {
			return nil, err
		}
		if cursor == gate.ScanStart {
			return nil, c.gate.Unregister(ctx, sale.ID)
		}
		if c.now().After(deadline) {
			return &replayCursor{Scan: cursor}, nil
		}
	}
}
