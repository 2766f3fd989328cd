package doctor

import (
	"context"
	"fmt"

	"seckill/cmd/seckill/capacity"
)

var reservationCheck = check{name: "reservation", run: checkReservation}

func checkReservation(_ context.Context, s *session) Result {
	if s.Stack == nil {
		return notApplicable("The stack's parameters are read only with --stack.")
	}
	if s.Stack.Parameter("ReserveConcurrency") != "true" {
		return failed("No concurrency is reserved, so a rush of buyers can starve the functions that place orders and take payments.",
			fmt.Sprintf("Once the account may run %v functions at once, run `sam deploy --parameter-overrides ReserveConcurrency=true`.", capacity.LeastConcurrency))
	}
	return passed("Placing orders and paying have concurrency of their own.")
}
