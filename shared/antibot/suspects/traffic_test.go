package suspects_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"seckill/shared/antibot/suspects"
)

// group is some entrants of a synthetic sale. Each of them draws their own habits from it.
type group struct {
	name  string
	bot   bool
	count int
	// perAddress is how many share an address.
	perAddress int
	// pause is the median time between requests, and polls the share who go on to poll their position.
	pause time.Duration
	polls float64
	// solve is the median time to answer the picture, and miss the chance of a wrong answer.
	solve time.Duration
	miss  float64
}

var crowd = []group{
	{name: "people at home", count: 1400, perAddress: 2, pause: 4 * time.Second, polls: 0.3, solve: 8 * time.Second, miss: 0.15},
	{name: "people on a campus", count: 300, perAddress: 300, pause: 3 * time.Second, polls: 0.4, solve: 6 * time.Second, miss: 0.12},
	{name: "people behind carriers", count: 120, perAddress: 15, pause: 4 * time.Second, polls: 0.3, solve: 10 * time.Second, miss: 0.2},
	{name: "impatient people", count: 40, perAddress: 1, pause: time.Second, polls: 1, solve: 5 * time.Second, miss: 0.3},
	{name: "people who struggle", count: 20, perAddress: 1, pause: 5 * time.Second, polls: 0.3, solve: 20 * time.Second, miss: 0.6},
	{name: "scripts that hammer", bot: true, count: 50, perAddress: 1, pause: 80 * time.Millisecond, polls: 1, solve: time.Second, miss: 0.3},
	{name: "scripts that guess", bot: true, count: 30, perAddress: 1, pause: 2 * time.Second, solve: 3 * time.Second, miss: 0.95},
	{name: "a farm that solves quickly", bot: true, count: 80, perAddress: 20, pause: 4 * time.Second, polls: 0.3, solve: 1200 * time.Millisecond, miss: 0.1},
	{name: "a farm that acts like people", bot: true, count: 40, perAddress: 20, pause: 4 * time.Second, polls: 0.3, solve: 8 * time.Second, miss: 0.15},
}

// timedVisit is a request, and when it comes after the entrant's first.
type timedVisit struct {
	suspects.Visit
	at time.Duration
}

// visits plays one entrant: challenges until one is solved, then perhaps 15 s of polling.
func (g group) visits(groupNumber, number int, random *rand.Rand) (visits []timedVisit) {
	vary := func(median time.Duration, deviation float64) time.Duration {
		return time.Duration(float64(median) * math.Exp(deviation*random.NormFloat64()))
	}
	address := number / g.perAddress
	plain := suspects.Visit{Buyer: fmt.Sprint(g.name, " ", number), Network: fmt.Sprintf("10.%d.%d.%d", groupNumber, address/256, address%256)}
	pause, solve := vary(g.pause, 0.5), vary(g.solve, 0.4)
	var now time.Duration
	for answer := (suspects.Visit{Failed: true}); answer.Failed; now += vary(pause, 0.3) {
		answer = plain
		took := vary(solve, 0.25)
		if answer.Failed = random.Float64() < g.miss; !answer.Failed {
			answer.SolvedKind, answer.SolvedIn = "image", took
		}
		visits = append(visits, timedVisit{plain, now}, timedVisit{answer, now + took})
		now += took
	}
	if random.Float64() < g.polls {
		for end := now + 15*time.Second; now < end; now += vary(pause, 0.3) {
			visits = append(visits, timedVisit{plain, now})
		}
	}
	return visits
}
