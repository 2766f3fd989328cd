package doctor

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/platform/apiclient"
	"seckill/shared/platform/token"
)

const (
	// Only a failing test waits this long.
	longPatience = 2 * time.Minute
	// For what the test has made sure will never happen.
	shortPatience = 500 * time.Millisecond
)

// deployment is a local stack, behind whatever a test puts in front of it.
type deployment struct {
	*stacktest.Stack
	t      *testing.T
	target Target
}

func deploy(t *testing.T, options ...stacktest.Option) *deployment {
	t.Helper()
	t.Parallel()
	d := &deployment{t: t, Stack: stacktest.Start(t, append(options, stacktest.Racing())...)}
	var err error
	d.target.BuyerKey, err = token.NewKey(token.Buyer, d.Options.BuyerSecret)
	require.NoError(t, err)
	d.target.AdminKey, err = token.NewKey(token.Admin, d.Options.AdminSecret)
	require.NoError(t, err)
	d.putBehind(d.ServeHTTP)
	return d
}

func (d *deployment) putBehind(front http.HandlerFunc) {
	d.t.Helper()
	server := httptest.NewServer(front)
	d.t.Cleanup(server.Close)
	var err error
	d.target.API, err = apiclient.New(server.URL, 1)
	require.NoError(d.t, err)
}

func (d *deployment) open(patience time.Duration) *session {
	d.t.Helper()
	s, err := openSession(d.t.Context(), d.target, patience)
	require.NoError(d.t, err)
	return s
}

func (d *deployment) run(c check, patience time.Duration) Result {
	d.t.Helper()
	return c.run(d.t.Context(), d.open(patience))
}

func (d *deployment) assertEmpty() {
	d.t.Helper()
	for _, path := range []string{"/api/admin/sales", "/api/admin/products"} {
		var page struct{ Items []any }
		d.Admin().Get(path).Expect(http.StatusOK).Decode(&page)
		assert.Empty(d.t, page.Items, path)
	}
}

func assertPasses(t *testing.T, result Result) {
	t.Helper()
	assert.Equal(t, Pass, result.Outcome, "%+v", result)
}

func assertFails(t *testing.T, result Result, detail, fix string) {
	t.Helper()
	assert.Equal(t, Fail, result.Outcome, "%+v", result)
	assert.Contains(t, result.Detail, detail)
	assert.Contains(t, result.Fix, fix)
}
