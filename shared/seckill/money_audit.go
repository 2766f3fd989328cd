package seckill

import "fmt"

// MoneyProblems checks that every payment taken has ended as goods or a refund, once.
func (o Order) MoneyProblems() []string {
	var problems []string
	problem := func(found bool, format string, args ...any) {
		if found {
			problems = append(problems, fmt.Sprintf("order %s: ", o.ID)+fmt.Sprintf(format, args...))
		}
	}
	accepted := 0
	for _, payment := range o.Payments {
		left, excess := o.refundable(payment), o.refundsOf(payment, RefundSucceeded)-payment.Amount
		problem(excess > 0, "payment %s is refunded by %d more than was paid", payment.ID, excess)
		problem(left > 0 && (payment.Surplus || o.Status != StatusPaid), "%d of payment %s is neither goods nor a refund; refund the order again, with that paymentId and another method", left, payment.ID)
		if payment.Status == PaymentSucceeded && !payment.Surplus {
			accepted++
			problem(payment.Amount != o.Amount || payment.Currency != o.Currency, "payment %s is %d %s, not %d %s", payment.ID, payment.Amount, payment.Currency, o.Amount, o.Currency)
		}
	}
	wanted := 0
	if o.Status == StatusPaid || o.Status == StatusRefunded {
		wanted = 1
	}
	problem(accepted != wanted, "it is %s with %d payments", o.Status, accepted)
	return problems
}
