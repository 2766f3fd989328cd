package fakestripe

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// The statuses of a session.
const (
	Open     = "open"
	Complete = "complete"
	Expired  = "expired"
)

// Session is a Checkout Session.
type Session struct {
	ID, Status, Currency string
	Amount               int64
	Metadata             map[string]string
	// Form is the request that made it.
	Form url.Values
	// Live means that it was made with the live key.
	Live bool
	// Paid means that its money has been taken, and Payer is the name that was given with it.
	Paid  bool
	Payer string
	url   string
}

// PaymentIntent is the id of the session's payment, once it has one.
func (s Session) PaymentIntent() string { return "pi_" + s.ID }

// Title names what the session is for.
func (s Session) Title() string { return s.Form.Get("line_items[0][price_data][product_data][name]") }

// Methods are the ways to pay that the session offers.
func (s Session) Methods() []string { return listIn(s.Form, "payment_method_types") }

// Countries are those that the session takes an address in.
func (s Session) Countries() []string {
	return listIn(s.Form, "shipping_address_collection[allowed_countries]")
}

// Sessions returns every session, oldest first.
func (s *Stripe) Sessions() []Session {
	s.mu.Lock()
	defer s.mu.Unlock()
	return snapshot(s.sessions)
}

// Session returns one session, and whether it exists.
func (s *Stripe) Session(id string) (Session, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if session := s.session(id); session != nil {
		return *session, true
	}
	return Session{}, false
}

// Pay has a buyer pay on a session's page. It reports false if the session is not open.
func (s *Stripe) Pay(id, payer string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	session := s.session(id)
	if session == nil || session.Status != Open {
		return false
	}
	session.Status, session.Paid, session.Payer = Complete, true, payer
	s.record("checkout.session.completed", session.Live, session.object())
	if session.Amount > 0 {
		s.record("payment_intent.succeeded", session.Live, session.intentObject())
	}
	return true
}

// PayInAppAfterExpiry has a wallet's app confirm a payment whose session has expired. Stripe's docs do
// not say whether that can happen. It reports false if the session is not expired and unpaid.
func (s *Stripe) PayInAppAfterExpiry(id string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	session := s.session(id)
	if session == nil || session.Status != Expired || session.Paid {
		return false
	}
	session.Paid = true
	s.record("payment_intent.succeeded", session.Live, session.intentObject())
	return true
}

func (s *Stripe) session(id string) *Session {
	if i := slices.IndexFunc(s.sessions, func(session *Session) bool { return session.ID == id }); i >= 0 {
		return s.sessions[i]
	}
	return nil
}

// visibleSession returns nil also for a session that was made with the other key.
func (s *Stripe) visibleSession(request *http.Request, id string) *Session {
	if session := s.session(id); session != nil && session.Live == isLive(request) {
		return session
	}
	return nil
}

func (s *Stripe) sessionOfIntent(request *http.Request, idempotencyKey string) *Session {
	return s.visibleSession(request, strings.TrimPrefix(idempotencyKey, "pi_"))
}

func (s *Stripe) createSession(request *http.Request) reply {
	form := request.Form
	price, err := strconv.ParseInt(form.Get("line_items[0][price_data][unit_amount]"), 10, 64)
	quantity, _ := strconv.ParseInt(form.Get("line_items[0][quantity]"), 10, 64)
	if err != nil || quantity < 1 {
		return badParameter("line_items", "parameter_invalid_integer", "The line item is invalid.")
	}
	session := &Session{
		ID: s.newID("cs_test_", len(s.sessions)), Status: Open, Form: form, Live: isLive(request),
		Amount: price * quantity, Currency: form.Get("line_items[0][price_data][currency]"), Metadata: metadataIn(form, "metadata"),
	}
	if session.Live {
		session.ID = s.newID("cs_live_", len(s.sessions))
	}
	if answer, refused := s.refuseSession(session); refused {
		return answer
	}
	session.url = s.checkoutURL + session.ID
	s.sessions = append(s.sessions, session)
	return success(session.object())
}

func (s *Stripe) getSession(request *http.Request) reply {
	session := s.visibleSession(request, request.PathValue("id"))
	if session == nil {
		return missing(request.PathValue("id"))
	}
	body := session.object()
	if body["payment_intent"] != nil && slices.Contains(listIn(request.Form, "expand"), "payment_intent") {
		body["payment_intent"] = session.intentObject()
	}
	return success(body)
}

func (s *Stripe) expireSession(request *http.Request) reply {
	session := s.visibleSession(request, request.PathValue("id"))
	if session == nil {
		return missing(request.PathValue("id"))
	}
	if session.Status != Open {
		return refusal("", "The session is "+session.Status+", and only an open one can be expired.")
	}
	session.Status = Expired
	s.record("checkout.session.expired", session.Live, session.object())
	return success(session.object())
}

func (s *Stripe) getIntent(request *http.Request) reply {
	session := s.sessionOfIntent(request, request.PathValue("id"))
	if session == nil || !session.Paid {
		return missing(request.PathValue("id"))
	}
	return success(session.intentObject())
}

func (s Session) object() object {
	body := object{
		"id": s.ID, "object": "checkout.session", "status": s.Status, "payment_status": "unpaid",
		"amount_total": s.Amount, "currency": s.Currency, "metadata": s.Metadata, "livemode": s.Live,
	}
	if s.Status == Open {
		body["url"] = s.url
	}
	if s.Paid && s.Amount > 0 {
		body["payment_intent"] = s.PaymentIntent()
	}
	if s.Status != Complete {
		return body
	}
	body["payment_status"] = "paid"
	if s.Amount == 0 {
		body["payment_status"] = "no_payment_required"
	}
	body["customer_details"] = object{"name": s.Payer, "email": "payer@example.com", "phone": "+15555550100"}
	if countries := s.Countries(); len(countries) > 0 {
		address := object{"line1": "1 Card Street", "city": "Springfield", "postal_code": "01101", "country": countries[0]}
		body["collected_information"] = object{"shipping_details": object{"name": s.Payer, "address": address}}
	}
	return body
}

func (s Session) intentObject() object {
	return object{
		"id": s.PaymentIntent(), "object": "payment_intent", "status": "succeeded", "amount": s.Amount, "currency": s.Currency,
		"metadata": metadataIn(s.Form, "payment_intent_data[metadata]"), "livemode": s.Live,
	}
}

// metadataIn reads the fields name[key] of a form.
func metadataIn(form url.Values, name string) map[string]string {
	metadata := map[string]string{}
	for field := range form {
		if key, ok := strings.CutPrefix(field, name+"["); ok {
			metadata[strings.TrimSuffix(key, "]")] = form.Get(field)
		}
	}
	return metadata
}

// listIn reads the fields name[0], name[1] and so on of a form.
func listIn(form url.Values, name string) (values []string) {
	for i := 0; form.Has(fmt.Sprintf("%s[%d]", name, i)); i++ {
		values = append(values, form.Get(fmt.Sprintf("%s[%d]", name, i)))
	}
	return values
}

func snapshot[T any](items []*T) []T {
	copies := make([]T, len(items))
	for i, item := range items {
		copies[i] = *item
	}
	return copies
}
