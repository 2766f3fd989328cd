package seckill

import (
	"errors"
	"fmt"
	"time"
)

// Code names a kind of refusal. Clients branch on it, so a code never changes.
type Code string

// The codes of the API.
const (
	CodeInvalid             Code = "invalid"
	CodeUnauthorized        Code = "unauthorized"
	CodeForbidden           Code = "forbidden"
	CodeNotFound            Code = "not_found"
	CodeTooLarge            Code = "too_large"
	CodeRateLimited         Code = "rate_limited"
	CodeUnavailable         Code = "unavailable"
	CodeInternal            Code = "internal"
	CodeIdempotencyMismatch Code = "idempotency_mismatch"
	CodeVersionConflict     Code = "version_conflict"
	CodeAlreadyExists       Code = "already_exists"
	CodeWrongState          Code = "wrong_state"
	CodeSoldOut             Code = "sold_out"
	CodeInsufficientStock   Code = "insufficient_stock"
	CodeInsufficientFunds   Code = "insufficient_funds"
	CodeLimitReached        Code = "limit_reached"
	CodeNotStarted          Code = "not_started"
	CodeEnded               Code = "ended"
	CodePaused              Code = "paused"
	CodeWrongAnswer         Code = "wrong_answer"
	CodeBlocked             Code = "blocked"
	CodePassRequired        Code = "pass_required"
	CodeNotYourTurn         Code = "not_your_turn"
)

// Error is a refusal that is safe to show to the caller. Any other error is a fault of ours.
type Error struct {
	Code   Code
	Detail string
	// Reason tells apart the causes of one code, where a client acts on the difference.
	Reason string
	// RetryAfter is how long to wait, where waiting helps.
	RetryAfter time.Duration
}

func (e *Error) Error() string { return e.Detail }

// Errorf returns a refusal whose detail names the cause.
func Errorf(code Code, format string, args ...any) error {
	return &Error{Code: code, Detail: fmt.Sprintf(format, args...)}
}

// CodeOf returns the code of a refusal, and "" for nil or a fault.
func CodeOf(err error) Code {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal.Code
	}
	return ""
}

// Refusals that several packages give.
var (
	ErrNoSale              = Errorf(CodeNotFound, "there is no such sale")
	ErrNoOrder             = Errorf(CodeNotFound, "there is no such order")
	ErrIdempotencyMismatch = Errorf(CodeIdempotencyMismatch, "this Idempotency-Key was used with another request")
	ErrSaleHasOrders       = Errorf(CodeWrongState, "the sale has orders, so it cannot be deleted; end it by setting endsAt")
	ErrBadCursor           = Errorf(CodeInvalid, "cursor is not one that this route gave out")
)
