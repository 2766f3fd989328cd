package localstack_test

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/platform/httpapi"
)

// No body here is ever finished. A server that waited for the rest would answer only at its
// timeout, and then not with a 413.
func TestABodyPastTheLimitIsRefusedBeforeItHasArrived(t *testing.T) {
	stacktest.Parallel(t)
	stack := start(t, web(echo))
	const past = httpapi.MaxBodyBytes + 1
	for name, rest := range map[string]string{
		"6 MB":           "Content-Length: 6000000\r\n\r\n",
		"a byte too big": fmt.Sprintf("Content-Length: %d\r\n\r\n", past),
		"in chunks":      fmt.Sprintf("Transfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n", past, strings.Repeat("x", past)),
	} {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", strings.TrimPrefix(stack.URL, "http://"))
		require.NoError(t, err)
		_, err = fmt.Fprint(conn, "POST /items/1 HTTP/1.1\r\nHost: shop\r\n", rest)
		require.NoError(t, err)
		response, err := http.ReadResponse(bufio.NewReader(conn), nil)
		require.NoError(t, err)
		assert.Equal(t, http.StatusRequestEntityTooLarge, response.StatusCode, name)
		assert.True(t, response.Close, name)
		require.NoError(t, response.Body.Close())
		require.NoError(t, conn.Close())
	}
	stack.Anonymous().Post("/items/1", strings.Repeat("x", httpapi.MaxBodyBytes)).Expect(http.StatusOK)
}

func TestHeadersPastTheLimitAreRefused(t *testing.T) {
	stacktest.Parallel(t)
	client := start(t, web(echo)).Anonymous()
	client.With("Cookie", strings.Repeat("x", 80<<10)).Get("/").Expect(http.StatusRequestHeaderFieldsTooLarge)
}
