package doctor

import (
	"context"
	"errors"
	"fmt"
)

// The statuses that an order of the test sale goes through.
const (
	statusQueued  = "queued"
	statusUnpaid  = "pending_payment"
	statusExpired = "expired"
)

var orderCheck = check{name: "order", run: checkOrder}

func checkOrder(ctx context.Context, s *session) Result {
	order, err := s.buy(ctx)
	if err != nil {
		return couldNotTry(err)
	}
	placed, err := s.awaitStatusAfter(ctx, order, statusQueued)
	switch {
	case errors.Is(err, errOutOfPatience):
		return failed(fmt.Sprintf("The order %s won a unit, but was still queued after %s.", order.id, s.patience),
			"See that the place function's trigger is enabled, and read its log. `seckill redrive` shows the messages that it gave up on.")
	case err != nil:
		return couldNotTry(err)
	case placed.Status != statusUnpaid && placed.Status != statusExpired:
		return failed(fmt.Sprintf("The order %s won a unit, but ended as %s.", order.id, placed.Status), "Read the log of the place function.")
	}
	return passed("A test buyer won a unit, and the order reached the ledger.")
}
