package stacktest

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/platform/httpapi"
	"seckill/shared/seckill"
)

// Patience only ends a test that would otherwise hang.
const Patience = 45 * time.Second

// Eventually polls on the test's goroutine, so the condition may end the test.
func Eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Patience); !holds(); time.Sleep(25 * time.Millisecond) {
		require.True(t, time.Now().Before(deadline), "still waiting until %s", what)
	}
}

// Read decodes a 200.
func Read[T any](response Response) (value T) {
	response.Expect(http.StatusOK).Decode(&value)
	return value
}

// ListAll follows a list's cursors to the end.
func ListAll[T any](client Client, path string) (items []T) {
	separator := "?"
	if strings.Contains(path, "?") {
		separator = "&"
	}
	for next := path; ; {
		page := Read[seckill.Page[T]](client.Get(next))
		if items = append(items, page.Items...); page.NextCursor == "" {
			return items
		}
		next = path + separator + "cursor=" + url.QueryEscape(page.NextCursor)
	}
}

// AssertProblem checks a refusal, and that its detail names each of the causes.
func AssertProblem(t *testing.T, response Response, status int, code string, causes ...string) {
	t.Helper()
	assert.Equal(t, status, response.Status, "%s", response.Body)
	assert.Equal(t, code, response.Code(), "%s", response.Body)
	assert.Equal(t, httpapi.ProblemType, response.Header.Get("Content-Type"))
	cacheControl := "no-store"
	if isPublicRead(response.Request) && status != http.StatusTooManyRequests {
		cacheControl = "public, max-age=1"
	}
	assert.Equal(t, cacheControl, response.Header.Get("Cache-Control"))
	if status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable {
		assert.Regexp(t, `^[1-9]\d*$`, response.Header.Get("Retry-After"))
	}
	for _, cause := range causes {
		assert.Contains(t, response.Text("detail"), cause)
	}
}

var publicReadPath = regexp.MustCompile(`^/api/(sales|products)(/[^/]+)?$`)

// isPublicRead reports whether a request is one whose reply the whole crowd shares.
func isPublicRead(request *http.Request) bool {
	return request != nil && request.Method == http.MethodGet && publicReadPath.MatchString(request.URL.EscapedPath())
}
