// Package telemetry writes structured log lines, some of which are also CloudWatch metrics.
// Callers never pass it a token, a secret, or anything that names a person, such as a buyer's id.
package telemetry

import (
	"context"
	"log/slog"
	"time"

	"github.com/aws/aws-lambda-go/lambdacontext"
)

// Log writes one function's lines.
type Log struct {
	logger *slog.Logger
	stack  string
	now    func() time.Time
}

// New returns a log whose metrics are those of a stack.
func New(logger *slog.Logger, stack string, now func() time.Time) Log {
	return Log{logger: logger, stack: stack, now: now}
}

// Info records something that happens in a healthy system.
func (l Log) Info(ctx context.Context, message string, attrs ...slog.Attr) {
	l.write(ctx, slog.LevelInfo, message, attrs)
}

// Warn records a fault or a repair.
func (l Log) Warn(ctx context.Context, message string, attrs ...slog.Attr) {
	l.write(ctx, slog.LevelWarn, message, attrs)
}

// Error records a fault that will not pass until someone fixes it.
func (l Log) Error(ctx context.Context, message string, attrs ...slog.Attr) {
	l.write(ctx, slog.LevelError, message, attrs)
}

func (l Log) write(ctx context.Context, level slog.Level, message string, attrs []slog.Attr) {
	if !l.logger.Enabled(ctx, level) {
		return
	}
	if id, ok := ctx.Value(requestKey{}).(string); ok {
		attrs = append(attrs, slog.String("requestId", id))
	} else if invocation, ok := lambdacontext.FromContext(ctx); ok {
		attrs = append(attrs, slog.String("requestId", invocation.AwsRequestID))
	}
	l.logger.LogAttrs(ctx, level, message, l.declareMetrics(attrs)...)
}

type requestKey struct{}

// WithRequest makes lines carry API Gateway's request id, which the client has too, instead of Lambda's.
func WithRequest(ctx context.Context, id string) context.Context {
	return context.WithValue(ctx, requestKey{}, id)
}

// Error is the attribute for a fault.
func Error(err error) slog.Attr { return slog.String("error", err.Error()) }
