package main

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/sivchari/kumo"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/platform/token"
)

// startDev returns what dev printed, and a function that is its Ctrl-C.
func startDev(t *testing.T, command devCommand) (printed string, stop func()) {
	t.Helper()
	command.Addr = "127.0.0.1:0"
	ctx, cancel := context.WithCancel(t.Context())
	reader, writer := io.Pipe()
	var running sync.WaitGroup
	running.Go(func() {
		assert.NoError(t, command.run(ctx, writer, t.Output()))
		assert.NoError(t, writer.Close())
	})
	stop = func() {
		cancel()
		running.Wait()
	}
	t.Cleanup(stop)
	for chunk := make([]byte, 4096); !strings.HasSuffix(printed, "--stock 50\n\n"); {
		count, err := reader.Read(chunk)
		require.NoError(t, err)
		printed += string(chunk[:count])
	}
	return printed, stop
}

var curlLine = regexp.MustCompile(`curl (-X POST )?(-H "Authorization: Bearer \$TOKEN" )?(\S+)`)

// followCurlLines returns each line's status and body.
func followCurlLines(t *testing.T, printed string) (statuses []int, bodies [][]byte) {
	t.Helper()
	for _, line := range curlLine.FindAllStringSubmatch(printed, -1) {
		request, err := http.NewRequestWithContext(t.Context(), strings.Trim(line[1], "-X "), line[3], nil)
		require.NoError(t, err)
		if line[2] != "" {
			request.Header.Set("Authorization", "Bearer "+regexp.MustCompile(`TOKEN=(\S+)`).FindStringSubmatch(printed)[1])
		}
		response, err := http.DefaultClient.Do(request)
		require.NoError(t, err)
		body, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
		statuses, bodies = append(statuses, response.StatusCode), append(bodies, body)
	}
	return statuses, bodies
}

type demoSale struct {
	ID, Phase, Currency string
	Label, Admission    string
	Stock               int
}

func decodeDemoSales(t *testing.T, body []byte) map[string]demoSale {
	t.Helper()
	var page struct{ Items []demoSale }
	require.NoError(t, json.Unmarshal(body, &page))
	page.Items = slices.DeleteFunc(page.Items, func(sale demoSale) bool { return sale.Label != "" || sale.Admission != "race" })
	require.Len(t, page.Items, 2, "the plain sales")
	return map[string]demoSale{page.Items[0].Phase: page.Items[0], page.Items[1].Phase: page.Items[1]}
}

func TestDevPrintsLinesThatWorkAndNoSecret(t *testing.T) {
	freshSecrets(t)
	printed, _ := startDev(t, devCommand{Currency: " jpy"})
	statuses, bodies := followCurlLines(t, printed)
	require.Equal(t, []int{http.StatusOK, http.StatusAccepted, http.StatusOK}, statuses)

	sales := decodeDemoSales(t, bodies[0])
	assert.Equal(t, 50, sales["open"].Stock)
	assert.Equal(t, "JPY", sales["upcoming"].Currency)
	for _, role := range []token.Role{token.Buyer, token.Admin} {
		secret, err := loadSecret(role)
		require.NoError(t, err)
		assert.NotContains(t, printed, secret)
	}
}

func TestDevWithNoDemoData(t *testing.T) {
	freshSecrets(t)
	printed, _ := startDev(t, devCommand{Empty: true})
	statuses, _ := followCurlLines(t, printed)
	assert.Equal(t, []int{http.StatusOK}, statuses)
}

func TestDevRestartKeepsTheDemoData(t *testing.T) {
	freshSecrets(t)
	emulator := kumo.NewServer()
	t.Cleanup(emulator.Close)
	var openSales []string
	var counts []int
	for range 2 {
		printed, stop := startDev(t, devCommand{AWSEndpoint: emulator.URL})
		_, bodies := followCurlLines(t, printed)
		require.Len(t, bodies, 3)
		var page struct{ Items []demoSale }
		require.NoError(t, json.Unmarshal(bodies[0], &page))
		counts = append(counts, len(page.Items))
		openSales = append(openSales, regexp.MustCompile(`/api/sales/\S+`).FindString(printed))
		stop()
	}
	assert.Equal(t, openSales[0], openSales[1])
	assert.Equal(t, []int{7, 7}, counts)
}

func TestDevNamesWhatIsWrong(t *testing.T) {
	freshSecrets(t)
	// This server holds a port, and hangs up on every client.
	rude := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer rude.Close()
	address, free := rude.Listener.Addr().String(), "127.0.0.1:0"
	for want, command := range map[string]devCommand{
		address + " is in use":                      {Addr: address},
		"cannot reach Redis at " + address:          {Addr: free, Redis: "redis://:hunter2@" + address},
		"cannot reach the AWS endpoint " + rude.URL: {Addr: free, AWSEndpoint: rude.URL},
		"must be an ISO 4217 code":                  {Addr: free, Currency: "ABC"},
	} {
		err := command.run(t.Context(), io.Discard, io.Discard)
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "hunter2")
	}
}
