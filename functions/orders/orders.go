// Package orders serves a buyer's own orders, payments and account, and receives Stripe's notices.
// It works without Redis.
package orders

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"seckill/shared/ledger"
	"seckill/shared/notify/webhooks"
	"seckill/shared/orders"
	"seckill/shared/payments"
	"seckill/shared/payments/stripe"
	"seckill/shared/platform"
	"seckill/shared/platform/dynamo"
	"seckill/shared/platform/httpapi"
	"seckill/shared/platform/httpapi/rest"
	"seckill/shared/seckill"
)

var errQueued = seckill.Errorf(seckill.CodeWrongState, "the order is still queued; poll it until it is pending_payment")

type function struct {
	ledger   *ledger.Ledger
	orders   *orders.Service
	payments *payments.Checkout
	// webhookSecret signs Stripe's notices.
	webhookSecret string
	currency      string
	now           func() time.Time
}

// New returns the function.
func New(host *platform.Host) (httpapi.Handler, error) {
	f := &function{ledger: ledger.New(host, webhooks.NewStore(host)), currency: host.Env.Currency(), now: host.Now}
	f.orders = orders.New(host, f.ledger)
	f.payments = payments.NewCheckout(host.Env, payments.New(host, f.ledger, f.orders, stripe.Urgent))
	if f.payments.Settings().Stripe {
		f.webhookSecret = host.Env.Required("SECKILL_STRIPE_WEBHOOK_SECRET")
	}
	api := rest.New()
	api.ShareLimits(dynamo.NewCallCounter(host).Count)
	f.routes(api)
	return api.Handler(host, rest.Buyer), host.Env.Err()
}

// Describe adds the function's operations to an API that is only described, never served.
func Describe(api *rest.API) { new(function).routes(api) }

func (f *function) routes(api *rest.API) {
	rest.Route(api, rest.Operation{ID: "listOwnOrders", Route: "GET /api/orders", Access: rest.Buyer, Summary: "List your orders, newest first"}, f.list)
	rest.Route(api, rest.Operation{
		ID: "getOwnOrder", Route: "GET /api/orders/{id}", Access: rest.Buyer, Summary: "Poll an order",
		Details: "Until the ledger has it, an order has only id, saleId and the status queued.",
	}, f.poll)
	rest.Route(api, rest.Operation{
		ID: "cancelOwnOrder", Route: "POST /api/orders/{id}/cancel", Access: rest.Buyer, Summary: "Cancel an unpaid order",
		Details: "An open Stripe session is ended first. If it turns out paid, the order is paid and the answer is 409. " +
			"While Stripe cannot be reached the answer is 503, and the cancel is finished later.",
	}, f.cancel)
	f.paymentRoutes(api)
	f.accountRoutes(api)
}

type orderInput struct {
	ID string `path:"id"`
}

// polled is a seckill.Order or a seckill.QueuedOrder.
type polled struct{ order any }

func (p polled) MarshalJSON() ([]byte, error) { return json.Marshal(p.order) }

func (polled) Schema(registry huma.Registry) *huma.Schema {
	return &huma.Schema{OneOf: []*huma.Schema{
		registry.Schema(reflect.TypeFor[seckill.Order](), true, ""),
		registry.Schema(reflect.TypeFor[seckill.QueuedOrder](), true, ""),
	}}
}

func (f *function) list(ctx context.Context, in *struct{ seckill.PageRequest }) (seckill.Page[seckill.Order], error) {
	page, err := f.ledger.DetailedOrders(ctx, ledger.OrderFilter{Buyer: rest.Subject(ctx), WithArchived: true}, in.PageRequest)
	for i, order := range page.Items {
		page.Items[i] = order.ForBuyer()
	}
	return page, err
}

func (f *function) poll(ctx context.Context, in *orderInput) (polled, error) {
	order, err := f.ownOrder(ctx, in.ID)
	if errors.Is(err, errQueued) {
		return polled{seckill.Queued(order.ID)}, nil
	}
	if err == nil {
		order, err = f.ledger.Detailed(ctx, order)
	}
	return polled{order.ForBuyer()}, err
}

func (f *function) cancel(ctx context.Context, in *orderInput) (seckill.Order, error) {
	order, err := f.ownOrder(ctx, in.ID)
	if err != nil {
		return order, err
	}
	order, err = f.orders.Cancel(ctx, order)
	if err == nil && order.Status == seckill.StatusPendingPayment {
		order, err = f.finishCancel(ctx, order)
	}
	if err != nil {
		return order, err
	}
	return f.ledger.Detailed(ctx, order.ForBuyer())
}

// finishCancel ends the order's session now, so that the buyer need not wait for the sweep.
func (f *function) finishCancel(ctx context.Context, order seckill.Order) (seckill.Order, error) {
	// Whatever failed has been logged, and is tried again by the sweep.
	order, _ = f.payments.CheckSessions(ctx, order)
	if order.Status == seckill.StatusPendingPayment {
		return order, seckill.Errorf(seckill.CodeUnavailable, "Stripe has not yet ended the checkout; the order is cancelled once it has, unless it was paid")
	}
	return order.Cancel(f.now())
}

// ownOrder answers for another buyer's order exactly as for none. For an id of the caller's
// that the ledger does not have, it returns errQueued and an order with only that id.
func (f *function) ownOrder(ctx context.Context, text string) (seckill.Order, error) {
	buyer := rest.Subject(ctx)
	id, err := seckill.ParseOrderID(text)
	if err != nil || !id.BelongsTo(buyer) {
		return seckill.Order{}, seckill.ErrNoOrder
	}
	order, err := f.ledger.Order(ctx, id)
	switch {
	case errors.Is(err, seckill.ErrNoOrder):
		return seckill.Order{ID: id}, errQueued
	case err == nil && order.Buyer != buyer:
		// The id's checksum is short and has no secret: it saves a read for most wrong ids, but can be forged.
		return seckill.Order{}, seckill.ErrNoOrder
	}
	return order, err
}
