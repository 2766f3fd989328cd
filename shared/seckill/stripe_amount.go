package seckill

import "cmp"

// Stripe takes MGA only whole, and currencies with three decimals only to two.
var stripeSteps = map[string]int64{"MGA": 100, "BHD": 10, "IQD": 10, "JOD": 10, "KWD": 10, "LYD": 10, "OMR": 10, "TND": 10}

// stripeMinimums is the least that Stripe charges, in minor units, where that is not 50.
var stripeMinimums = map[string]int64{
	// From Stripe's own table.
	"AED": 200, "CZK": 1500, "DKK": 250, "GBP": 30, "HKD": 400, "HUF": 17500, "MXN": 1000,
	"MYR": 200, "NOK": 300, "PLN": 200, "RON": 200, "SEK": 300, "THB": 1000,
	// Stripe converts these to the account's own currency first. Each is about 0.50 USD.
	"CLP": 500, "CNY": 400, "ISK": 70, "SAR": 200, "TWD": 1600, "VND": 13000,
}

// MinStripeCharge is the smallest amount of a currency that Stripe charges.
func MinStripeCharge(currency string) int64 {
	return cmp.Or(stripeMinimums[currency], max(50, stripeSteps[currency]))
}

// CheckStripeCharge refuses an amount that Stripe cannot charge. Nothing at all is allowed:
// Checkout then only asks for the contact and the address.
func CheckStripeCharge(field string, amount int64, currency string) error {
	least := MinStripeCharge(currency)
	if amount > 0 && amount < least {
		return Errorf(CodeInvalid, "%s must be at least %d minor units of %s, which is Stripe's minimum, not %d", field, least, currency, amount)
	}
	return checkStripeStep(field, amount, currency)
}

func checkStripeStep(field string, amount int64, currency string) error {
	step := stripeSteps[currency]
	if step > 0 && amount%step != 0 {
		return Errorf(CodeInvalid, "%s: Stripe takes %s only in steps of %d minor units", field, currency, step)
	}
	return nil
}
