// Package gate is the filter in Redis that lets through only as many attempts as there are units.
// It can be thrown away: the ledger is the truth, and the repair package rebuilds the gate from it.
//
// Each change is one Lua script, and so is atomic. state.lua describes what is stored, and take.lua
// is where an attempt to buy wins or loses.
package gate

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"seckill/shared/platform"
	"seckill/shared/platform/redisconn"
	"seckill/shared/seckill"
)

// maxCachedSales bounds each of an instance's caches.
const maxCachedSales = 256

// Gate is one instance's access to the gate. Every method is safe to repeat.
type Gate struct {
	conn    *redisconn.Conn
	now     func() time.Time
	soldOut *simplelru.LRU[seckill.SaleID, *soldOutEntry]
	seen    *simplelru.LRU[seckill.SaleID, seenTakes]
	// loads counts the calls of Load, to give each an id of its own.
	loads atomic.Uint64
}

// New returns the gate that the environment names.
func New(host *platform.Host) *Gate {
	return &Gate{
		conn:    redisconn.Open(host),
		now:     host.Now,
		soldOut: platform.NewLRU[seckill.SaleID, *soldOutEntry](maxCachedSales),
		seen:    platform.NewLRU[seckill.SaleID, seenTakes](maxCachedSales),
	}
}

// Probe runs a script that needs of Redis what a buy needs: its commands, its clock and memory to
// write in. It returns the command by which scripts read the clock, PEXPIRETIME or TIME.
func (g *Gate) Probe(ctx context.Context) (clock string, err error) {
	// No sale has this id: theirs have no hyphen.
	const noSale seckill.SaleID = "health-probe"
	return g.run(ctx, healthScript, noSale, []string{saleKey(g.conn, noSale, "rate")}).Text()
}

// stateKey names the hash that has the state of the sale's whole group.
func (g *Gate) stateKey(sale seckill.SaleID) string { return g.conn.Key(sale.GroupTag(), "state") }

// saleKey names a key of one sale, in the same cluster slot as its group's hash.
func saleKey(conn *redisconn.Conn, sale seckill.SaleID, name string) string {
	return conn.Key(sale.GroupTag(), string(sale)+":"+name)
}
