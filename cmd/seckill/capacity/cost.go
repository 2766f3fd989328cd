package capacity

import "math"

// List prices in US dollars in us-east-1, with no free tier.
const (
	million = 1e6

	edgeRequestPrice    = 1.00 / million
	edgeGBPrice         = 0.085
	gatewayRequestPrice = 3.50 / million
	invocationPrice     = 0.20 / million
	gbSecondPrice       = 0.0000133334
	queueRequestPrice   = 0.40 / million
	writeUnitPrice      = 0.625 / million
	readUnitPrice       = 0.125 / million
	ecpuPrice           = 0.0023 / million
	logGBPrice          = 0.50

	provisionedGBSecondPrice = 0.0000033334
	pollerHourPrice          = 0.00925
	// Paid once, for each write unit a second by which warm throughput is raised.
	warmWritePrice = 0.00065

	hoursPerMonth      = 730
	endpointMonthPrice = 0.01 * hoursPerMonth
	cacheMonthPrice    = 0.084 * 0.1 * hoursPerMonth    // The least that is billed is 100 MB.
	searchMonthPrice   = 0.036*hoursPerMonth + 10*0.122 // A t3.small.search with 10 GB.
	secretMonthPrice   = 0.40
	alarmMonthPrice    = 0.10
	dashboardPrice     = 3.00
)

// Assumptions.
const (
	// A page stays open for this long beyond the rush.
	staySeconds = 120
	// Loading the storefront takes so many requests and compressed bytes, without product pictures.
	pageRequests, pageBytes = 4, 36e3
	replyBytes, logBytes    = 1e3, 500
	// orderReads is how often a winner reads their order.
	orderReads = 10
	functionGB = 0.5
	// A message is sent, received and deleted.
	requestsPerMessage = 3
	// Lambda keeps five 20-second polls open on each of the four queues.
	idlePollsPerMinute = 4 * 5 * 3
	reconcileSeconds   = 1
	// What a default deployment has: SQS and Scheduler endpoints in two zones.
	endpoints, secrets = 4, 3
)

// AlarmMetrics is how many metrics the alarms read. Each is billed.
const AlarmMetrics = 35

// Charge is one line of a bill.
type Charge struct {
	Name string  `json:"name"`
	USD  float64 `json:"usd"`
}

// Bill is charges in whole cents, and their sum.
type Bill struct {
	Charges []Charge `json:"charges"`
	USD     float64  `json:"usd"`
}

func bill(charges []Charge) Bill {
	total := 0.0
	for i, charge := range charges {
		cents := math.Round(charge.USD * 100)
		charges[i].USD, total = cents/100, total+cents
	}
	return Bill{Charges: charges, USD: total / 100}
}

// Cost is for one sale in which every winner pays, on top of Idle.
func (s Sale) Cost() Bill {
	buyers, winners := float64(s.Buyers), s.winners()
	seconds, batches := staySeconds+s.Rush.Seconds(), math.Ceil(winners/BatchSize)
	losers, joins := buyers-winners, 0.0
	if s.Queue {
		losers, joins = 0, buyers
	}
	// No cache answers these: each buyer tries or joins once, an entrant reads their place, and winners read and pay.
	private := losers + 2*joins + winners*(1+orderReads+1)
	reads := min(s.polls(), edges) * seconds
	replies, jobs := private+reads, batches+winners
	calls := Calls{}.plus(ReadSale, reads).plus(Join, joins).plus(Lose, losers).plus(Win, winners).plus(Commit, batches).
		plus(ReadOrder, winners*orderReads).plus(Pay, winners).plus(Confirm, winners)
	small := private + s.polls()*seconds
	return bill([]Charge{
		{"CloudFront", (small+buyers*pageRequests)*edgeRequestPrice + (small*replyBytes+buyers*pageBytes)/1e9*edgeGBPrice},
		{"API Gateway", replies * gatewayRequestPrice},
		{"Lambda and its logs", lambdaCost(replies, replySeconds) + lambdaCost(jobs, workSeconds)},
		{"DynamoDB, SQS and Valkey", calls.cost() + winners*(winECPUs-scriptECPUs)*ecpuPrice},
	})
}

// Idle is for a month of a default deployment with no sale.
func Idle() Bill {
	const minutes = hoursPerMonth * 60
	return bill([]Charge{
		{"VPC endpoints", endpoints * endpointMonthPrice},
		{"OpenSearch", searchMonthPrice},
		{"Valkey", cacheMonthPrice},
		{"Alarms, dashboard and secrets", AlarmMetrics*alarmMonthPrice + dashboardPrice + secrets*secretMonthPrice},
		{"Reconcile and queue polling", lambdaCost(minutes, reconcileSeconds) + minutes*(Reconcile.cost()+idlePollsPerMinute*queueRequestPrice)},
	})
}

func lambdaCost(invocations, seconds float64) float64 {
	return invocations * (invocationPrice + seconds*functionGB*gbSecondPrice + logBytes/1e9*logGBPrice)
}

func (c Calls) cost() float64 {
	return c.Redis*scriptECPUs*ecpuPrice + c.Messages*requestsPerMessage*queueRequestPrice +
		c.Reads*readUnitPrice + (c.Writes+c.IndexWrites)*writeUnitPrice
}
