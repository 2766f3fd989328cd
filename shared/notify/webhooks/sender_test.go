package webhooks

import (
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/platform/platformtest"
	"seckill/shared/seckill"
)

var deployed, local = Guard{}, Guard{allowLoopback: true}

// These are only ever judged, never dialled.
var (
	loopbacks = []string{"127.0.0.1", "127.9.9.9", "[::1]", "[::ffff:127.0.0.1]"}
	privates  = []string{
		"10.0.0.1", "172.16.0.1", "192.168.1.1", "169.254.169.254", "100.64.0.1", "198.18.0.1", "224.0.0.1", "255.255.255.255", "0.0.0.0",
		"[::]", "[fe80::1]", "[fd00:ec2::254]", "[ff02::1]", "[::ffff:10.0.0.1]", "[64:ff9b::a00:1]", "[2002:a00:1::]", "[2001::1]",
	}
	publics = []string{"93.184.215.14", "[2606:2800:21f:cb07::1]"}
)

func TestGuardJudgesAddressesInURLsAndOnConnecting(t *testing.T) {
	check := func(guard Guard, hosts []string, allowed bool) {
		for _, host := range hosts {
			_, err := guard.CheckURL("https://" + host + "/hook")
			assert.Equal(t, allowed, err == nil, "%+v: the URL of %s", guard, host)
			assert.Equal(t, allowed, guard.CheckConnection("tcp", host+":443", nil) == nil, "%+v: connecting to %s", guard, host)
		}
	}
	check(deployed, publics, true)
	check(deployed, loopbacks, false)
	check(deployed, privates, false)
	check(local, publics, true)
	check(local, loopbacks, true)
	check(local, privates, false)
}

func TestRefusedURLsNameTheCause(t *testing.T) {
	for text, cause := range map[string]string{
		"":                               "full address",
		"shop.example.com/hook":          "full address",
		"ftp://shop.example.com":         "full address",
		"https://shop.example.com/a\nb":  "full address",
		"http://shop.example.com":        "start with https://",
		"https://me:pw@shop.example.com": "password",
		"https://shop.example.com:70000": "port",
		"https://LOCALHOST./":            "public host",
		"https://shop.localhost":         "public host",
		"https://intranet":               "public host",
		"https://db.ec2.internal":        "public host",
		"https://2130706433":             "public host",
		"https://127.1":                  "public host",
		"https://0x7f.0x1":               "public host",
		"https://0177.0.0.1":             "public host",
		"https://[fe80::1%25eth0]":       "public host",

		"https://shop.example.com/" + strings.Repeat("a", seckill.MaxURLChars): "at most",
	} {
		_, err := deployed.CheckURL(text)
		require.ErrorContains(t, err, cause, text)
		assert.Equal(t, seckill.CodeInvalid, seckill.CodeOf(err))
	}
	_, err := local.CheckURL("http://shop.example.com")
	require.ErrorContains(t, err, "start with https://")
	_, err = local.CheckURL("http://localhost:8081")
	require.NoError(t, err)
	tidied, err := deployed.CheckURL(" \ufeffHTTPS://ｓhop.example.com:8443/Hook?a=B\u200b\n")
	require.NoError(t, err)
	assert.Equal(t, "https://shop.example.com:8443/Hook?a=B", tidied)
}

func call(t *testing.T, loopback string, receiver http.HandlerFunc) Result {
	t.Helper()
	server := httptest.NewServer(receiver)
	defer server.Close()
	sender := NewSender(platformtest.Host(map[string]string{"SECKILL_WEBHOOK_LOOPBACK": loopback}))
	to := NewWebhook(server.URL+"/hook", "seed", rand.New(rand.NewPCG(1, 2)), time.Now())
	return sender.Send(t.Context(), to, seckill.NewEvent(seckill.EventSaleEnded, "sale", nil, time.Now()))
}

func TestADeployedCallerDoesNotConnectToLoopback(t *testing.T) {
	result := call(t, "", func(http.ResponseWriter, *http.Request) { t.Error("the receiver was called") })
	assert.Equal(t, Result{Text: "the host's address is not public"}, result)
}

func TestARedirectIsAFailureAndIsNotFollowed(t *testing.T) {
	var calls atomic.Int64
	result := call(t, "true", func(w http.ResponseWriter, r *http.Request) {
		calls.Add(1)
		http.Redirect(w, r, "/elsewhere", http.StatusTemporaryRedirect)
	})
	assert.Equal(t, Result{Text: "HTTP 307"}, result)
	assert.EqualValues(t, 1, calls.Load())
}

func TestAnEndlessReplyIsCutShort(t *testing.T) {
	var written atomic.Int64
	result := call(t, "true", func(w http.ResponseWriter, _ *http.Request) {
		for chunk := make([]byte, 1<<16); ; written.Add(int64(len(chunk))) {
			if _, err := w.Write(chunk); err != nil {
				return
			}
		}
	})
	assert.Equal(t, Result{Accepted: true, Text: "HTTP 200"}, result)
	assert.Less(t, written.Load(), int64(64<<20), "more than the sockets' buffers hold")
}

func TestRetryAfterIsSecondsOrADateAndIsBounded(t *testing.T) {
	now := time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)
	for header, want := range map[string]time.Duration{
		"120": 2 * time.Minute, "Tue, 01 Jan 2030 12:05:00 GMT": 5 * time.Minute,
		"86400": time.Hour, "99999999999999999999999": time.Hour, "Fri, 31 Dec 9999 23:59:59 GMT": time.Hour,
		"": 0, "-5": 0, "soon": 0, "Tue, 01 Jan 2030 11:00:00 GMT": 0,
	} {
		assert.Equal(t, want, retryAfter(header, now), header)
	}
}
