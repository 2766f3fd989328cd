package stripe

import (
	"slices"
	"strings"

	"github.com/bojanz/currency"
)

// Stripe counts every currency in hundredths but these. That is not always ISO 4217's minor unit:
// ISK and UGX have none, yet are sent in hundredths, and MGA has one, yet is sent whole.
var (
	wholeCurrencies      = strings.Fields("BIF CLP DJF GNF JPY KMF KRW MGA PYG RWF VND VUV XAF XOF XPF")
	thousandthCurrencies = strings.Fields("BHD JOD KWD OMR TND")
)

// perMajorUnit returns how many of our units, and of Stripe's, make one major unit.
func perMajorUnit(code string) (ours, stripes int64) {
	digits, _ := currency.GetDigits(code)
	ours, stripes = 1, 100
	for range digits {
		ours *= 10
	}
	if slices.Contains(wholeCurrencies, code) {
		stripes = 1
	} else if slices.Contains(thousandthCurrencies, code) {
		stripes = 1000
	}
	return ours, stripes
}

// toStripe is exact for any amount that seckill.CheckStripeCharge allows.
func toStripe(amount int64, code string) int64 {
	ours, stripes := perMajorUnit(code)
	return amount * stripes / ours
}

// FromStripe converts an amount in Stripe's units to minor units.
func FromStripe(amount int64, code string) int64 {
	ours, stripes := perMajorUnit(code)
	return amount * ours / stripes
}
