// Package ledger is the truth about sales, stock and orders, in one DynamoDB table.
// Every change is one transaction whose conditions keep the guarantees, whatever was read before.
package ledger

import (
	"context"
	"math/rand/v2"

	"seckill/shared/platform"
	"seckill/shared/platform/dynamo"
	"seckill/shared/platform/queue"
	"seckill/shared/platform/telemetry"
	"seckill/shared/seckill"
)

// Ledger is one instance's access to the table.
type Ledger struct {
	table  *dynamo.Table
	random *rand.Rand
	notify queue.Queue[queue.WebhookWork]
	log    telemetry.Log
	// hasStripe lets a sale's events name its ways to pay.
	hasStripe bool
	// lastSeen is the sale and stock that placing in each sale last saw: its next first guess.
	lastSeen map[seckill.SaleID]seckill.Snapshot
}

// New returns the ledger that the environment names.
func New(host *platform.Host) *Ledger {
	return &Ledger{
		table:     dynamo.LedgerTable(host),
		random:    host.Rand,
		notify:    queue.Webhooks(host),
		log:       host.Log(),
		hasStripe: host.Env.HasStripe(),
		lastSeen:  map[seckill.SaleID]seckill.Snapshot{},
	}
}

// Ping fails unless the table can be read.
func (l *Ledger) Ping(ctx context.Context) error {
	_, err := l.table.Get(ctx, dynamo.SingleKey("ping"))
	return err
}
