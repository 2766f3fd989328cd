package faults

import (
	"errors"

	"github.com/aws/aws-lambda-go/events"

	"seckill/localstack/template"
)

// Lambda takes ten calls a second for each unit of concurrency.
const callsPerInstance = 10

var errThrottled = errors.New("the function was throttled")

// limits is how much of API Gateway's and Lambda's quotas is in use.
type limits struct {
	routes map[template.Route]*bucket
	// own has each function's reserved or provisioned concurrency, and shared is the rest of the account's.
	own    map[string]*concurrency
	shared concurrency
	// started counts each function's instances.
	started map[string]int
}

type concurrency struct {
	running int
	calls   bucket
}

func newLimits(w *World) *limits {
	l := &limits{routes: map[template.Route]*bucket{}, own: map[string]*concurrency{}, started: map[string]int{}}
	for id, function := range w.Functions {
		l.own[id] = &concurrency{}
		for _, route := range function.Routes {
			l.routes[route] = &bucket{}
		}
	}
	return l
}

// passesGateway applies the template's throttle for the request's route.
func (w *World) passesGateway(who string, event *events.APIGatewayProxyRequest) bool {
	route := template.Route{Method: event.HTTPMethod, Path: event.Resource}
	throttle, throttled := w.Throttles.Of(route)
	if !w.Profile.RouteThrottles || !throttled || w.limits.routes[route].take(throttle.Rate, throttle.Burst) {
		return true
	}
	w.inject(who, "route throttle")
	return false
}

// takeConcurrency returns the pool that an invocation now counts against, or nil if Lambda throttles it.
func (w *World) takeConcurrency(who, function string) *concurrency {
	declared, own, shared := w.Functions[function], w.limits.own[function], &w.limits.shared
	switch {
	case w.Profile.Concurrency == 0:
		shared.running++
		return shared
	case own.take(max(declared.Reserved, declared.Provisioned)):
		return own
	// A reservation is also a function's most. Past its provisioned instances, any other uses the shared ones.
	case declared.Reserved == 0 && shared.take(w.sharedConcurrency()):
		return shared
	}
	w.inject(who, "throttled "+function)
	return nil
}

func (w *World) sharedConcurrency() int {
	left := w.Profile.Concurrency
	for _, function := range w.Functions {
		left -= max(function.Reserved, function.Provisioned)
	}
	return left
}

func (c *concurrency) take(size int) bool {
	if c.running >= size || !c.calls.take(size*callsPerInstance, size*callsPerInstance) {
		return false
	}
	c.running++
	return true
}
