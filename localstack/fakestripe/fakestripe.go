// Package fakestripe is a small Stripe for tests and for the demo. It has no goroutine and no randomness:
// its caller decides when a buyer pays, how a refund or a dispute ends and what becomes of each notice.
package fakestripe

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"sync"
	"time"
)

// The keys of the one account. What is made with the test key does not exist for the live one, nor the other way round.
const (
	SecretKey     = "sk_test_fake"
	LiveKey       = "sk_live_fake"
	WebhookSecret = "whsec_fake"
)

// The endpoints.
const (
	CreateSession = "POST /v1/checkout/sessions"
	GetSession    = "GET /v1/checkout/sessions/{id}"
	ExpireSession = "POST /v1/checkout/sessions/{id}/expire"
	CreateRefund  = "POST /v1/refunds"
	ListRefunds   = "GET /v1/refunds"
	ListDisputes  = "GET /v1/disputes"
	GetIntent     = "GET /v1/payment_intents/{id}"
	ListEvents    = "GET /v1/events"
)

const keyLifetime = 24 * time.Hour

// Parameters returns the template's parameters that point a stack at this server.
func Parameters(url string) map[string]string {
	return map[string]string{
		"StripeApiUrl": url, "StripeSecretKey": SecretKey, "StripeWebhookSecret": WebhookSecret, "PublicUrl": "https://shop.example",
	}
}

// Health is how the server treats calls.
type Health int

// The states of health.
const (
	Up Health = iota
	// Down and Throttling refuse every call.
	Down
	Throttling
	// LosingReplies lets each POST take effect, and then answers as a gateway that has timed out.
	LosingReplies
)

// Stripe is one account, and its API as an http.Handler. Any goroutine may use it.
type Stripe struct {
	mux *http.ServeMux
	now func() time.Time

	mu          sync.Mutex
	checkoutURL string
	health      Health
	beforeReply func(endpoint string)
	calls       map[string][]time.Time
	replies     map[string]storedReply
	sessions    []*Session
	refunds     []*Refund
	planned     []string
	disputes    []*Dispute
	events      []event
	// undelivered is how many of the last events TakeNotices has not returned.
	undelivered  int
	serverErrors map[string]serverError
	deactivated  string
}

type object = map[string]any

type reply struct {
	status int
	body   []byte
}

type storedReply struct {
	reply
	request string
	at      time.Time
}

// New returns an empty account.
func New(now func() time.Time) *Stripe {
	s := &Stripe{
		checkoutURL: "https://checkout.example/", mux: http.NewServeMux(), now: now,
		calls: map[string][]time.Time{}, replies: map[string]storedReply{}, serverErrors: map[string]serverError{},
	}
	for endpoint, act := range map[string]func(*http.Request) reply{
		CreateSession: s.createSession, GetSession: s.getSession, ExpireSession: s.expireSession,
		CreateRefund: s.createRefund, ListRefunds: s.listRefunds, ListDisputes: s.listDisputes, GetIntent: s.getIntent, ListEvents: s.listEvents,
	} {
		s.mux.HandleFunc(endpoint, func(w http.ResponseWriter, request *http.Request) {
			answer, beforeReply := s.answer(endpoint, request, act)
			if beforeReply != nil {
				beforeReply(endpoint)
			}
			w.Header().Set("Content-Type", "application/json")
			w.WriteHeader(answer.status)
			_, _ = w.Write(answer.body)
		})
	}
	return s
}

func (s *Stripe) ServeHTTP(w http.ResponseWriter, request *http.Request) { s.mux.ServeHTTP(w, request) }

// SetCheckoutURL sets what a later session's id is added to, to give the address of its page.
func (s *Stripe) SetCheckoutURL(prefix string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.checkoutURL = prefix
}

// SetHealth changes how later calls are treated.
func (s *Stripe) SetHealth(health Health) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.health = health
}

// serverError is a 500 that an endpoint's next call gets.
type serverError struct{ takesEffect bool }

// FailNextCall has an endpoint answer its next new call with a 500, before or after the call's
// effect. As at Stripe, the same idempotency key then gets that 500 for a day.
func (s *Stripe) FailNextCall(endpoint string, takesEffect bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.serverErrors[endpoint] = serverError{takesEffect}
}

// BeforeReply has hook run between each call's effect and its reply. It may cause further calls.
func (s *Stripe) BeforeReply(hook func(endpoint string)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.beforeReply = hook
}

// Calls returns how many calls an endpoint has had in all, and the most within any one second.
func (s *Stripe) Calls(endpoint string) (total, peak int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	times, first := s.calls[endpoint], 0
	for i, at := range times {
		for at.Sub(times[first]) >= time.Second {
			first++
		}
		peak = max(peak, i-first+1)
	}
	return len(times), peak
}

func (s *Stripe) answer(endpoint string, request *http.Request, act func(*http.Request) reply) (reply, func(string)) {
	err := request.ParseForm()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.calls[endpoint] = append(s.calls[endpoint], s.now())
	switch {
	case s.health == Down:
		return failure(http.StatusServiceUnavailable, "api_error", "", "The service is unavailable."), nil
	case s.health == Throttling:
		return failure(http.StatusTooManyRequests, "invalid_request_error", "rate_limit", "Too many requests."), nil
	case request.Header.Get("Authorization") != "Bearer "+SecretKey && !isLive(request):
		return failure(http.StatusUnauthorized, "invalid_request_error", "", "The key is wrong."), nil
	case err != nil:
		return refusal("", "The form cannot be read."), nil
	}
	answer := s.once(request, func() reply { return s.actOrFail(endpoint, request, act) })
	if s.health == LosingReplies && request.Method == http.MethodPost {
		answer = reply{status: http.StatusGatewayTimeout}
	}
	return answer, s.beforeReply
}

func (s *Stripe) actOrFail(endpoint string, request *http.Request, act func(*http.Request) reply) reply {
	planned, fails := s.serverErrors[endpoint]
	if !fails {
		return act(request)
	}
	delete(s.serverErrors, endpoint)
	if planned.takesEffect {
		act(request)
	}
	return failure(http.StatusInternalServerError, "api_error", "", "Something went wrong.")
}

func isLive(request *http.Request) bool {
	return request.Header.Get("Authorization") == "Bearer "+LiveKey
}

// newID names the next object of a kind, of which there are count so far.
func (s *Stripe) newID(prefix string, count int) string {
	// The time keeps ids apart from those of an earlier run, which a lasting ledger may still hold.
	return fmt.Sprint(prefix, count+1, "_", strconv.FormatInt(s.now().UnixMilli(), 36))
}

// once gives a repeated key its first reply, however stale that has become.
func (s *Stripe) once(request *http.Request, act func() reply) reply {
	key, text := request.Header.Get("Idempotency-Key"), request.URL.Path+"?"+request.Form.Encode()
	if key == "" || request.Method != http.MethodPost {
		return act()
	}
	first, seen := s.replies[key]
	if !seen || s.now().Sub(first.at) > keyLifetime {
		first = storedReply{reply: act(), request: text, at: s.now()}
		s.replies[key] = first
	}
	if first.request != text {
		return failure(http.StatusBadRequest, "idempotency_error", "", "The key was used with other parameters.")
	}
	return first.reply
}

func success(body object) reply { return reply{status: http.StatusOK, body: encode(body)} }

func refusal(code, message string) reply {
	return failure(http.StatusBadRequest, "invalid_request_error", code, message)
}

func badParameter(name, code, message string) reply {
	problem := object{"type": "invalid_request_error", "param": name, "code": code, "message": message}
	return reply{status: http.StatusBadRequest, body: encode(object{"error": problem})}
}

func missing(id string) reply {
	return failure(http.StatusNotFound, "invalid_request_error", "resource_missing", "No such object: "+id)
}

func list(found []object, more bool) reply {
	return success(object{"object": "list", "data": append([]object{}, found...), "has_more": more})
}

func failure(status int, kind, code, message string) reply {
	return reply{status: status, body: encode(object{"error": object{"type": kind, "code": code, "message": message}})}
}

func encode(body object) []byte {
	text, err := json.MarshalIndent(body, "", "  ")
	if err != nil {
		panic(err)
	}
	return text
}
