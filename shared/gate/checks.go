package gate

import (
	"context"
	"log/slog"
	"time"

	"github.com/redis/go-redis/v9"

	"seckill/shared/platform"
	"seckill/shared/platform/queue"
	"seckill/shared/platform/redisconn"
	"seckill/shared/platform/telemetry"
	"seckill/shared/seckill"
)

// urgentCheckInterval is the least time between two urgent checks of a sale, over all instances.
const urgentCheckInterval = time.Second

// Checks asks the apply function to compare a sale at the gate with the ledger.
// Asking never fails the caller: a request that is lost is made again a second later.
type Checks struct {
	conn  *redisconn.Conn
	queue queue.Queue[queue.GateWork]
	log   telemetry.Log
}

// NewChecks returns a way to ask for checks.
func NewChecks(host *platform.Host) Checks {
	return Checks{conn: redisconn.Open(host), queue: queue.Gate(host), log: host.Log()}
}

// Request asks for a check. It is for the one caller to whom the gate has answered WantsCheck.
func (c Checks) Request(ctx context.Context, sale seckill.SaleID) {
	if err := c.queue.Send(ctx, queue.GateWork{Kind: queue.GateCheck, SaleID: sale}); err != nil {
		c.log.Warn(ctx, "could not ask for a check", slog.String("saleId", string(sale)), telemetry.Error(err))
	}
}

// RequestNow asks for a check ahead of the next regular one, because the caller has seen that the
// gate is wrong. A crowd may see the same, so only the first caller of each second sends a message.
func (c Checks) RequestNow(ctx context.Context, sale seckill.SaleID) {
	var first bool
	err := c.conn.Do(ctx, func(ctx context.Context, client redis.Cmdable) (err error) {
		first, err = client.SetNX(ctx, saleKey(c.conn, sale, "doubt"), "asked", urgentCheckInterval).Result()
		return err
	})
	if err == nil && first {
		c.Request(ctx, sale)
	}
}
