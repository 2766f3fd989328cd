package localstack

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/aws/aws-lambda-go/events"

	"seckill/shared/platform"
)

// Handler is one instance of a function. It has the one field for the function's kind of event.
type Handler struct {
	API       func(context.Context, *events.APIGatewayProxyRequest) (events.APIGatewayProxyResponse, error)
	Queue     func(context.Context, events.SQSEvent) (events.SQSEventResponse, error)
	Stream    func(context.Context, events.DynamoDBEvent) (events.DynamoDBEventResponse, error)
	Scheduled func(context.Context) error
}

// Code builds an instance of a function.
type Code func(*platform.Host) (Handler, error)

// API returns the code of a function with Api events.
func API[H ~func(context.Context, *events.APIGatewayProxyRequest) (events.APIGatewayProxyResponse, error)](
	build func(*platform.Host) (H, error),
) Code {
	return func(host *platform.Host) (Handler, error) {
		handle, err := build(host)
		return Handler{API: handle}, err
	}
}

// Queue returns the code of a function with SQS events.
func Queue[H ~func(context.Context, events.SQSEvent) (events.SQSEventResponse, error)](
	build func(*platform.Host) (H, error),
) Code {
	return func(host *platform.Host) (Handler, error) {
		handle, err := build(host)
		return Handler{Queue: handle}, err
	}
}

// Stream returns the code of a function with DynamoDB events.
func Stream[H ~func(context.Context, events.DynamoDBEvent) (events.DynamoDBEventResponse, error)](
	build func(*platform.Host) (H, error),
) Code {
	return func(host *platform.Host) (Handler, error) {
		handle, err := build(host)
		return Handler{Stream: handle}, err
	}
}

// Scheduled returns the code of a function with Schedule events.
func Scheduled[H ~func(context.Context) error](build func(*platform.Host) (H, error)) Code {
	return func(host *platform.Host) (Handler, error) {
		handle, err := build(host)
		return Handler{Scheduled: handle}, err
	}
}

// Invoke takes an event and gives the answer as JSON, as Lambda does.
func (h Handler) Invoke(ctx context.Context, payload []byte) ([]byte, error) {
	switch {
	case h.API != nil:
		return invokeJSON(ctx, payload, func(ctx context.Context, event events.APIGatewayProxyRequest) (events.APIGatewayProxyResponse, error) {
			return h.API(ctx, &event)
		})
	case h.Queue != nil:
		return invokeJSON(ctx, payload, h.Queue)
	case h.Stream != nil:
		return invokeJSON(ctx, payload, h.Stream)
	}
	return []byte("null"), h.Scheduled(ctx)
}

func invokeJSON[Event, Answer any](ctx context.Context, payload []byte, handle func(context.Context, Event) (Answer, error)) ([]byte, error) {
	var event Event
	if err := json.Unmarshal(payload, &event); err != nil {
		return nil, fmt.Errorf("the payload is not the function's kind of event: %w", err)
	}
	answer, err := handle(ctx, event)
	if err != nil {
		return nil, err
	}
	return json.Marshal(answer)
}
