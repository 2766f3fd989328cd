package stripe

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"seckill/shared/platform"
)

const weChatPay = "wechat_pay"

// currenciesOfMethod has the ways to pay that we offer besides cards. Like cards, they are confirmed
// at once. A bank debit would hold the units for days.
var currenciesOfMethod = map[string][]string{
	"alipay":  strings.Fields("AUD CAD CNY EUR GBP HKD JPY MYR NZD SGD USD"),
	weChatPay: strings.Fields("AUD CAD CHF CNY DKK EUR GBP HKD JPY NOK SEK SGD USD"),
}

// Settings is what the merchant has chosen for Stripe Checkout.
type Settings struct {
	// Methods are Stripe's names for the ways to pay.
	Methods []string
	// Countries are those that goods are sent to. With none, no address is asked for.
	Countries []string
}

// ReadSettings notes a fault in env for a way to pay that cannot take the deployment's currency.
// The template has already refused unknown methods and countries.
func ReadSettings(env *platform.Env) Settings {
	currency := env.Currency()
	methods := platform.Parse(env, "SECKILL_STRIPE_METHODS", func(text string) ([]string, error) {
		methods := splitWords(strings.ToLower(text))
		for _, method := range methods {
			currencies, limited := currenciesOfMethod[method]
			if limited && !slices.Contains(currencies, currency) {
				return nil, fmt.Errorf("%s does not take %s, only %s", method, currency, strings.Join(currencies, ", "))
			}
		}
		return methods, nil
	})
	return Settings{Methods: methods, Countries: splitWords(strings.ToUpper(env.Optional("SECKILL_STRIPE_COUNTRIES")))}
}

// splitWords keeps the order, since Checkout shows the first method first, and drops repeats.
func splitWords(text string) (words []string) {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && r != '_' }) {
		if !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	return words
}
