package simulation

import (
	"net/http"
	"time"

	"seckill/localstack/faults"
)

const (
	runsPerRehearsal = 3
	testersPerWave   = 4
)

func init() {
	features = append(features, func(r *run) {
		if r.Rand.IntN(runsPerRehearsal) == 0 {
			r.verdicts = append(r.verdicts, r.deleteRehearsalMidRush)
		}
	})
}

// deleteRehearsalMidRush deletes a test sale while winners are in the queue, and instances of place
// remember it as open. Random steps seldom bring that about. judgeOrder judges what lands.
func (r *run) deleteRehearsalMidRush(a *faults.Actor) {
	admin := r.admin(a)
	sale := r.createSale(admin, fields{"test": true, "stock": 2 * testersPerWave})
	r.sales = r.sales[:len(r.sales)-1]
	wave := func() {
		a.Fork(testersPerWave, func(a *faults.Actor, _ int) {
			tester := r.newcomer(a)
			tester.buy(tester.newAttempt(sale, 1))
		})
	}
	wave()
	r.settle(a, 0)
	r.Profile.LateMessage = faults.Delay{Chance: 1, Max: time.Second}
	wave()
	r.Profile.LateMessage = fairWeather.LateMessage
	admin.insist(http.MethodDelete, sale.adminPath(""), "", nil)
	r.settle(a, 0)
}
