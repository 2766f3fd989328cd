package httpapi

import (
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"

	"seckill/shared/platform"
	"seckill/shared/platform/telemetry"
	"seckill/shared/seckill"
)

// IsInternal reports whether an error is a fault of ours that a retry cannot fix.
func IsInternal(err error) bool {
	code := seckill.CodeOf(err)
	return code == seckill.CodeInternal || (err != nil && code == "" && !platform.IsTemporary(err))
}

// ReportInternal logs a permanent fault with its operation, and returns the 500 for it.
// The answer names the request's id, by which the merchant finds the line.
func ReportInternal(ctx context.Context, log telemetry.Log, request *Request, operation string, fault error, ids ...slog.Attr) Response {
	id := request.RequestContext.RequestID
	attrs := []slog.Attr{slog.String("operation", operation), telemetry.Error(fault), telemetry.Count("InternalFaults", 1)}
	log.Error(telemetry.WithRequest(ctx, id), "internal fault", append(attrs, ids...)...)
	return Problem(seckill.Errorf(seckill.CodeInternal, "%s (request %s)", Describe(fault).Detail, id))
}

// PanicError turns what recover returned into a permanent fault. Call it from the deferred function,
// where the stack still shows the panic's origin.
func PanicError(recovered any) error {
	return fmt.Errorf("panic: %v\n%s", recovered, debug.Stack())
}

// Recovering answers a handler's panic with a 500. Left to Lambda, it would reach the client as a
// function that did not answer, which is a reason to repeat the request.
func Recovering(log telemetry.Log, operation string, handle Handler) Handler {
	return func(ctx context.Context, request *Request) (response Response, err error) {
		defer func() {
			if recovered := recover(); recovered != nil {
				response, err = ReportInternal(ctx, log, request, operation, PanicError(recovered)), nil
			}
		}()
		return handle(ctx, request)
	}
}
