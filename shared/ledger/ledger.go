// Package ledger is the source of truth for sales, stock, orders and money, in one DynamoDB table.
// Every change is one transaction whose conditions keep the guarantees, whatever was read before.
package ledger

import (
	"context"
	"math/rand/v2"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"seckill/shared/platform"
	"seckill/shared/platform/dynamo"
	"seckill/shared/seckill"
)

// Ledger is one instance's access to the table.
type Ledger struct {
	table       *dynamo.Table
	random      *rand.Rand
	subscribers Subscribers
	// hasStripe decides which payment methods a sale's events list.
	hasStripe bool
	// lastSeen has each sale and its stock as the last placement saw them. The next one starts from these.
	lastSeen *simplelru.LRU[seckill.SaleID, seckill.Snapshot]
}

// New returns the ledger that the environment names.
func New(host *platform.Host, subscribers Subscribers) *Ledger {
	return &Ledger{
		table:       dynamo.LedgerTable(host),
		random:      host.Rand,
		subscribers: subscribers,
		hasStripe:   host.Env.HasStripe(),
		lastSeen:    platform.NewLRU[seckill.SaleID, seckill.Snapshot](maxSalesSeen),
	}
}

// Ping fails unless the table can be read.
func (l *Ledger) Ping(ctx context.Context) error {
	_, err := l.table.Get(ctx, dynamo.SingleKey("ping"))
	return err
}
