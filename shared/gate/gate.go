// Package gate is the filter in Redis that lets through only as many attempts as there are units.
// It can be thrown away: the ledger is the truth, and the repair package rebuilds the gate from it.
package gate

import (
	"context"
	"embed"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"

	"seckill/shared/platform"
	"seckill/shared/platform/redisconn"
	"seckill/shared/seckill"
)

//go:embed *.lua
var sources embed.FS

var (
	takeScript     = script("take.lua")
	applyScript    = script("apply.lua")
	loadScript     = script("load.lua")
	openScript     = script("open.lua")
	readScript     = script("read.lua")
	strandedScript = script("stranded.lua")
	lineScript     = script("line.lua")
	clearScript    = script("clear.lua")
	healthScript   = script("health.lua")
)

func script(name string) *redis.Script {
	var source []byte
	for _, file := range []string{"state.lua", name} {
		text, err := sources.ReadFile(file)
		if err != nil {
			panic(err)
		}
		source = append(source, text...)
	}
	return redis.NewScript(string(source))
}

// Gate is one instance's access to the gate. Every method is safe to repeat.
type Gate struct {
	conn     *redisconn.Conn
	now      func() time.Time
	memories map[seckill.SaleID]*memory
	seen     seenTakes
	loads    atomic.Uint64
}

// New returns the gate that the environment names.
func New(host *platform.Host) *Gate {
	return &Gate{conn: redisconn.Open(host), now: host.Now, memories: map[seckill.SaleID]*memory{}, seen: seenTakes{}}
}

// Probe runs a script that needs of Redis what a buy needs: its commands, its clock and memory to
// write in. It returns the command by which scripts read the clock, PEXPIRETIME or TIME.
func (g *Gate) Probe(ctx context.Context) (clock string, err error) {
	// No sale has this id: theirs have no hyphen.
	const nobody seckill.SaleID = "health-probe"
	return g.run(ctx, healthScript, nobody, []string{saleKey(g.conn, nobody, "rate")}).Text()
}

func (g *Gate) stateKey(sale seckill.SaleID) string { return g.conn.Key(sale.GroupTag(), "state") }

func saleKey(conn *redisconn.Conn, sale seckill.SaleID, name string) string {
	return conn.Key(sale.GroupTag(), string(sale)+":"+name)
}

// run calls a script with the keys and the argument that state.lua expects, and then the rest.
func (g *Gate) run(ctx context.Context, script *redis.Script, sale seckill.SaleID, keys []string, args ...any) *redis.Cmd {
	keys = append([]string{g.stateKey(sale), saleKey(g.conn, sale, "note"), saleKey(g.conn, sale, "tombstone")}, keys...)
	args = append([]any{string(sale)}, args...)
	reply := &redis.Cmd{}
	reply.SetErr(g.conn.Do(ctx, func(ctx context.Context, client redis.Cmdable) error {
		result, err := script.Run(ctx, client, keys, args...).Result()
		reply.SetVal(result)
		return err
	}))
	return reply
}

// at returns an element of a script's reply, or the zero value if it is nil or missing.
func at[T any](reply []any, index int) (value T) {
	if index < len(reply) {
		value, _ = reply[index].(T)
	}
	return value
}
