// Package ledger is the truth about sales, stock and orders, in one DynamoDB table.
// Every change is one transaction whose conditions keep the guarantees, whatever was read before.
package ledger

import (
	"context"
	"math/rand/v2"

	"seckill/shared/dynamo"
	"seckill/shared/platform"
	"seckill/shared/queue"
	"seckill/shared/seckill"
	"seckill/shared/telemetry"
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
func New(env *platform.Env, clients platform.Clients) *Ledger {
	return &Ledger{
		table:     dynamo.NewTable(env.Required("SECKILL_LEDGER_TABLE"), clients),
		random:    clients.Rand,
		notify:    queue.Webhooks(env, clients),
		log:       telemetry.New(env, clients),
		hasStripe: env.HasStripe(),
		lastSeen:  map[seckill.SaleID]seckill.Snapshot{},
	}
}

// Ping fails unless the table can be read.
func (l *Ledger) Ping(ctx context.Context) error {
	_, err := l.table.Get(ctx, dynamo.SingleKey("ping"))
	return err
}
