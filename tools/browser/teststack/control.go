package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"time"

	"github.com/oauth2-proxy/mockoidc"

	"seckill/localstack"
)

const maxCommandBytes = 64 << 10

// command is the body of any call to the control API. Each call reads the fields that it needs.
type command struct {
	Function  string `json:"function"`
	Down      bool   `json:"down"`
	Sale      string `json:"sale"`
	Buyer     string `json:"buyer"`
	Challenge string `json:"challenge"`
	Session   string `json:"session"`
	Amount    int64  `json:"amount"`
	Status    string `json:"status"`
	Subject   string `json:"subject"`
	Email     string `json:"email"`
}

// controlAPI lets a test do what the product's API cannot. Each call is a POST, and is answered with text.
func controlAPI(stack *localstack.Stack, s *setup) http.Handler {
	mux := http.NewServeMux()
	handle := func(path string, do func(command) (string, error)) {
		mux.HandleFunc("POST "+path, func(w http.ResponseWriter, r *http.Request) {
			var body command
			if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
				http.Error(w, err.Error(), http.StatusBadRequest)
				return
			}
			reply, err := do(body)
			if err != nil {
				http.Error(w, err.Error(), http.StatusConflict)
				return
			}
			fmt.Fprint(w, reply)
		})
	}

	handle("/pause", func(c command) (string, error) {
		stack.Pause(c.Function)
		return "", nil
	})
	handle("/resume", func(c command) (string, error) {
		stack.Resume(c.Function)
		return "", nil
	})
	handle("/redis", func(c command) (string, error) {
		s.redis.down.Store(c.Down)
		return "", nil
	})
	handle("/challenge-answer", func(c command) (string, error) {
		return challengeAnswer(stack.Options.BuyerSecret, c.Sale, c.Buyer, c.Challenge)
	})

	if s.oidc != nil {
		handle("/oidc/next-user", func(c command) (string, error) {
			s.oidc.QueueUser(&mockoidc.MockUser{Subject: c.Subject, Email: c.Email, EmailVerified: c.Email != ""})
			return "", nil
		})
	}
	if s.stripe != nil {
		handle("/stripe/pay", func(c command) (string, error) {
			if !s.stripe.Pay(c.Session, c.Buyer) {
				return "", fmt.Errorf("the session %s is not open", c.Session)
			}
			return "", deliverStripeEvents(stack, s)
		})
		handle("/stripe/dispute", func(c command) (string, error) {
			if s.stripe.Dispute(c.Session, c.Amount) == "" {
				return "", fmt.Errorf("the session %s is not paid", c.Session)
			}
			return "", deliverStripeEvents(stack, s)
		})
		handle("/stripe/next-refund", func(c command) (string, error) {
			s.stripe.PlanRefunds(c.Status)
			return "", nil
		})
	}
	return http.MaxBytesHandler(mux, maxCommandBytes)
}

// deliverStripeEvents sends the stack the webhooks that Stripe would have sent by now.
func deliverStripeEvents(stack *localstack.Stack, s *setup) error {
	for _, event := range s.stripe.TakeNotices() {
		request := httptest.NewRequest(http.MethodPost, "/api/stripe/notices", bytes.NewReader([]byte(event))) //nolint:noctx // It is served in this process.
		request.Header.Set("Content-Type", "application/json")
		request.Header.Set("Stripe-Signature", event.Signature(time.Now()))
		reply := httptest.NewRecorder()
		stack.ServeHTTP(reply, request)
		if reply.Code != http.StatusOK {
			return fmt.Errorf("deliver an event from Stripe: status %d: %s", reply.Code, reply.Body)
		}
	}
	return nil
}
