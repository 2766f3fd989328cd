package shop

import (
	"context"
	"errors"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/platform/httpapi"
	"seckill/shared/seckill"
)

// failingShop is an instance whose every answer is one error, and takes three seconds.
type failingShop struct {
	replies *replyCache
	now     time.Time
	answers int
}

func newFailingShop(failure error) *failingShop {
	s := &failingShop{now: time.Unix(1_800_000_000, 0)}
	fail := func(context.Context, *httpapi.Request) (httpapi.Response, error) {
		s.answers++
		s.now = s.now.Add(3 * time.Second)
		return httpapi.Problem(failure), nil
	}
	s.replies = newReplyCache(func() time.Time { return s.now }, fail)
	return s
}

func (s *failingShop) get(ctx context.Context, t *testing.T, path string) httpapi.Response {
	t.Helper()
	response, err := s.replies.handle(ctx, &httpapi.Request{HTTPMethod: http.MethodGet, Path: path})
	require.NoError(t, err)
	return response
}

func TestAnInstanceRepeatsAFailureForASecond(t *testing.T) {
	s := newFailingShop(errBusy)
	first := s.get(t.Context(), t, "/api/sales")
	assert.Equal(t, "public, max-age=1", first.Headers["Cache-Control"])

	s.now = s.now.Add(999 * time.Millisecond)
	assert.Equal(t, first, s.get(t.Context(), t, "/api/sales"))
	assert.Equal(t, 1, s.answers)

	s.now = s.now.Add(time.Millisecond)
	s.get(t.Context(), t, "/api/sales")
	assert.Equal(t, 2, s.answers)
}

func TestErrorsOfOneCallerAreNotShared(t *testing.T) {
	left, cancel := context.WithCancel(t.Context())
	cancel()
	for name, test := range map[string]struct {
		callerLeft bool
		path       string
		failure    error
	}{
		"a rate limit":           {path: "/api/products", failure: seckill.Errorf(seckill.CodeRateLimited, "too many")},
		"health":                 {path: "/api/health", failure: errors.New("no answer")},
		"a caller that has gone": {callerLeft: true, path: "/api/sales", failure: context.Canceled},
	} {
		ctx := t.Context()
		if test.callerLeft {
			ctx = left
		}
		s := newFailingShop(test.failure)
		assert.Equal(t, "no-store", s.get(ctx, t, test.path).Headers["Cache-Control"], name)
		s.get(t.Context(), t, test.path)
		assert.Equal(t, 2, s.answers, name)
	}
}

func TestExpiredRepliesAreDroppedBeforeTheCacheIsFull(t *testing.T) {
	s := newFailingShop(errBusy)
	for _, path := range []string{"/api/sales/a", "/api/sales/b", "/api/sales/c"} {
		s.get(t.Context(), t, path)
	}
	assert.Equal(t, 1, s.replies.replies.Len())
}
