package main

var moneyMutants = []mutant{
	{"money: account version", "shared/ledger/account.go", []string{
		"dynamo.AtVersion(readVersion)", "dynamo.Expression{}",
	}},
	{"money: the balance covers it", "shared/seckill/account.go", []string{
		"case a.Balance+entry.Amount < 0:", "case false:",
	}},
	{"money: only an unpaid order is paid", "shared/seckill/payment.go", []string{
		"if err := o.CheckPayable(now); err != nil {\n\t\treturn o, err", "if err := o.CheckPayable(now); false {\n\t\treturn o, err",
	}},
	{"money: session ended before a cancel", "shared/seckill/closing.go", []string{
		"case len(o.OpenSessions()) > 0:", "case false:",
	}},
	{"money: session applied once", "shared/seckill/session.go", []string{
		"case payment.Status == PaymentSucceeded || payment.Status == session.Status:", "case false:",
	}},
	{"money: surplus is refunded", "shared/seckill/session.go", []string{
		"o.addRefund(refund, now)", "func(Refund) Order { return o }(refund)",
	}},
	{"money: pending refunds count", "shared/seckill/refund.go", []string{
		"RefundSucceeded, RefundPending)", "RefundSucceeded)",
	}},
	{"money: a refund is sent once", "shared/payments/follow_up.go", []string{
		// Both guards go, since either is enough: the look at Stripe's list, and the same idempotency key.
		"if known || refund.External {", "if known && false || refund.External {",
		"report, err := s.stripe.SendRefund(ctx, order, refund)",
		"newKey := order; newKey.RefundServerErrors = map[string]int{refund.ID: 2 * int(order.Version)}; report, err := s.stripe.SendRefund(ctx, newKey, refund)",
	}},
	{"money: missed events are swept", "shared/payments/sweep.go", []string{
		"if !s.stripe.SetUp() {", "if true {",
	}},
	{"money: a dispute stops fulfilment", "shared/seckill/fulfilment.go", []string{
		"if o.Disputed() &&", "if false &&",
	}},
	{"money: a top-up is taken back", "shared/seckill/top_up.go", []string{
		"max(change, -account.Balance)", "0",
	}},
	{"money: a disputed top-up holds orders", "shared/seckill/dispute.go", []string{
		"known || (holdable && dispute.Stands())", "known && holdable",
	}},
}
