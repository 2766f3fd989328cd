package simulation

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"seckill/shared/seckill"
)

const (
	// How long an instance may answer sold out from memory.
	memoryTime = 250 * ms
	// How soon a healthy gate must know of a change in the ledger.
	gateLag = 2 * time.Second
)

func init() {
	features = append(features, func(r *run) {
		r.gate.forget()
		r.OnRedis = append(r.OnRedis, r.judgeGate)
		r.OnRedisLoss = append(r.OnRedisLoss, func() {
			r.gate.forget()
			r.gate.lostAt = time.Now()
			for _, sale := range r.sales {
				// A state that has been rolled back promises nothing.
				r.gate.epochs[r.stateOf(sale.id).Epoch] = time.Time{}
			}
		})
		r.OnWarning = append(r.OnWarning, func(line string) { r.expect(!r.healthy, "G6", "a healthy system logged %s", line) })
	})
}

// gateWatch is what the auditor has seen in Redis since it last lost data. A wrong step at the
// gate is soon repaired, so few would ever show in an answer.
type gateWatch struct {
	lostAt   time.Time
	versions map[seckill.SaleID]int64
	// epochs has when each state of a sale was made.
	epochs map[string]time.Time
	holds  map[seckill.OrderID]seenHold
	// states has each sale's state after the command before.
	states map[seckill.SaleID]gateState
}

type seenHold struct {
	stage seckill.Stage
	since time.Time
}

type gateState struct {
	Version int64
	Epoch   string
	Open    bool
	Queued  int64
}

func (g *gateWatch) forget() {
	g.versions, g.epochs, g.holds = map[seckill.SaleID]int64{}, map[string]time.Time{}, map[seckill.OrderID]seenHold{}
	g.states = map[seckill.SaleID]gateState{}
}

// mayHaveForgotten is G4's exception: the time between a loss in the gate and its repair.
func (g *gateWatch) mayHaveForgotten(at *attempt, askedAt time.Time) bool {
	hold, back := g.holds[at.told]
	return g.lostAt.Add(memoryTime).After(at.madeAt) && (!back || hold.since.Add(memoryTime).After(askedAt))
}

func (r *run) gateKey(sale seckill.SaleID, name string) string {
	return r.Options.Name + ":{" + sale.GroupTag() + "}:" + name
}

func (r *run) gateField(sale seckill.SaleID, name string) string {
	return r.Redis.HGet(r.gateKey(sale, "state"), name)
}

func (r *run) stateOf(sale seckill.SaleID) gateState {
	state := decode[gateState](cmp.Or(r.gateField(sale, string(sale)+":counts"), "{}"))
	if rules := r.gateField(sale, string(sale)+":rules"); rules != "" {
		state.Version = decode[gateState](rules).Version
	} else if tombstone, err := r.Redis.Get(r.gateKey(sale, string(sale)+":tombstone")); err == nil {
		state.Version = must(strconv.ParseInt(strings.Fields(tombstone)[0], 10, 64))
	}
	return state
}

func (r *run) judgeGate() {
	g, states := &r.gate, map[seckill.SaleID]gateState{}
	for _, sale := range r.sales {
		state := r.stateOf(sale.id)
		r.expect(state.Version >= g.versions[sale.id], "G6", "the gate went back from version %d of sale %s to %d", g.versions[sale.id], sale.id, state.Version)
		if before := g.states[sale.id]; before.Epoch != "" && !before.Open && !state.Open {
			r.expect(state.Queued <= before.Queued, "G6", "the gate let an order win in sale %s before it was rebuilt", sale.id)
		}
		states[sale.id], g.versions[sale.id] = state, state.Version
		if _, seen := g.epochs[state.Epoch]; !seen {
			g.epochs[state.Epoch] = time.Now()
		}
	}
	g.states = states
	for _, at := range r.attempts.all {
		if id, state := cmp.Or(at.stored, at.told), states[at.sale]; id != "" && state.Epoch != "" {
			r.judgeHold(id, state)
		}
	}
}

func (r *run) judgeHold(id seckill.OrderID, state gateState) {
	g, order, text := &r.gate, r.books.orders[id], r.gateField(id.Sale(), string(id))
	seen, wasThere := g.holds[id]
	if text == "" {
		r.expect(!wasThere, "G6", "the hold of order %s is gone, though Redis lost nothing", id)
		r.expect(!state.Open || order == nil || !order.placedAt.Before(g.epochs[state.Epoch]), "G6", "the gate was rebuilt and opened without order %s", id)
		return
	}
	stage := seckill.Stage(text[0] - '0')
	r.expect(stage >= seen.stage, "G6", "the hold of order %s went back from stage %d to %d", id, seen.stage, stage)
	g.holds[id] = seenHold{stage: stage, since: cmp.Or(seen.since, time.Now())}
	closed := order != nil && !order.Live()
	r.expect(closed || stage != seckill.StageReleased, "G1", "the gate released order %s, which the ledger has not closed", id)
	if r.healthy && closed && time.Since(order.changedAt) > gateLag {
		r.expect(stage == seckill.StageReleased, "G3", "the units of order %s are not on sale %v after it closed", id, gateLag)
	}
}
