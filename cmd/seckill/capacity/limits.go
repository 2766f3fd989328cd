package capacity

import "math"

// Limits that no call reports.
const (
	edgeRate = 250_000
	// Lambda takes ten requests a second for each unit of concurrency.
	requestsPerInstance = 10
	// A function gains 1,000 instances each 10 s, so this is what a cold one takes at once.
	coldRate = 1000 * requestsPerInstance
	// A slot takes 30,000 simple commands a second. A script is assumed to cost as much as three.
	commandsPerScript = 3
	slotRate          = 30_000 / commandsPerScript
	stripeRate        = 25
	// A new order is written to each index of the ledger.
	orderIndexes = 5
)

// Account is what an account and its stack allow. Rates are for a second.
type Account struct {
	Concurrency, GatewayRate, ScheduleRate float64
	BuyRate, BuyBurst                      float64
	// TableWrites and IndexWrites are the warm throughput of the ledger, and of its coldest index.
	TableWrites, IndexWrites float64
	Stripe                   bool
}

// Defaults is AWS's defaults in a main Region, and the template's, with Stripe turned on.
var Defaults = Account{
	Concurrency: 1000, GatewayRate: 10_000, ScheduleRate: 5000, BuyRate: 5000, BuyBurst: 5000,
	TableWrites: 4000, IndexWrites: 4000, Stripe: true,
}

// Limit compares what a sale needs of something with what there is.
type Limit struct {
	Name string  `json:"name"`
	Need float64 `json:"need"`
	Have float64 `json:"have"`
	OK   bool    `json:"ok"`
	// Advice is set where the need is not met.
	Advice string `json:"advice,omitempty"`
}

// Limits lists them in the order in which a request meets them.
func (s Sale) Limits(account Account) []Limit {
	peak := s.Peak()
	batches := peak.Orders / BatchSize
	limits := []Limit{
		limit("CloudFront requests a second", peak.Edge, edgeRate,
			"Ask AWS to raise the distribution's quota (this is its default), or poll less often."),
		limit("API Gateway requests a second", peak.Origin, account.GatewayRate,
			"Raise API Gateway's Throttle rate in Service Quotas. All APIs in the Region share it."),
		limit("Attempts a second let through", peak.Attempts, account.BuyRate+account.BuyBurst/s.Rush.Seconds(),
			"Raise the stack's BuyRateLimit and BuyBurstLimit, within API Gateway's quota. Past them buyers get 429 and retry."),
		limit("Lambda concurrency", peak.Origin*replySeconds+placers+otherWorkers, account.Concurrency,
			"Raise Lambda's Concurrent executions in Service Quotas. Other functions in the Region share it."),
		limit("Lambda requests a second", peak.Origin, account.Concurrency*requestsPerInstance,
			"Raise Lambda's Concurrent executions to a tenth of the need."),
		limit("Lambda requests a second from cold", peak.Attempts, coldRate,
			"A function gains 10,000 a second each 10 s. Rehearse at this rate just before the sale."),
		limit("Gate scripts a second on one slot", peak.Gate, slotRate,
			"This cannot be raised. Keep BuyRateLimit below it, or spread the crowd with admission: queue."),
		limit("Ledger write units a second", batches*Commit.Writes, account.TableWrites,
			"Raise it with aws dynamodb update-table --warm-throughput, or lower the sale's rateLimits.perSale. Until then orders wait in the queue."),
		limit("Write units a second on an index", batches*Commit.IndexWrites/orderIndexes, account.IndexWrites,
			"Raise the warm throughput of each of the ledger's indexes."),
		limit("Schedules created a second", min(batches, float64(placers)/timerSlotSeconds), account.ScheduleRate,
			"Raise EventBridge Scheduler's CreateSchedule request rate in Service Quotas."),
	}
	if account.Stripe {
		limits = append(limits, limit("Stripe checkouts a second", s.winners()/max(paySeconds, s.Rush.Seconds()), stripeRate,
			"Ask Stripe for a higher rate limit, or leave a payment window long enough for winners to retry."))
	}
	return limits
}

func limit(name string, need, have float64, advice string) Limit {
	l := Limit{Name: name, Need: math.Ceil(need), Have: math.Floor(have)}
	if l.OK = l.Need <= l.Have; !l.OK {
		l.Advice = advice
	}
	return l
}
