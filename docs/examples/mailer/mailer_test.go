package main

import (
	"bytes"
	"io"
	"maps"
	"math/rand/v2"
	"mime"
	"net"
	"net/http/httptest"
	"net/mail"
	"net/textproto"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/notify/webhooks"
	"seckill/shared/platform/platformtest"
	"seckill/shared/seckill"
)

func newWebhook(seed uint64) webhooks.KeyedWebhook {
	return webhooks.NewWebhook("", "seed", rand.New(rand.NewPCG(seed, 0)), time.Now())
}

// run starts the mailer, and returns a way to call it as notify does, with some webhook's secret.
func run(t *testing.T, variables map[string]string, out io.Writer) func(webhooks.KeyedWebhook, seckill.Event) string {
	t.Helper()
	variables["WEBHOOK_SECRET"] = newWebhook(1).Secret
	handler, err := configure(func(name string) string { return variables[name] }, out)
	require.NoError(t, err)
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	caller := webhooks.NewSender(platformtest.Host(map[string]string{"SECKILL_WEBHOOK_LOOPBACK": "true"}))
	return func(to webhooks.KeyedWebhook, event seckill.Event) string {
		to.URL = server.URL
		return caller.Send(t.Context(), to, event).Text
	}
}

func paid(product, name, email string) seckill.Event {
	order := seckill.Order{ID: "order-1", Name: product, Quantity: 2, Details: seckill.Details{Contact: &seckill.Contact{Name: name, Email: email}}}
	return seckill.NewEvent(seckill.EventOrderPaid, product+name+email, order, time.Now())
}

func TestMailsEachSignedEventOnce(t *testing.T) {
	var out bytes.Buffer
	seen, event := t.TempDir(), paid("Trail runner", "Mei", "mei@example.com")
	call := run(t, map[string]string{"SEEN_DIR": seen}, &out)
	assert.Equal(t, "HTTP 401", call(newWebhook(2), event))
	assert.Equal(t, "HTTP 204", call(newWebhook(1), seckill.NewEvent(seckill.EventOrderPaid, "erased", seckill.Order{}, time.Now())))
	assert.Equal(t, "HTTP 204", call(newWebhook(1), paid("Trail runner", "Mei", "mei@example.com\r\nBcc: other@example.com")))
	for _, kind := range []seckill.EventType{"order.updated", "order.disputed"} {
		other := paid(string(kind), "Mei", "mei@example.com")
		other.Type = kind
		assert.Equal(t, "HTTP 204", call(newWebhook(1), other))
	}
	require.Empty(t, out.String())

	assert.Equal(t, "HTTP 204", call(newWebhook(1), event))
	assert.Equal(t, "HTTP 204", call(newWebhook(1), event))
	restarted := run(t, map[string]string{"SEEN_DIR": seen}, &out)
	assert.Equal(t, "HTTP 204", restarted(newWebhook(1), event))
	assert.Equal(t, 1, strings.Count(out.String(), `To: "Mei" <mei@example.com>`), out.String())
	assert.Contains(t, out.String(), "2 x Trail runner")
}

func TestTextStaysTextInAMailSentBySMTP(t *testing.T) {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	mails := make(chan []byte, 1)
	go func() {
		serveSMTP(listener, "421 busy", mails)
		serveSMTP(listener, "220 ready", mails)
	}()
	call := run(t, map[string]string{"SEEN_DIR": t.TempDir(), "SMTP_ADDR": listener.Addr().String()}, io.Discard)
	product, name := strings.Repeat("跑鞋", 80)+"\r\nBcc: other@example.com", "Mei\r\nCc: other@example.com"
	event := paid(product, name, "mei@example.com")
	require.Equal(t, "HTTP 502", call(newWebhook(1), event))
	require.Equal(t, "HTTP 204", call(newWebhook(1), event))

	message, err := mail.ReadMessage(bytes.NewReader(<-mails))
	require.NoError(t, err)
	assert.ElementsMatch(t, []string{"From", "To", "Subject", "Date", "Mime-Version", "Content-Type", "Content-Transfer-Encoding"}, slices.Collect(maps.Keys(message.Header)))
	subject, err := new(mime.WordDecoder).DecodeHeader(message.Header.Get("Subject"))
	require.NoError(t, err)
	assert.Equal(t, "We have your payment: "+product, subject)
	to, err := message.Header.AddressList("To")
	require.NoError(t, err)
	assert.Equal(t, []*mail.Address{{Name: name, Address: "mei@example.com"}}, to)
}

// serveSMTP serves one connection, and agrees to everything after its greeting.
func serveSMTP(listener net.Listener, greeting string, mails chan<- []byte) {
	connection, err := listener.Accept()
	if err != nil {
		return
	}
	peer := textproto.NewConn(connection)
	defer peer.Close()
	for reply := greeting; peer.PrintfLine("%s", reply) == nil; {
		command, err := peer.ReadLine()
		switch reply = "250 ok"; {
		case err != nil:
			return
		case command == "QUIT":
			reply = "221 bye"
		case command == "DATA":
			_ = peer.PrintfLine("354 go on")
			text, _ := peer.ReadDotBytes()
			mails <- text
		}
	}
}
