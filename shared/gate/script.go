package gate

import (
	"context"
	"embed"
	"fmt"

	"github.com/redis/go-redis/v9"

	"seckill/shared/platform/ratelimit"
	"seckill/shared/seckill"
)

//go:embed *.lua
var sources embed.FS

var (
	takeScript        = newScript("take a hold", ratelimit.TokensLua+source("take.lua"))
	applyScript       = newScript("apply holds", source("apply.lua"))
	loadScript        = newScript("load settings", source("load.lua"))
	openScript        = newScript("open", source("open.lua"))
	readScript        = newScript("read", source("read.lua"))
	unconfirmedScript = newScript("scan unconfirmed holds", source("unconfirmed.lua"))
	lineScript        = newScript("load the line", source("line.lua"))
	clearScript       = newScript("clear", source("clear.lua"))
	healthScript      = newScript("probe", source("health.lua"))
)

type script struct {
	*redis.Script
	// operation names the script in errors.
	operation string
}

func newScript(operation, body string) script {
	return script{Script: redis.NewScript(source("state.lua") + body), operation: operation}
}

func source(name string) string {
	text, err := sources.ReadFile(name)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// run calls a script with the keys and the argument that state.lua expects, and then the rest.
func (g *Gate) run(ctx context.Context, script script, sale seckill.SaleID, keys []string, args ...any) *redis.Cmd {
	keys = append([]string{g.stateKey(sale), saleKey(g.conn, sale, "note"), saleKey(g.conn, sale, "tombstone")}, keys...)
	args = append([]any{string(sale)}, args...)
	reply := &redis.Cmd{}
	err := g.conn.Do(ctx, func(ctx context.Context, client redis.Cmdable) error {
		result, err := script.Run(ctx, client, keys, args...).Result()
		reply.SetVal(result)
		return err
	})
	reply.SetErr(wrap(err, script.operation, sale))
	return reply
}

// wrap adds the operation and the sale to an error. It returns nil for nil.
func wrap(err error, operation string, sale seckill.SaleID) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("gate of sale %s: %s: %w", sale, operation, err)
}

// element returns an element of a reply, or the zero value if it is nil or missing.
func element[T any](reply []any, index int) (value T) {
	if index < len(reply) {
		value, _ = reply[index].(T)
	}
	return value
}
