package simulation

import (
	"bytes"
	"context"
	"net/http"
	"net/http/httptest"
	"time"

	"seckill/localstack/fakestripe"
	"seckill/localstack/faults"
)

const stripeHost = "stripe"

// No real transport knows this scheme, so no call can leave the simulation.
var stripeParameters = func() map[string]string {
	parameters := fakestripe.Parameters("simulated://" + stripeHost)
	parameters["TopUps"] = "true"
	return parameters
}()

// provider is a Stripe that takes its time, and in foul weather fails and repeats itself.
type provider struct {
	*fakestripe.Stripe
	run *run
	// calm ends its faults. busy counts what it has yet to do.
	calm bool
	busy int
}

func newProvider(r *run) *provider {
	p := &provider{Stripe: fakestripe.New(time.Now), run: r, calm: r.healthy}
	r.adminSteps.add(1, func(*client) {
		if !r.healthy {
			r.Outage(stripeHost, r.Draw(faults.Span{Max: 8 * time.Second}), r.Rand.IntN(2) == 0)
		}
	})
	return p
}

// strikes decides whether a fault happens, once in so many times.
func (p *provider) strikes(oneIn int, fault string) bool {
	if p.calm || p.run.Rand.IntN(oneIn) > 0 {
		return false
	}
	p.run.Injected[fault]++
	p.run.Tracef(stripeHost, "FAULT %s", fault)
	return true
}

func (p *provider) serve(reply http.ResponseWriter, request *http.Request) {
	if request.Method+" "+request.URL.Path != fakestripe.CreateRefund {
		p.ServeHTTP(reply, request)
		p.sendNotices()
		return
	}
	if p.strikes(5, "replayed 500") {
		p.FailNextCall(fakestripe.CreateRefund, p.run.Rand.IntN(2) == 0)
	}
	p.watchRefunds(func() { p.ServeHTTP(reply, request) })
}

// watchRefunds decides how the refund that act may make starts, and how it ends.
func (p *provider) watchRefunds(act func()) {
	refunds, status := len(p.Refunds()), pick(p.run, fakestripe.Succeeded, fakestripe.Pending)
	if p.strikes(4, "failed refund") {
		status = fakestripe.Failed
	}
	p.PlanRefunds(status)
	act()
	p.sendNotices()
	for _, refund := range p.Refunds()[refunds:] {
		p.after(5*time.Second, func(*faults.Actor) {
			if p.strikes(5, "refund failed later") {
				p.EndRefund(refund.ID, fakestripe.Failed)
			} else if refund.Status == fakestripe.Pending {
				p.EndRefund(refund.ID, fakestripe.Succeeded)
			}
		})
	}
}

// after has something happen at Stripe within a time.
func (p *provider) after(most time.Duration, act func(*faults.Actor)) {
	p.busy++
	p.run.Go(stripeHost, func(a *faults.Actor) {
		a.Sleep(p.run.Draw(faults.Span{Max: most}))
		act(a)
		p.sendNotices()
		p.busy--
	})
}

func (p *provider) sendNotices() {
	for _, notice := range p.TakeNotices() {
		if p.strikes(4, "lost notice") {
			continue
		}
		// The quickest beat the reply of the call that caused them.
		delay := pick(p.run, ms, 100*ms, 3*time.Second)
		deliver := func(a *faults.Actor) { p.deliver(a, notice) }
		if p.after(delay, deliver); p.strikes(3, "repeated notice") {
			p.after(delay, deliver)
		}
	}
}

func (p *provider) deliver(a *faults.Actor, notice fakestripe.Notice) {
	for tries := range maxTries {
		request := httptest.NewRequestWithContext(context.Background(), http.MethodPost, "/api/stripe/notices", bytes.NewReader(notice))
		request.Header.Set("Stripe-Signature", notice.Signature(time.Now()))
		status := a.Serve(request).StatusCode
		if p.run.Tracef(stripeHost, "a notice was answered %d", status); status == http.StatusOK {
			return
		}
		a.Sleep(time.Second << min(tries, 8))
	}
	p.run.expect(false, "G5", "this notice was never accepted: %s", notice)
}
