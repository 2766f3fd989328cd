package shop

import (
	"context"
	"fmt"

	"seckill/shared/platform/redisconn"
	"seckill/shared/seckill"
)

// reasonLedger is the one reason for failing that is not a redisconn.Cause.
const reasonLedger = "ledger"

// Anyone may call the route, so it is given these in place of the errors' own text, which can name hosts and users.
var detailOfCause = map[redisconn.Cause]string{
	redisconn.CauseSignIn:      "the cache refused the sign-in",
	redisconn.CauseScript:      "the cache refused the gate's script, or a command in it",
	redisconn.CauseMemory:      "the cache is out of memory",
	redisconn.CauseUnreachable: "the cache cannot be reached",
}

type health struct {
	OK    bool   `json:"ok"`
	Clock string `json:"clock" enum:"PEXPIRETIME,TIME" doc:"The command by which the gate's scripts read the cache's clock."`
}

func (f *function) getHealth(ctx context.Context, _ *struct{}) (health, error) {
	clock, err := f.gate.Probe(ctx)
	if err != nil {
		cause := redisconn.CauseOf(err)
		return health{}, unhealthy(string(cause), detailOfCause[cause], err)
	}
	if err := f.ledger.Ping(ctx); err != nil {
		return health{}, unhealthy(reasonLedger, "the ledger cannot be read", err)
	}
	return health{OK: true, Clock: clock}, nil
}

// unhealthy keeps the fault for the log. The caller is told only the reason and the detail.
func unhealthy(reason, detail string, fault error) error {
	return fmt.Errorf("%w: %w", &seckill.Error{Code: seckill.CodeUnavailable, Reason: reason, Detail: detail}, fault)
}
