package shop

import (
	"context"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"time"

	"seckill/shared/platform/httpapi"
)

const (
	repeatFor        = 200 * time.Millisecond
	repeatFailureFor = time.Second
	maxReplies       = 256
)

// replies lets an instance repeat a reply for a moment, so that reads of the stores follow the
// number of instances and not the size of the crowd.
type replies struct {
	now    func() time.Time
	answer httpapi.Handler
	kept   map[request]reply
	// sweptAt is when replies that are out of date were last dropped. Pages can be large, so they are not left lying.
	sweptAt time.Time
	// until is when the reply that is being made will be out of date.
	until time.Time
}

type request struct{ path, limit, cursor, search string }

type reply struct {
	httpapi.Response
	until time.Time
}

func (r *replies) handle(ctx context.Context, event *httpapi.Request) (httpapi.Response, error) {
	// Any other parameter means nothing here, and must not take a crowd past this memory.
	query := url.Values(event.MultiValueQueryStringParameters)
	now, key := r.now(), request{event.Path, query.Get("limit"), query.Get("cursor"), query.Get("q")}
	if kept := r.kept[key]; now.Before(kept.until) {
		return unlessKnown(event, kept.Response), nil
	}
	r.until = now.Add(repeatFor)
	response, err := r.answer(ctx, event)
	if err != nil {
		return response, err
	}
	switch {
	case response.StatusCode < http.StatusBadRequest:
		// Its operation has said how long it may be kept.
	case !isSharedError(event, response) || ctx.Err() != nil:
		r.doNotRepeat()
	default:
		// Without this, a failing store would bring the whole crowd through the edge, and use up the quota that buying needs.
		response.Headers["Cache-Control"] = cacheForOneSecond
		if response.StatusCode >= http.StatusInternalServerError && !r.until.IsZero() {
			// Counted from now, since a store may take longer than this to fail.
			r.until = r.now().Add(repeatFailureFor)
		}
	}
	r.keep(key, reply{response, r.until})
	return unlessKnown(event, response), nil
}

// isSharedError reports whether an error is as true for the next caller as for this one.
// A rate limit is one caller's own, and a monitor wants to see each check of health.
func isSharedError(event *httpapi.Request, response httpapi.Response) bool {
	return response.StatusCode != http.StatusTooManyRequests && event.Path != "/api/health" && event.Path != "/api/time"
}

func (r *replies) keep(key request, fresh reply) {
	now := r.now()
	if !now.Before(fresh.until) {
		return
	}
	if now.Sub(r.sweptAt) > repeatFor {
		maps.DeleteFunc(r.kept, func(_ request, old reply) bool { return !now.Before(old.until) })
		r.sweptAt = now
	}
	if r.kept == nil || len(r.kept) >= maxReplies {
		r.kept = map[request]reply{}
	}
	r.kept[key] = fresh
}

// endAt keeps the reply that is being made from being repeated at or after this time.
func (r *replies) endAt(at time.Time) {
	if at.Before(r.until) {
		r.until = at
	}
}

func (r *replies) doNotRepeat() { r.until = time.Time{} }

// unlessKnown answers 304 to a client that has the reply already.
func unlessKnown(event *httpapi.Request, response httpapi.Response) httpapi.Response {
	if tag := response.Headers["Etag"]; tag != "" && strings.Contains(httpapi.Header(event, "If-None-Match"), tag) {
		response.StatusCode, response.Body = http.StatusNotModified, ""
	}
	return response
}
