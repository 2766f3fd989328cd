package fakestripe

import (
	"cmp"
	"slices"
	"strings"
)

const maxAmount = 99_999_999

var (
	// In Stripe's own units. Any other currency is held to 30.
	minimumAmounts       = map[string]int64{"usd": 50, "eur": 50, "gbp": 30, "jpy": 50, "cny": 400, "hkd": 400, "huf": 17500}
	unsupportedCountries = strings.Fields("AS CC CU CX FM HM IR KP MH MP NF PW SY UM VI")
)

// Deactivate has the account refuse sessions that offer a way to pay, as it does until that is turned on in the dashboard.
func (s *Stripe) Deactivate(method string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.deactivated = method
}

// refuseSession returns Stripe's answer to a request for a session that it does not accept.
func (s *Stripe) refuseSession(session *Session) (answer reply, refused bool) {
	form, methods := session.Form, session.Methods()
	email := form.Get("customer_email")
	_, domain, _ := strings.Cut(email, "@")
	switch {
	case form.Get("managed_payments[enabled]") != "false":
		// The account is one of those that have Managed Payments on by default.
		return badParameter("payment_method_types", "", "Managed Payments does not support payment_method_types."), true
	case slices.Contains(methods, s.deactivated):
		return badParameter("payment_method_types", "", "The payment method type "+s.deactivated+" is not activated in your dashboard."), true
	case slices.Contains(methods, "wechat_pay") && form.Get("payment_method_options[wechat_pay][client]") != "web":
		return badParameter("payment_method_options[wechat_pay][client]", "parameter_missing", "WeChat Pay needs the client web."), true
	case session.Amount < 0:
		return badParameter("line_items", "parameter_invalid_integer", "The line item is invalid."), true
	case session.Amount > maxAmount:
		return refusal("amount_too_large", "The total must have at most eight digits."), true
	case session.Amount > 0 && session.Amount < cmp.Or(minimumAmounts[session.Currency], 30):
		return refusal("amount_too_small", "The total must be at least about 0.50 USD."), true
	case slices.ContainsFunc(session.Countries(), func(code string) bool { return slices.Contains(unsupportedCountries, code) }):
		return badParameter("shipping_address_collection[allowed_countries]", "", "A country is not supported."), true
	case email != "" && !strings.Contains(domain, "."):
		return badParameter("customer_email", "email_invalid", "Invalid email address: "+email), true
	}
	return reply{}, false
}
