package gate

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"seckill/shared/seckill"
)

// StageMissing is the stage of an order that has no hold.
const StageMissing seckill.Stage = -1

const (
	// A script blocks its slot while it runs, and ElastiCache takes at most 3,999 arguments.
	holdsPerScript = 100
	scanPageSize   = 500
	// ScanStart is the cursor at which a scan starts, and which it returns when it is done.
	ScanStart = "0"
)

// Apply moves a sale's holds forward. Confirming, paying, releasing and replaying all use it.
// wantsCheck means that the sale has no state here, and this caller should ask for a check.
func (g *Gate) Apply(ctx context.Context, sale seckill.SaleID, holds []seckill.Hold) (wantsCheck bool, err error) {
	for batch := range slices.Chunk(holds, holdsPerScript) {
		var args []any
		for _, hold := range batch {
			mark := markOf(hold.Buyer)
			args = append(args, string(hold.OrderID), mark[:], int(hold.Stage), hold.Quantity,
				string(hold.Buyer), hold.Fingerprint, hold.UnpaidTime)
		}
		batchWantsCheck, err := g.run(ctx, applyScript, sale, nil, args...).Bool()
		if err != nil {
			return false, err
		}
		wantsCheck = wantsCheck || batchWantsCheck
	}
	return wantsCheck, nil
}

// Stages returns the stage of each order's hold. There must be at least one order, and all of one sale.
func (g *Gate) Stages(ctx context.Context, orders []seckill.Order) ([]seckill.Stage, error) {
	sale := orders[0].SaleID
	fields := make([]string, len(orders))
	for i, order := range orders {
		fields[i] = string(order.ID)
	}
	var holds []any
	err := g.conn.Do(ctx, func(ctx context.Context, client redis.Cmdable) (err error) {
		holds, err = client.HMGet(ctx, g.stateKey(sale), fields...).Result()
		return err
	})
	stages := make([]seckill.Stage, len(orders))
	for i := range stages {
		stages[i] = stageOf(element[string](holds, i))
	}
	return stages, wrap(err, "read holds", sale)
}

// ScanConfirmed scans a page of a sale's holds for those that the ledger has confirmed or released.
// Only their OrderID and Stage are set.
func (g *Gate) ScanConfirmed(ctx context.Context, sale seckill.SaleID, cursor uint64) (holds []seckill.Hold, next uint64, err error) {
	var fields []string
	err = g.conn.Do(ctx, func(ctx context.Context, client redis.Cmdable) (err error) {
		fields, next, err = client.HScan(ctx, g.stateKey(sale), cursor, string(sale)+"-*", scanPageSize).Result()
		return err
	})
	for pair := range slices.Chunk(fields, 2) {
		hold := seckill.Hold{OrderID: seckill.OrderID(pair[0]), Stage: stageOf(pair[1])}
		if hold.Stage > seckill.StageUnconfirmed {
			holds = append(holds, hold)
		}
	}
	return holds, next, wrap(err, "scan confirmed holds", sale)
}

// stageOf reads the stage of a stored hold, which is its first character.
func stageOf(hold string) seckill.Stage {
	if hold == "" {
		return StageMissing
	}
	return seckill.Stage(hold[0] - '0')
}

// ScanUnconfirmed scans a page of a sale's holds for attempts that are still unconfirmed this long after
// they were last sent. It marks them as sent now, so the caller must send them again.
func (g *Gate) ScanUnconfirmed(ctx context.Context, sale seckill.SaleID, age time.Duration, cursor string) (attempts []seckill.Attempt, next string, err error) {
	reply, err := g.run(ctx, unconfirmedScript, sale, nil, cursor, scanPageSize, age.Milliseconds()).StringSlice()
	if err != nil {
		return nil, cursor, err
	}
	attempts = make([]seckill.Attempt, len(reply)-1)
	for i, text := range reply[1:] {
		if err := json.Unmarshal([]byte(text), &attempts[i]); err != nil {
			return nil, cursor, wrap(err, "decode an attempt", sale)
		}
	}
	return attempts, reply[0], nil
}
