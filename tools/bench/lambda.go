package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/aws/aws-lambda-go/events"

	"seckill/tools/bench/rig"
	"seckill/tools/servers"
)

const (
	coldStarts  = 31
	warmAnswers = 3000
)

// lambdaTrial runs binaries under the runtime interface emulator, where each event is a new winner.
type lambdaTrial struct {
	*rig.Stack
	emulator, sale string
	buyers         int
}

func underLambda(ctx context.Context, b *bench) error {
	emulator, emulatorErr := servers.Tool(ctx, "aws-lambda-rie")
	buy, buyErr := servers.BuildFunction(ctx, "BuyFunction", b.wrk.dir)
	empty, emptyErr := servers.BuildLikeFunction(ctx, "tools/bench/empty")
	if err := errors.Join(emulatorErr, buyErr, emptyErr); err != nil {
		return err
	}
	stack, err := rig.Start(ctx, b.seckill)
	if err != nil {
		return err
	}
	defer stack.Stop()
	t := &lambdaTrial{Stack: stack, emulator: emulator}
	t.sale, err = t.OpenSale(ctx, coldStarts*2+warmAnswers, nil)
	if err != nil {
		return err
	}
	t.Runner.Pause("PlaceFunction")
	for range coldStarts {
		emptyTook, _, emptyErr := t.run(ctx, empty, 1)
		buyTook, _, buyErr := t.run(ctx, buy, 1)
		if err := errors.Join(emptyErr, buyErr); err != nil {
			return err
		}
		b.figures.add(coldEmpty, emptyTook.Seconds()*1e3)
		b.figures.add(coldBuy, buyTook.Seconds()*1e3)
	}
	b.figures.add(coldRatio, median(b.figures[coldBuy])/median(b.figures[coldEmpty]))
	_, peak, err := t.run(ctx, buy, warmAnswers)
	b.figures.add(buyMemory, float64(peak)/1e6)
	return err
}

// run starts a new instance. took includes its start, which the emulator leaves to the first event.
func (t *lambdaTrial) run(ctx context.Context, bootstrap string, answers int) (took time.Duration, peakBytes uint64, err error) {
	lambda, err := servers.Emulate(ctx, t.emulator, bootstrap, servers.Variables(t.Runner.Deployment, "BuyFunction"))
	if err != nil {
		return 0, 0, err
	}
	defer lambda.Stop()
	for range answers {
		event, err := t.nextEvent()
		if err != nil {
			return 0, 0, err
		}
		began := time.Now()
		answer, err := lambda.Invoke(ctx, event)
		took += time.Since(began)
		if err != nil || answer.StatusCode != http.StatusAccepted {
			return 0, 0, errors.Join(err, fmt.Errorf("want a 202, got %v\n%s", answer, lambda.Log()))
		}
	}
	peakBytes, err = lambda.ChildPeakBytes()
	return took, peakBytes, err
}

func (t *lambdaTrial) nextEvent() ([]byte, error) {
	t.buyers++
	authorization, err := t.Buyer(t.buyers).Authorization()
	if err != nil {
		return nil, err
	}
	return json.Marshal(events.APIGatewayProxyRequest{
		HTTPMethod: http.MethodPost, Resource: "/api/sales/{id}/orders", Path: "/api/sales/" + t.sale + "/orders",
		PathParameters: map[string]string{"id": t.sale},
		Headers:        map[string]string{"Authorization": authorization, "Idempotency-Key": "bench"},
		RequestContext: events.APIGatewayProxyRequestContext{Identity: events.APIGatewayRequestIdentity{SourceIP: "203.0.113.7"}},
	})
}
