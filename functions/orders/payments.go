package orders

import (
	"context"
	"errors"
	"net/http"

	"seckill/shared/payments"
	"seckill/shared/payments/stripe"
	"seckill/shared/platform/httpapi/rest"
	"seckill/shared/seckill"
)

func (f *function) paymentRoutes(api *rest.API) {
	rest.Route(api, rest.Operation{
		ID: "pay", Route: "POST /api/orders/{id}/payments", Access: rest.Buyer, Status: http.StatusCreated, Summary: "Pay an order",
		Details: "balance succeeds at once. stripe and merchant are pending, with a checkoutUrl to send the buyer to; " +
			"while one is open, asking again gives the same. A 409 is insufficient_funds or wrong_state.",
	}, f.pay)
	rest.Route(api, rest.Operation{ID: "listPayments", Route: "GET /api/orders/{id}/payments", Access: rest.Buyer, Summary: "List an order's attempts to pay"}, f.listPayments)
	rest.Route(api, rest.Operation{
		ID: "hearStripe", Route: "POST /api/stripe/notices", Access: rest.Public, Summary: "Hear one of Stripe's webhook events",
		Details: "For Stripe alone. A 200 means that the event has been applied, or is about something else.",
	}, f.handleNotice)
	rest.RouteRaw(api, rest.Operation{
		ID: "getPaymentSettings", Route: "GET /api/payment-settings", Access: rest.Public, Summary: "Read how the shop takes money",
	}, f.paymentSettings)
}

// PaymentRequest asks to pay an order.
type PaymentRequest struct {
	Method seckill.Method `json:"method" doc:"balance, stripe or merchant."`
	seckill.Details
}

type payInput struct {
	ID string `path:"id"`
	rest.Idempotent
	Body PaymentRequest
}

func (f *function) pay(ctx context.Context, in *payInput) (seckill.Payment, error) {
	order, err := f.ownOrder(ctx, in.ID)
	if err != nil {
		return seckill.Payment{}, err
	}
	details, err := in.Body.Clean()
	if err != nil {
		return seckill.Payment{}, err
	}
	request := PaymentRequest{Method: in.Body.Method.Clean(), Details: details}
	idempotencyKey, err := in.IdempotencyKey(ctx, string(order.ID), request)
	if err != nil {
		return seckill.Payment{}, err
	}
	return f.payments.Pay(ctx, idempotencyKey, order, request.Method, request.Details)
}

type paymentsInput struct {
	ID string `path:"id"`
	seckill.PageRequest
}

func (f *function) listPayments(ctx context.Context, in *paymentsInput) (seckill.Page[seckill.Payment], error) {
	order, err := f.ownOrder(ctx, in.ID)
	if err != nil && !errors.Is(err, errQueued) {
		return seckill.Page[seckill.Payment]{}, err
	}
	return seckill.PageOf(order.Payments, in.PageRequest)
}

type paymentSettingsOutput struct {
	CacheControl string `header:"Cache-Control"`
	Body         payments.Settings
}

func (f *function) paymentSettings(context.Context, *struct{}) (*paymentSettingsOutput, error) {
	return &paymentSettingsOutput{CacheControl: "public, max-age=60", Body: f.payments.Settings()}, nil
}

type noticeInput struct {
	Signature string `header:"Stripe-Signature"`
	// The type is as Stripe sends it. With plain application/json, huma would check the body against a string's schema.
	RawBody []byte `contentType:"application/json; charset=utf-8"`
}

// Acknowledgement tells Stripe not to send an event again.
type Acknowledgement struct {
	Received bool `json:"received"`
}

// handleNotice succeeds only once the event has been booked, so Stripe sends again what failed midway.
func (f *function) handleNotice(ctx context.Context, in *noticeInput) (Acknowledgement, error) {
	event, err := stripe.ReadNotice(in.RawBody, in.Signature, f.webhookSecret)
	if err != nil {
		return Acknowledgement{}, err
	}
	return Acknowledgement{Received: true}, f.payments.HandleEvent(ctx, event)
}
