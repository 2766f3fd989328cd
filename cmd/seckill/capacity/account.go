package capacity

// What the template reserves when ReserveConcurrency is true.
const (
	// OrdersConcurrency is the default for the orders function.
	OrdersConcurrency = 120
	// WorkersConcurrency is for all the others together.
	WorkersConcurrency = 195
	// Lambda refuses to reserve or provision an account's last 100.
	leastUnreserved = 100
	// LeastConcurrency is the smallest quota on which the default reservation deploys.
	LeastConcurrency = OrdersConcurrency + WorkersConcurrency + leastUnreserved
)

// How many routes have each of the template's throttles. The last leaves room for a few more.
const admitRoutes, readRoutes, otherRoutes = 2, 8, 25

// Account is what an account and its stack allow. Rates are for a second.
type Account struct {
	Concurrency, GatewayRate, ScheduleRate float64
	Throttles                              Throttles
	// Reservation is the concurrency that the workers should keep, and Reserved whether they do.
	Reservation float64
	Reserved    bool
	Prepared    Preparation
	// TableWrites and IndexWrites are the warm throughput of the ledger, and of its coldest index.
	TableWrites, IndexWrites float64
	Stripe                   bool
}

// Throttles are API Gateway's, each for one route.
type Throttles struct {
	Buy, BuyBurst, Admit, Order, Pay, Read, Other float64
}

// Sum is what all routes together may take of the account's quota.
func (t Throttles) Sum() float64 {
	return t.Buy + admitRoutes*t.Admit + t.Order + t.Pay + readRoutes*t.Read + otherRoutes*t.Other
}

// Defaults is AWS's defaults in a main Region, and the template's, with Stripe and ReserveConcurrency turned on.
var Defaults = Account{
	Concurrency: 1000, GatewayRate: 10_000, ScheduleRate: 5000,
	Throttles:   Throttles{Buy: 5000, BuyBurst: 5000, Admit: 1000, Order: 700, Pay: 200, Read: 150, Other: 30},
	Reservation: OrdersConcurrency + WorkersConcurrency, Reserved: true,
	TableWrites: 4000, IndexWrites: 4000, Stripe: true,
}

// CanReserve reports whether the quota has room for the reservation, if nothing else in the Region has one.
func (a Account) CanReserve() bool { return a.Concurrency >= a.Reservation+leastUnreserved }

func (a Account) reserved() float64 {
	if !a.Reserved {
		return 0
	}
	return a.Reservation
}

func (a Account) unreserved() float64 { return a.Concurrency - a.reserved() }
