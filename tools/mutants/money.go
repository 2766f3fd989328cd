package main

var moneyMutants = []mutant{
	{"money: account version", "shared/ledger/account.go", []string{
		"dynamo.AtVersion(account.Version)", "dynamo.Expression{}",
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
		`o.addRefund(Digest("surplus", payment.ID), payment, payment.Amount, false, now)`, "o",
	}},
	{"money: pending refunds count", "shared/seckill/refund.go", []string{
		" - o.refundsOf(payment, RefundPending)", "",
	}},
	{"money: a refund is sent once", "shared/cashier/refund.go", []string{
		"outcome.Status != seckill.RefundFailed || ", "",
		"params.SetIdempotencyKey(", "_ = (",
	}},
}
