package capacity

import (
	"math"

	"seckill/shared/payments/stripe"
)

// Limits that no call reports.
const (
	edgeRate = 250_000
	// Lambda takes ten requests a second for each unit of concurrency.
	requestsPerInstance = 10
	// A function gains 1,000 instances each 10 s, so this is what a cold one takes at once.
	coldRate = 1000 * requestsPerInstance
	// Lambda reads a queue with five batches at once, and adds five a second. A provisioned poller has ten from the start.
	firstBatches, batchesPerPoller = 5, 10
	// slotECPUs is the most for one slot, and also what a cache that has been idle takes in all.
	slotECPUs = 30_000
	// A new order is written to each index of the ledger.
	orderIndexes = 5
)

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
	// Reads of orders go to a function with a reservation of its own.
	crowd := peak.Origin - peak.Orders
	limits := []Limit{
		limit("CloudFront requests a second", peak.Edge, edgeRate,
			"Run seckill prepare, which makes pages poll less often, or ask AWS to raise the distribution's quota (this is its default)."),
		limit("API Gateway requests a second", peak.Origin, account.GatewayRate,
			"Raise API Gateway's Throttle rate in Service Quotas. All APIs in the Region share it."),
		limit("Throttles of all routes together", account.Throttles.Sum(), account.GatewayRate,
			"One route could starve another. Deploy this release with a lower BuyRateLimit, or raise API Gateway's Throttle rate."),
		limit("Attempts a second let through", peak.Attempts, account.Throttles.Buy+account.Throttles.BuyBurst/s.Rush.Seconds(),
			"Raise the stack's BuyRateLimit and BuyBurstLimit, within API Gateway's quota. Past them buyers get 429 and retry."),
		limit("Joins a second let through", peak.Joins, account.Throttles.Admit,
			"Open the line earlier, so that joins spread over a longer --rush. Or raise the stack's AdmitRateLimit, within API Gateway's quota."),
		limit("Concurrency kept for the workers", account.Reservation, account.reserved(), reserveAdvice(account)),
		limit("Lambda concurrency", crowd*replySeconds+account.Reservation, account.Concurrency,
			"Raise Lambda's Concurrent executions in Service Quotas. Other functions in the Region share it."),
		limit("Instances that start cold at once", peak.coldStarts(account), account.unreserved(),
			"Run seckill prepare, which keeps instances started. Otherwise buyers get 503 in the first seconds, and retry."),
		limit("Lambda requests a second", crowd, account.unreserved()*requestsPerInstance,
			"Raise Lambda's Concurrent executions to a tenth of the need, plus what the workers keep."),
		limit("Lambda requests a second from cold", max(peak.Attempts, peak.Joins), coldRate,
			"A function gains 10,000 a second each 10 s. Rehearse at this rate just before the sale."),
		limit("Gate ECPUs a second on one slot", peak.ECPUs, slotECPUs,
			"This cannot be raised. Keep BuyRateLimit at 8,000 or less, or spread the crowd with admission: queue."),
		limit("Orders placed in the first second", peak.Orders, max(firstBatches, account.Prepared.Pollers*batchesPerPoller)*BatchSize/workSeconds,
			"Run seckill prepare, which provisions the order queue's pollers. Otherwise winners wait a few seconds longer for their orders."),
		limit("Ledger write units a second", peak.throttled(account).ledgerWrites(), account.TableWrites,
			"Run seckill prepare, which raises the ledger's warm throughput. Until then orders wait in the queue, and joins are retried."),
		limit("Write units a second on an index", batches*Commit.IndexWrites/orderIndexes, account.IndexWrites,
			"Raise the warm throughput of each of the ledger's indexes."),
		limit("Schedules created a second", min(batches, float64(placers)/timerSlotSeconds), account.ScheduleRate,
			"Raise EventBridge Scheduler's CreateSchedule request rate in Service Quotas."),
	}
	if account.Stripe {
		limits = append(limits, limit("Stripe checkouts a second", s.winners()/max(paySeconds, s.Rush.Seconds()), float64(stripe.CallsPerSecond),
			"Leave a payment window long enough for winners to retry."))
	}
	return limits
}

func reserveAdvice(account Account) string {
	const fix = "Run seckill prepare, or deploy with ReserveConcurrency=true, which is free. Otherwise a rush can starve placing and paying."
	if account.CanReserve() {
		return fix
	}
	return "First raise Lambda's Concurrent executions to 1,000 in Service Quotas. " + fix
}

// coldStarts counts the requests that find no instance while the first ones are still starting. Each starts another.
func (p Peak) coldStarts(account Account) float64 {
	through := p.throttled(account)
	attempts := max(0, through.Attempts-account.Prepared.Buy*requestsPerInstance)
	joins := max(0, through.Joins-account.Prepared.Admit*requestsPerInstance)
	return (attempts + joins) * coldSeconds
}

// throttled is the part of a peak that API Gateway lets through to the functions and the stores.
func (p Peak) throttled(account Account) Peak {
	turnedAway := max(0, p.Attempts-account.Throttles.Buy)
	p.Attempts -= turnedAway
	p.ECPUs -= turnedAway * scriptECPUs
	p.Orders = min(p.Orders, p.Attempts)
	p.Joins = min(p.Joins, account.Throttles.Admit)
	return p
}

func limit(name string, need, have float64, advice string) Limit {
	l := Limit{Name: name, Need: math.Ceil(need), Have: math.Floor(have)}
	l.OK = l.Need <= l.Have
	if !l.OK {
		l.Advice = advice
	}
	return l
}
