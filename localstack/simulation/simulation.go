// Package simulation puts buyers and admins through a sale on the fault layer, and has an auditor
// judge the guarantees from what they were told and what is stored.
package simulation

import (
	"fmt"
	"testing"
	"time"

	"seckill/localstack/faults"
)

const (
	rushTime = 8 * time.Second
	// Longer than any payment window that is meant to run out, with the lateness of its timer.
	settleHorizon = 5 * time.Minute
	settleLimit   = 30 * time.Minute
	maxViolations = 10
)

// features is everything that takes part. A file adds itself from init; each run calls it first.
var features []func(*run)

// run is one seed's simulation.
type run struct {
	*faults.World
	// healthy runs have latency, conflicts and limits, as AWS always has, and no fault.
	healthy    bool
	violations []string

	books    *books
	gate     gateWatch
	sales    []*sale
	attempts attempts
	// queueSales is empty in half of the runs.
	queueSales []*sale

	// What features add. Drafts change the body of each sale that is about to be created.
	drafts                 []func(body fields)
	buyerSteps, adminSteps steps
	// Each phase calls its functions in turn. Faults stop after lastOrders, and the system is
	// repaired and still before the verdicts.
	setup, lastOrders, verdicts []func(*faults.Actor)
}

// Result is what came of a seed.
type Result struct {
	// Violations is empty if every guarantee held.
	Violations []string
	Trace      string
	// Injected counts the faults by name, and Outcomes the stored orders by status.
	Injected, Outcomes map[string]int
}

// Run simulates one seed. Every fourth is healthy.
func Run(t *testing.T, seed uint64) Result {
	t.Helper()
	r := newRun(t, seed)
	r.healthy = seed%4 == 0
	for _, feature := range features {
		feature(r)
	}
	r.Run(r.play)
	return r.result()
}

func newRun(t *testing.T, seed uint64) *run {
	t.Helper()
	return newRunWith(t, seed, stripeParameters)
}

func newRunWith(t *testing.T, seed uint64, parameters map[string]string) *run {
	t.Helper()
	r := &run{World: faults.New(t, seed, parameters), attempts: attempts{byKey: map[string]*attempt{}}}
	r.keepBooks()
	r.OnSend = append(r.OnSend, r.attempts.noteSent)
	return r
}

func (r *run) play(a *faults.Actor) {
	r.Profile = fairWeather
	stopRatesAfter := r.StartRates()
	r.createSales(a)
	r.phase(a, "setup", r.setup)

	end := time.Now().Add(rushTime)
	if !r.healthy {
		r.Profile = r.foulWeather()
	}
	r.phase(a, "rush", []func(*faults.Actor){func(a *faults.Actor) { r.rush(a, end) }})
	r.phase(a, "last orders", r.lastOrders)

	r.Profile = fairWeather
	r.EndOutages()
	r.Tracef(a.Name, "== two reconcile runs")
	// The second run starts after this, by any instance's clock.
	swept := time.Now().Add(time.Minute - maxSkew)
	stopRatesAfter(a, 2)
	r.settle(a, settleHorizon)
	r.judgeOutcomes()
	r.judgeExpiry(swept)
	r.phase(a, "verdicts", r.verdicts)
	r.sellTheRest(a)
}

func (r *run) phase(a *faults.Actor, name string, parts []func(*faults.Actor)) {
	r.Tracef(a.Name, "== %s", name)
	for _, part := range parts {
		part(a)
	}
}

func (r *run) settle(a *faults.Actor, horizon time.Duration) {
	r.expect(a.Settle(horizon, settleLimit), "G3", "the system is still busy %v after the last fault", settleLimit)
}

// expect records a violation of a guarantee unless ok. It returns ok.
func (r *run) expect(ok bool, guarantee, format string, args ...any) bool {
	if !ok && len(r.violations) < maxViolations {
		violation := guarantee + ": " + fmt.Sprintf(format, args...)
		r.violations = append(r.violations, violation)
		r.Tracef("auditor", "VIOLATION %s", violation)
	}
	return ok
}

func (r *run) result() Result {
	outcomes := map[string]int{}
	for _, order := range r.books.placed {
		outcomes[string(order.Status)]++
	}
	return Result{Violations: r.violations, Trace: r.Trace(), Injected: r.Injected, Outcomes: outcomes}
}
