package faults

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/aws/aws-lambda-go/events"
	"github.com/redis/go-redis/v9"

	"seckill/localstack"
)

// Instance is one running copy of a function.
type Instance struct {
	*Actor
	handler localstack.Handler
	pools   []io.Closer
	// log is kept until the invocation ends, since a function may write it out of turn.
	log    bytes.Buffer
	killed bool
}

// Serve answers a request as API Gateway would: with 429 past the route's throttle, 503 if Lambda
// throttles the function, and 502 if that dies or times out.
func (a *Actor) Serve(request *http.Request) events.APIGatewayProxyResponse {
	function, event, err := a.world.Route(request)
	if err != nil {
		return events.APIGatewayProxyResponse{StatusCode: http.StatusNotFound, Body: err.Error()}
	}
	retryLater := map[string]string{"Retry-After": "1"}
	if !a.world.passesGateway(a.Name, event) {
		return events.APIGatewayProxyResponse{StatusCode: http.StatusTooManyRequests, Headers: retryLater}
	}
	event.RequestContext.RequestID = a.Name
	var response events.APIGatewayProxyResponse
	err = a.invoke(function, func(ctx context.Context, handler localstack.Handler) (err error) {
		response, err = handler.API(ctx, event)
		return err
	})
	if errors.Is(err, errThrottled) {
		return events.APIGatewayProxyResponse{StatusCode: http.StatusServiceUnavailable, Headers: retryLater}
	}
	if err != nil {
		return events.APIGatewayProxyResponse{StatusCode: http.StatusBadGateway}
	}
	return response
}

// InvokeScheduled runs a function that takes Schedule events.
func (a *Actor) InvokeScheduled(function string) error {
	return a.invoke(function, func(ctx context.Context, handler localstack.Handler) error { return handler.Scheduled(ctx) })
}

func (a *Actor) invoke(function string, handle func(context.Context, localstack.Handler) error) error {
	w := a.world
	pool := w.takeConcurrency(a.Name, function)
	if pool == nil {
		return errThrottled
	}
	instance, startTime := w.takeInstance(function)
	w.busy++
	defer func() {
		w.busy--
		pool.running--
		if instance.killed {
			instance.close()
		} else {
			w.idle[function] = append(w.idle[function], instance)
		}
	}()
	if startTime > 0 {
		w.inject(instance.Name, "cold start")
		a.Sleep(startTime)
	}
	ctx, cancel := context.WithTimeout(background, w.Functions[function].Timeout)
	defer cancel()
	err := handle(ctx, instance.handler)
	a.Sleep(0)
	if ctx.Err() != nil || instance.dies() {
		instance.killed = true
		return errKilled
	}
	for line := range strings.Lines(instance.log.String()) {
		w.Tracef(instance.Name, "%s", strings.TrimSpace(line))
		for _, watch := range w.OnWarning {
			watch(strings.TrimSpace(line))
		}
	}
	instance.log.Reset()
	return err
}

// takeInstance picks any idle instance, so that what instances remember goes stale.
func (w *World) takeInstance(function string) (instance *Instance, startTime time.Duration) {
	idle := w.idle[function]
	if len(idle) == 0 || w.Rand.Float64() < w.Profile.ColdStart {
		w.limits.started[function]++
		if w.Profile.StartTime.Max > 0 && w.limits.started[function] > w.Functions[function].Provisioned {
			startTime = w.Draw(w.Profile.StartTime)
		}
		return w.newInstance(function), startTime
	}
	at := w.Rand.IntN(len(idle))
	instance = idle[at]
	w.idle[function] = slices.Delete(idle, at, at+1)
	return instance, 0
}

func (w *World) newInstance(function string) *Instance {
	i := &Instance{Actor: w.newActor("")}
	i.Name = strings.ToLower(strings.TrimSuffix(function, "Function")) + "#" + strconv.Itoa(i.id)
	skew := w.Draw(Span{Min: -w.Profile.Skew, Max: w.Profile.Skew})
	if skew != 0 {
		w.inject(i.Name, "clock skew")
	}
	host := w.Host(function)
	host.AWS, host.Rand = i.awsConfig(), newRand(w.Rand.Uint64())
	host.Now = func() time.Time { return time.Now().Add(skew) }
	host.Logger = slog.New(slog.NewTextHandler(&i.log, &slog.HandlerOptions{Level: slog.LevelWarn, ReplaceAttr: withoutEnvelope}))
	host.Opened = i.opened
	for _, equip := range w.Equip {
		equip(i, host)
	}
	i.handler = must(w.Build(function, host))
	return i
}

func (i *Instance) opened(pool io.Closer) {
	i.pools = append(i.pools, pool)
	if client, ok := pool.(redis.UniversalClient); ok {
		client.AddHook(redisHook{i})
	}
}

func (i *Instance) close() {
	for _, pool := range i.pools {
		_ = pool.Close()
	}
}

func withoutEnvelope(_ []string, attr slog.Attr) slog.Attr {
	if slices.Contains([]string{slog.TimeKey, "Stack", "_aws"}, attr.Key) {
		return slog.Attr{}
	}
	return attr
}
