package shop

import (
	"context"
	"net/http"
	"net/url"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"seckill/shared/platform"
	"seckill/shared/platform/httpapi"
)

const (
	replyLifetime   = 200 * time.Millisecond
	failureLifetime = time.Second
	maxReplies      = 256
)

// replyCache lets an instance repeat a reply for a moment, so that reads of the stores follow the
// number of instances and not the size of the crowd.
type replyCache struct {
	now     func() time.Time
	next    httpapi.Handler
	replies *simplelru.LRU[replyKey, cachedReply]
	// expiresAt is that of the reply that is being made. Its handler may bring it forward.
	expiresAt time.Time
}

// replyKey has only the query parameters that the shop reads, so a crowd cannot bypass the cache with others.
type replyKey struct{ path, limit, cursor, search string }

type cachedReply struct {
	httpapi.Response
	expiresAt time.Time
}

func newReplyCache(now func() time.Time, next httpapi.Handler) *replyCache {
	return &replyCache{now: now, next: next, replies: platform.NewLRU[replyKey, cachedReply](maxReplies)}
}

func (c *replyCache) handle(ctx context.Context, event *httpapi.Request) (httpapi.Response, error) {
	query := url.Values(event.MultiValueQueryStringParameters)
	key := replyKey{event.Path, query.Get("limit"), query.Get("cursor"), query.Get("q")}
	now := c.now()
	if cached, ok := c.replies.Get(key); ok && now.Before(cached.expiresAt) {
		return httpapi.Conditional(event, cached.Response), nil
	}
	c.expiresAt = now.Add(replyLifetime)
	response, err := c.next(ctx, event)
	if err != nil {
		return response, err
	}
	switch {
	case response.StatusCode < http.StatusBadRequest:
		// The operation has set Cache-Control itself.
	case !isSharedError(event, response) || ctx.Err() != nil:
		c.doNotCache()
	default:
		// Without this, a failing store would bring the whole crowd through the edge, and use up the quota that buying needs.
		response.Headers["Cache-Control"] = cacheForOneSecond
		if response.StatusCode >= http.StatusInternalServerError && !c.expiresAt.IsZero() {
			// Counted from now, since a store may take longer than this to fail.
			c.expiresAt = c.now().Add(failureLifetime)
		}
	}
	c.store(key, cachedReply{response, c.expiresAt})
	return httpapi.Conditional(event, response), nil
}

// isSharedError reports whether an error is as true for the next caller as for this one.
// A rate limit is one caller's own, and a monitor wants to see each check of health.
func isSharedError(event *httpapi.Request, response httpapi.Response) bool {
	return response.StatusCode != http.StatusTooManyRequests && event.Path != "/api/health" && event.Path != "/api/time"
}

func (c *replyCache) store(key replyKey, reply cachedReply) {
	now := c.now()
	if !now.Before(reply.expiresAt) {
		return
	}
	// A page can be large, so expired replies are dropped now and not only when the cache is full.
	for range c.replies.Len() {
		_, oldest, _ := c.replies.GetOldest()
		if now.Before(oldest.expiresAt) {
			break
		}
		c.replies.RemoveOldest()
	}
	c.replies.Add(key, reply)
}

// expireBy keeps the reply that is being made from being repeated at or after this time.
func (c *replyCache) expireBy(at time.Time) {
	if at.Before(c.expiresAt) {
		c.expiresAt = at
	}
}

// doNotCache keeps the reply that is being made from being repeated at all.
func (c *replyCache) doNotCache() { c.expiresAt = time.Time{} }
