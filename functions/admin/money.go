package admin

import (
	"context"
	"net/http"

	"seckill/shared/platform/httpapi/rest"
	"seckill/shared/seckill"
)

func (f *function) moneyRoutes(api *rest.API) {
	rest.Route(api, rest.Operation{
		ID: "recordPayment", Route: "POST /api/admin/orders/{id}/payments", Access: rest.Admin, Status: http.StatusCreated,
		Summary: "Record money taken by the merchant's own checkout",
		Details: "After a 409 nothing is recorded: the order is closed, already paid or past payBy, and the money must go back to the buyer.",
	}, f.recordPayment)
	rest.Route(api, rest.Operation{
		ID: "refundOrder", Route: "POST /api/admin/orders/{id}/refund", Access: rest.Admin, Summary: "Refund some or all of an order",
		Details: "The money returns by the way that it came, unless method names another. The order stays paid until all is refunded and confirmed.",
	}, f.refund)
	rest.Route(api, rest.Operation{
		ID: "auditMoney", Route: "GET /api/admin/audit", Access: rest.Admin, Summary: "Check every order's money and every balance",
	}, f.auditMoney)
}

type recordPaymentInput struct {
	ID string `path:"id"`
	rest.Idempotent
	Body seckill.Receipt
}

func (f *function) recordPayment(ctx context.Context, in *recordPaymentInput) (seckill.Payment, error) {
	order, err := f.updateOrderIdempotent(ctx, in.ID, in.Idempotent, in.Body, func(order seckill.Order, id string) (seckill.Order, error) {
		return order.RecordReceipt(id, in.Body, f.now())
	})
	payment, _ := order.Paid()
	return payment, err
}

type refundInput struct {
	ID string `path:"id"`
	rest.Idempotent
	Body *seckill.RefundRequest
}

func (f *function) refund(ctx context.Context, in *refundInput) (seckill.Order, error) {
	request := orZero(in.Body)
	order, err := f.updateOrderIdempotent(ctx, in.ID, in.Idempotent, request, func(order seckill.Order, id string) (seckill.Order, error) {
		return order.Refund(id, request, f.now())
	})
	if err != nil {
		return order, err
	}
	return f.ledger.Detailed(ctx, order)
}

// updateOrderIdempotent gives change an id for the payment or refund that it makes.
func (f *function) updateOrderIdempotent(ctx context.Context, text string, key rest.Idempotent, request any, change func(seckill.Order, string) (seckill.Order, error)) (seckill.Order, error) {
	id, err := seckill.ParseOrderID(text)
	if err != nil {
		return seckill.Order{}, err
	}
	idempotencyKey, err := key.IdempotencyKey(ctx, string(id), request)
	if err != nil {
		return seckill.Order{}, err
	}
	return f.orders.UpdateIdempotent(ctx, idempotencyKey, id, func(order seckill.Order) (seckill.Order, error) { return change(order, idempotencyKey.ID) })
}
