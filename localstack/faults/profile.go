package faults

import "time"

// Span is a range of durations, drawn from evenly.
type Span struct{ Min, Max time.Duration }

// Delay is a wait that sometimes happens.
type Delay struct {
	Chance float64
	Max    time.Duration
}

// Profile says how the world behaves. Each float is a chance from 0 to 1. The zero value is a
// world whose calls take no time and never fail.
type Profile struct {
	// Latency is the round trip of any call. A transaction holds its items for all of it,
	// and a write that meets one fails.
	Latency Span
	// PartitionLimits throttles each partition and index key at DynamoDB's documented rates.
	PartitionLimits bool
	// IndexLag is the most that a write takes to show in an index.
	IndexLag time.Duration
	// Skew is the most that a new instance's clock is ahead or behind.
	Skew time.Duration
	// ColdStart is for each invocation that could have had a warm instance.
	ColdStart float64
	// StartTime is how long a new instance takes to start, unless it is provisioned.
	StartTime Span
	// Concurrency is the account's limit, of which the template may reserve and provision some. 0 is no limit.
	Concurrency int
	// RouteThrottles applies the template's throttles at API Gateway.
	RouteThrottles bool
	// PollerRamp has Lambda start reading a queue slowly, unless its pollers are provisioned.
	PollerRamp bool
	// TableWrites is the write units a second that a whole table takes, with PartitionLimits. 0 is no limit.
	TableWrites int

	// For each call: the function dies before it, pauses after it, it fails with no effect,
	// or it fails after its effect.
	Kill      float64
	Stall     Delay
	Failure   float64
	LostReply float64
	// Throttle is for each call to DynamoDB, whatever its rate.
	Throttle float64
	// ResentScript is for each Redis command: it runs twice, and the second reply is the answer.
	ResentScript float64
	// SignInsPerSecond is how many instances Redis lets connect in a second. 0 is no limit.
	SignInsPerSecond int

	// For each message. Late ones are overtaken.
	LateMessage      Delay
	DuplicateMessage Delay
	FailedEntry      float64

	// For each schedule.
	LateTimer Delay
	LostTimer float64
}

// Draw returns a duration within the span.
func (w *World) Draw(span Span) time.Duration {
	return span.Min + time.Duration(w.Rand.Int64N(int64(span.Max-span.Min)+1))
}

// strikes decides whether a fault happens now, and notes it if so.
func (w *World) strikes(chance float64, who, fault string) bool {
	if w.Rand.Float64() >= chance {
		return false
	}
	w.inject(who, fault)
	return true
}

func (w *World) inject(who, fault string) {
	w.Injected[fault]++
	w.Tracef(who, "FAULT %s", fault)
}

// delay returns 0 unless the delay strikes.
func (w *World) delay(delay Delay, who, fault string) time.Duration {
	if !w.strikes(delay.Chance, who, fault) {
		return 0
	}
	return w.Draw(Span{Min: 1, Max: delay.Max})
}
