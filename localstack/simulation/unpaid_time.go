package simulation

import (
	"net/http"
	"time"

	"seckill/localstack/faults"
	"seckill/shared/seckill"
)

const (
	hoardersWindow = 100 * time.Second
	// Three such holds are short of three windows, and four are past them, also by clocks that are maxSkew off.
	hoardersHold   = 85 * time.Second
	holdsAllowed   = 4
	runsPerHoarder = 3
)

func init() {
	features = append(features, func(r *run) {
		if r.Rand.IntN(runsPerHoarder) == 0 {
			r.verdicts = append(r.verdicts, r.hoard)
		}
	})
}

// hoard has a buyer cancel and buy again before each deadline. They must be stopped after three
// payment windows in all, and no sooner, also if the gate has lost the sale in between.
func (r *run) hoard(a *faults.Actor) {
	r.Profile.Stall = faults.Delay{}
	defer func() { r.Profile.Stall = fairWeather.Stall }()
	admin, hoarder := r.admin(a), r.newcomer(a)
	sale := r.createSale(admin, fields{"stock": 1, "paymentWindowSeconds": hoardersWindow.Seconds()})
	r.sales = r.sales[:len(r.sales)-1]
	for range holdsAllowed {
		at := hoarder.newAttempt(sale, 1)
		told := hoarder.buy(at)
		if !r.expect(told.status == http.StatusAccepted, "G3", "%s had unpaid time left, but got %v", hoarder.subject, told) {
			return
		}
		a.Sleep(hoardersHold)
		hoarder.cancel("/api/orders/", at.told)
		a.Sleep(gateLag)
	}
	if !r.healthy {
		r.Redis.Del(r.gateKey(sale.id, "state"))
		admin.insist(http.MethodPost, sale.adminPath("/warm"), "", nil)
	}
	told := hoarder.buy(hoarder.newAttempt(sale, 1))
	r.expect(told.Code == seckill.CodeLimitReached, "G2", "%s has held a unit unpaid for over three windows, and got %v", hoarder.subject, told)
	r.settle(a, 0)
}
