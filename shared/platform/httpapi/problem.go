package httpapi

import (
	"encoding/json"
	"errors"
	"math"
	"net/http"
	"strconv"
	"time"

	"seckill/shared/platform"
	"seckill/shared/seckill"
)

// ProblemType is the media type of every error.
const ProblemType = "application/problem+json"

// Codes that are not here are conflicts with the state of things: 409.
var statusOfCode = map[seckill.Code]int{
	seckill.CodeUnauthorized:        http.StatusUnauthorized,
	seckill.CodeForbidden:           http.StatusForbidden,
	seckill.CodeBlocked:             http.StatusForbidden,
	seckill.CodeWrongAnswer:         http.StatusForbidden,
	seckill.CodePassRequired:        http.StatusForbidden,
	seckill.CodeNotYourTurn:         http.StatusForbidden,
	seckill.CodeNotFound:            http.StatusNotFound,
	seckill.CodeTooLarge:            http.StatusRequestEntityTooLarge,
	seckill.CodeInvalid:             http.StatusUnprocessableEntity,
	seckill.CodeIdempotencyMismatch: http.StatusUnprocessableEntity,
	seckill.CodeRateLimited:         http.StatusTooManyRequests,
	seckill.CodeInternal:            http.StatusInternalServerError,
	seckill.CodeUnavailable:         http.StatusServiceUnavailable,
}

// A fault's own text may name tables and hosts, so the client gets one of these instead.
var (
	unavailable = &seckill.Error{
		Code:   seckill.CodeUnavailable,
		Detail: "a store did not answer; repeat the request, with the same Idempotency-Key if it had one",
	}
	internal = &seckill.Error{
		Code:   seckill.CodeInternal,
		Detail: "the server has a fault that repeating the request will not fix; its log has the cause",
	}
)

// ProblemDetails is the body of an error, after RFC 9457.
type ProblemDetails struct {
	Title  string       `json:"title"`
	Status int          `json:"status"`
	Code   seckill.Code `json:"code" doc:"Stable: branch on this."`
	Detail string       `json:"detail" doc:"Names the cause, for people."`
	Reason string       `json:"reason,omitempty" doc:"Stable: tells apart the causes of one code, on the routes that say so."`

	retryAfter time.Duration
}

// Describe returns what the client is told of an error.
func Describe(err error) ProblemDetails {
	refusal := refusalOf(err)
	status, ok := statusOfCode[refusal.Code]
	if !ok {
		status = http.StatusConflict
	}
	return ProblemDetails{
		Title: http.StatusText(status), Status: status,
		Code: refusal.Code, Detail: refusal.Detail, Reason: refusal.Reason, retryAfter: refusal.RetryAfter,
	}
}

// refusalOf finds the refusal in an error, however it is wrapped, or else stands one in for the fault.
func refusalOf(err error) *seckill.Error {
	if refusal, ok := errors.AsType[*seckill.Error](err); ok {
		return refusal
	}
	if platform.IsTemporary(err) {
		return unavailable
	}
	return internal
}

// Headers returns the headers that go with the problem.
func (p ProblemDetails) Headers() map[string]string {
	headers := map[string]string{"Content-Type": ProblemType, "Cache-Control": "no-store"}
	switch p.Status {
	case http.StatusUnauthorized:
		headers["Www-Authenticate"] = "Bearer"
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		seconds := math.Ceil(p.retryAfter.Seconds())
		headers["Retry-After"] = strconv.Itoa(max(1, int(seconds)))
	}
	return headers
}

// Problem returns the reply for an error.
func Problem(err error) Response {
	problem := Describe(err)
	body, _ := json.Marshal(problem) //nolint:errchkjson // Strings and a number.
	return Response{StatusCode: problem.Status, Headers: problem.Headers(), Body: string(body)}
}
