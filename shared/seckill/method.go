package seckill

import (
	"cmp"
	"net/url"
	"slices"
)

// Method is a way to pay.
type Method string

// The methods. MethodMerchant is the merchant's own checkout.
const (
	MethodBalance  Method = "balance"
	MethodStripe   Method = "stripe"
	MethodMerchant Method = "merchant"
)

// Clean returns the method as typed in any letter case.
func (m Method) Clean() Method { return Method(CleanKeyword(string(m))) }

// Methods returns the ways to pay that the sale allows and that are set up.
func (o Offer) Methods(stripeIsSetUp bool) []Method {
	return slices.DeleteFunc(o.methodsSetUp(stripeIsSetUp), func(method Method) bool {
		if method == MethodStripe && o.checkPriceForStripe() != nil {
			return true
		}
		return len(o.PaymentMethods) > 0 && !slices.Contains(o.PaymentMethods, method)
	})
}

// CheckPrice refuses a sale that names Stripe with a price that Stripe cannot charge.
// A sale that names no methods simply does not offer Stripe then.
func (o Offer) CheckPrice() error {
	if !slices.Contains(o.PaymentMethods, MethodStripe) {
		return nil
	}
	return o.checkPriceForStripe()
}

// checkPriceForStripe judges an order of one unit, which is the smallest. If the price and the
// total are both whole steps, so is the total for any quantity.
func (o Offer) checkPriceForStripe() error {
	return cmp.Or(checkStripeStep("price", o.Price, o.Currency), CheckStripeCharge("price with shippingFee", o.Price+o.ShippingFee, o.Currency))
}

// CheckMethods refuses a sale that names a way to pay that nobody could use.
func (o Offer) CheckMethods(stripeIsSetUp bool) error {
	for _, method := range o.PaymentMethods {
		if !slices.Contains(o.methodsSetUp(stripeIsSetUp), method) {
			return Errorf(CodeInvalid, "paymentMethods: %.40q is not set up; there are balance, stripe (needs Stripe's keys) and merchant (needs checkoutUrl)", method)
		}
	}
	return nil
}

func (o Offer) methodsSetUp(stripeIsSetUp bool) []Method {
	methods := []Method{MethodBalance}
	if stripeIsSetUp {
		methods = append(methods, MethodStripe)
	}
	if o.CheckoutURL != "" {
		methods = append(methods, MethodMerchant)
	}
	return methods
}

// CheckoutFor returns the address at which the merchant's own checkout takes payment for an order.
func (o Offer) CheckoutFor(order OrderID) (string, error) {
	address, err := url.Parse(o.CheckoutURL)
	if err != nil {
		return "", err
	}
	if address.RawQuery != "" {
		address.RawQuery += "&"
	}
	address.RawQuery += "order=" + string(order)
	return address.String(), nil
}

func cleanMethods(methods []Method) []Method {
	var clean []Method
	for _, method := range methods {
		clean = append(clean, method.Clean())
	}
	slices.Sort(clean)
	return slices.Compact(clean)
}
