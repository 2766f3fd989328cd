package simulation

import (
	"net/http"
	"time"

	"seckill/localstack/faults"
)

const ms = time.Millisecond

// fairWeather is AWS on a good day.
var fairWeather = faults.Profile{
	Latency:          faults.Span{Min: ms, Max: 20 * ms},
	PartitionLimits:  true,
	IndexLag:         200 * ms,
	ColdStart:        0.02,
	Stall:            faults.Delay{Chance: 0.03, Max: 250 * ms},
	DuplicateMessage: faults.Delay{Chance: 0.05, Max: time.Second},
}

// foulWeather leaves out about half of the faults: with all at once, little would get far enough
// to meet the rarer ones.
func (r *run) foulWeather() faults.Profile {
	upTo := func(most float64) float64 { return most * r.Rand.Float64() * float64(r.Rand.IntN(2)) }
	profile := fairWeather
	profile.IndexLag += time.Duration(upTo(float64(10 * time.Second)))
	profile.Skew = time.Duration(upTo(float64(maxSkew)))
	profile.Kill, profile.Failure, profile.LostReply = upTo(0.04), upTo(0.1), upTo(0.1)
	profile.Throttle, profile.ResentScript, profile.FailedEntry = upTo(0.2), upTo(0.2), upTo(0.5)
	profile.Stall = faults.Delay{Chance: 0.02 + upTo(0.1), Max: pick(r, 300*ms, time.Second, 3*time.Second)}
	profile.LateMessage = faults.Delay{Chance: upTo(0.5), Max: pick(r, time.Second, 5*time.Second, 90*time.Second)}
	profile.DuplicateMessage = faults.Delay{Chance: upTo(0.5), Max: pick(r, 20*ms, 5*time.Second, 90*time.Second)}
	profile.LateTimer, profile.LostTimer = faults.Delay{Chance: upTo(1), Max: time.Minute}, upTo(1)
	profile.StartTime, profile.PollerRamp = faults.Span{Max: time.Duration(upTo(float64(500 * ms)))}, r.Rand.IntN(2) == 0
	// Either of these holds back much else, so they are rarer. Ten at once is a new account's limit.
	profile.Concurrency, profile.SignInsPerSecond = pick(r, 0, 0, 0, 10), pick(r, 0, 0, 0, 5)
	r.Tracef("main", "%+v", profile)
	return profile
}

// breakThings brings a few incidents about before the end.
func (r *run) breakThings(a *faults.Actor, end time.Time) {
	pause := func(most time.Duration) { a.Sleep(r.Draw(faults.Span{Max: most})) }
	outage := func(service faults.Service) func() {
		return func() { r.Outage(service, r.Draw(faults.Span{Max: 3 * time.Second}), r.Rand.IntN(2) == 0) }
	}
	rollBack := func() {
		r.SnapshotRedis()
		pause(2 * time.Second)
		r.RollBackRedis()
	}
	incidents := []func(){
		r.FlushRedis, func() { r.EvictFromRedis(0.5) }, rollBack, rollBack, func() { r.flushDuringRebuilds(a) },
		outage(faults.Redis), outage(faults.SQS), outage(faults.DynamoDB), outage(faults.Scheduler),
	}
	longestCalm := pick(r, 2*time.Second, 5*time.Second, 15*time.Second)
	for a.Sleep(min(r.Draw(faults.Span{Max: longestCalm}), time.Until(end))); time.Now().Before(end); {
		pick(r, incidents...)()
		a.Sleep(min(r.Draw(faults.Span{Max: longestCalm}), time.Until(end)))
	}
}

// flushDuringRebuilds has Redis lose everything again and again, while admins keep warming a sale.
func (r *run) flushDuringRebuilds(a *faults.Actor) {
	path, end := r.anySale().adminPath("/warm"), time.Now().Add(time.Second)
	a.Fork(4, func(a *faults.Actor, index int) {
		for admin := r.admin(a); time.Now().Before(end); {
			if a.Sleep(r.Draw(faults.Span{Max: 150 * ms})); index == 0 {
				r.FlushRedis()
			} else {
				admin.send(http.MethodPost, path, "", nil)
			}
		}
	})
}

func pick[T any](r *run, choices ...T) T { return choices[r.Rand.IntN(len(choices))] }
