package webhooks

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"seckill/shared/platform"
	"seckill/shared/seckill"
)

const (
	// callTimeout bounds a whole call, from resolving the name to reading the reply.
	// Standard Webhooks asks for 15 to 30 seconds.
	callTimeout = 15 * time.Second
	// maxRetryAfter is the longest that a receiver can ask us to wait.
	maxRetryAfter = time.Hour

	maxReplyBytes = 16 << 10
	idleTime      = 30 * time.Second
)

// Sender calls receivers.
type Sender struct {
	client *http.Client
	now    func() time.Time
}

// NewSender returns a sender. It follows no redirect and uses no proxy: either would get round the guard.
func NewSender(host *platform.Host) *Sender {
	transport := host.HTTP
	if transport == nil {
		transport = &http.Transport{
			DialContext:            (&net.Dialer{Control: NewGuard(host.Env).CheckConnection, Timeout: callTimeout}).DialContext,
			TLSHandshakeTimeout:    callTimeout,
			IdleConnTimeout:        idleTime,
			MaxResponseHeaderBytes: maxReplyBytes,
			DisableCompression:     true,
		}
	}
	return &Sender{now: host.Now, client: &http.Client{
		Transport: transport, Timeout: callTimeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// Result is how a call went.
type Result struct {
	Accepted bool
	// Hung means that the call ran out of time.
	Hung bool
	// Gone means that the receiver answered 410: it wants no more events.
	Gone bool
	// RetryAfter is how long the receiver asked us to wait, up to maxRetryAfter.
	RetryAfter time.Duration
	// Overloaded means that the wait is for all its events, and not only for this one.
	Overloaded bool
	// Text is for the list of deliveries. It has nothing of the reply's body, which may repeat personal details.
	Text string
}

// Send sends an event, signed as Standard Webhooks says. Any 2xx accepts it.
func (s *Sender) Send(ctx context.Context, to KeyedWebhook, event seckill.Event) Result {
	request, err := s.sign(ctx, to, event)
	if err != nil {
		return failure(err)
	}
	response, err := s.client.Do(request)
	if err != nil {
		return failure(err)
	}
	defer response.Body.Close()
	// The body is read only so that the connection can be used again.
	_, _ = io.CopyN(io.Discard, response.Body, maxReplyBytes)
	status := response.StatusCode
	result := Result{Accepted: status/100 == 2, Gone: status == http.StatusGone, Text: "HTTP " + strconv.Itoa(status)}
	if !result.Accepted {
		result.RetryAfter = retryAfter(response.Header.Get("Retry-After"), s.now())
		result.Overloaded = result.RetryAfter > 0 && (status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable)
	}
	return result
}

// retryAfter reads a number of seconds or a date. Anything else asks for no wait.
func retryAfter(header string, now time.Time) time.Duration {
	seconds, err := strconv.ParseUint(header, 10, 32)
	if err == nil || errors.Is(err, strconv.ErrRange) {
		return min(time.Duration(seconds)*time.Second, maxRetryAfter)
	}
	date, err := http.ParseTime(header)
	if err != nil {
		return 0
	}
	return min(max(date.Sub(now), 0), maxRetryAfter)
}

func (s *Sender) sign(ctx context.Context, to KeyedWebhook, event seckill.Event) (*http.Request, error) {
	body, err := json.Marshal(event)
	if err != nil {
		return nil, err
	}
	signer, err := standardwebhooks.NewWebhook(to.Secret)
	if err != nil {
		return nil, err
	}
	now := s.now()
	signature, err := signer.Sign(event.ID, now, body)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, to.URL, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "Seckill")
	request.Header.Set(standardwebhooks.HeaderWebhookID, event.ID)
	request.Header.Set(standardwebhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	request.Header.Set(standardwebhooks.HeaderWebhookSignature, signature)
	// With this header, net/http resends a POST whose connection died while the instance was frozen.
	// It has no value, so the receiver never sees it.
	request.Header["Idempotency-Key"] = nil
	return request, nil
}

func failure(err error) Result {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		if failed.Timeout() {
			return Result{Hung: true, Text: fmt.Sprint("no answer within ", callTimeout)}
		}
		err = failed.Err // Without the URL, which may hold a token.
	}
	if errors.Is(err, errNotPublic) {
		err = errNotPublic // Without the address that the name stands for.
	}
	return Result{Text: fmt.Sprintf("%.200v", err)}
}
