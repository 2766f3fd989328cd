package seckill

// Totals is what orders add up to.
type Totals struct {
	UnpaidOrders int64 `json:"pendingPayment" doc:"Orders that await payment."`
	UnitsSold    int64 `json:"unitsSold" doc:"Units in paid orders, of all time."`
	Revenue      int64 `json:"revenue" doc:"Payments less refunds and lost disputes, of all time, in minor units."`
}

// Add counts an order in, or with sign -1 out.
func (t *Totals) Add(order Order, sign int64) {
	t.Revenue += sign * order.Revenue()
	if order.Status == StatusPendingPayment {
		t.UnpaidOrders += sign
	}
	if order.Status == StatusPaid {
		t.UnitsSold += sign * order.Quantity
	}
}
