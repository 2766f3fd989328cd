package rehearsal

import (
	"errors"
	"fmt"
	"time"

	"seckill/shared/seckill"
)

// Limits on a plan.
const (
	MaxBuyers      = 10_000_000
	MaxConcurrency = 10_000
	// MaxEntrants is lower, because every pass is kept in memory.
	MaxEntrants = 1_000_000
)

// Plan describes a rehearsal.
type Plan struct {
	Buyers int
	Stock  int
	// Bots is how many of the buyers are scripts, which arrive first and send faster.
	Bots int
	// Admission is race or queue, and Challenge none or work. Empty is the first.
	Admission, Challenge string
	// Concurrency is how many buyers try at once.
	Concurrency int
	// Patience is how long a call is retried, and how long the order list may stand still.
	Patience time.Duration
	// GateMayBeLost is for runs that break Redis on purpose. It grants G4's one exception.
	GateMayBeLost bool
	// Watch, if set, is told of each step forward. Calls never overlap, and the rush waits for them.
	Watch func(Progress)
}

// Stage is a part of a rehearsal that takes time.
type Stage string

// The stages, in order. A race has Rushing, and a queue sale Calling.
const (
	Entering Stage = "passes earned"
	Rushing  Stage = "buyers answered"
	Calling  Stage = "units won in turn"
	Landing  Stage = "orders landed"
)

// Progress is how far a stage has come.
type Progress struct {
	SaleID      string
	Stage       Stage
	Done, Total int
	// Won counts the order ids given out so far.
	Won int
}

// Check names every setting that is out of range.
func (p Plan) Check() error {
	var patience error
	if p.Patience <= 0 {
		patience = fmt.Errorf("patience must be more than 0s, not %s", p.Patience)
	}
	mostBuyers := MaxBuyers
	if p.needsPasses() {
		mostBuyers = MaxEntrants
	}
	var bots error
	if p.Bots < 0 || p.Bots > p.Buyers {
		bots = fmt.Errorf("bots are among the buyers, so must be from 0 to %d, not %d", p.Buyers, p.Bots)
	}
	return errors.Join(
		checkCount("buyers", p.Buyers, mostBuyers),
		checkCount("stock", p.Stock, seckill.MaxStock),
		checkCount("concurrency", p.Concurrency, MaxConcurrency),
		checkChoice("admission", p.Admission, seckill.AdmissionRace, seckill.AdmissionQueue),
		checkChoice("challenge", p.Challenge, seckill.ChallengeNone, seckill.ChallengeWork),
		patience, bots,
	)
}

func checkCount(name string, count, most int) error {
	if count < 1 || count > most {
		return fmt.Errorf("%s must be from 1 to %d, not %d", name, most, count)
	}
	return nil
}

func checkChoice(name, choice, usual, other string) error {
	if choice != "" && choice != usual && choice != other {
		return fmt.Errorf("%s must be %s or %s, not %q", name, usual, other, choice)
	}
	return nil
}

func (p Plan) hasLine() bool { return p.Admission == seckill.AdmissionQueue }

func (p Plan) needsPasses() bool { return p.hasLine() || p.Challenge == seckill.ChallengeWork }

func (p Plan) reportProgress(progress Progress) {
	if p.Watch != nil {
		p.Watch(progress)
	}
}
