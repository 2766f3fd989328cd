package admin

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	"seckill/shared/ledger"
	"seckill/shared/platform/httpapi/rest"
	"seckill/shared/seckill"
)

func (f *function) orderRoutes(api *rest.API) {
	rest.Route(api, rest.Operation{
		ID: "listOrders", Route: "GET /api/admin/orders", Access: rest.Admin, Summary: "List orders",
		Details: "Newest first; with updatedSince, in the order of their last change.",
	}, f.listOrders)
	rest.Route(api, rest.Operation{ID: "getOrder", Route: "GET /api/admin/orders/{id}", Access: rest.Admin, Summary: "Read an order"}, f.getOrder)
	rest.Route(api, rest.Operation{ID: "editOrder", Route: "PATCH /api/admin/orders/{id}", Access: rest.Admin, Summary: "Replace an order's contact or address"}, f.editOrder)
	rest.RouteRaw(api, rest.Operation{
		ID: "cancelOrder", Route: "POST /api/admin/orders/{id}/cancel", Access: rest.Admin, Summary: "Cancel an unpaid order",
		Details: "202 if a Stripe session must be ended first: the order is then cancelled, unless the buyer has paid.",
	}, f.cancelOrder)
	api.AlsoAnswers("POST /api/admin/orders/{id}/cancel", http.StatusAccepted)
	rest.Route(api, rest.Operation{ID: "extendOrder", Route: "POST /api/admin/orders/{id}/extend", Access: rest.Admin, Summary: "Give an unpaid order more time"}, f.extendOrder)
	rest.Route(api, rest.Operation{
		ID: "fulfilOrder", Route: "POST /api/admin/orders/{id}/fulfil", Access: rest.Admin, Summary: "Mark a paid order as sent",
		Details: "A later call corrects the fields that it has. 409 while the order's money is disputed.",
	}, f.fulfilOrder)
	rest.Route(api, rest.Operation{
		ID: "overrideDispute", Route: "POST /api/admin/orders/{id}/override-dispute", Access: rest.Admin, Summary: "Let a disputed order be fulfilled",
	}, f.overrideDispute)
	rest.Route(api, rest.Operation{ID: "archiveOrder", Route: "POST /api/admin/orders/{id}/archive", Access: rest.Admin, Summary: "Hide a closed order from admins' lists"}, f.archiveOrder)
	rest.Route(api, rest.Operation{ID: "unarchiveOrder", Route: "POST /api/admin/orders/{id}/unarchive", Access: rest.Admin, Summary: "Put an order back in admins' lists"}, f.unarchiveOrder)
}

// OrderQuery is the filters of a list of orders.
type OrderQuery struct {
	Sale            string `query:"sale"`
	Buyer           string `query:"buyer" maxLength:"255"`
	Status          string `query:"status" doc:"pending_payment, paid, cancelled, expired, refunded or rejected."`
	UpdatedSince    string `query:"updatedSince" doc:"RFC 3339 with an offset; inclusive."`
	IncludeArchived bool   `query:"includeArchived"`
}

func (q OrderQuery) filter() (filter ledger.OrderFilter, err error) {
	filter = ledger.OrderFilter{Buyer: q.Buyer, Status: seckill.Status(seckill.CleanKeyword(q.Status)), WithArchived: q.IncludeArchived}
	if filter.Status != "" && !slices.Contains(seckill.StoredStatuses, filter.Status) {
		return filter, seckill.Errorf(seckill.CodeInvalid, "status must be one of %v", seckill.StoredStatuses)
	}
	if q.UpdatedSince != "" {
		// An offset's + arrives as a space unless the client escaped it.
		filter.UpdatedSince, err = time.Parse(time.RFC3339, strings.ReplaceAll(q.UpdatedSince, " ", "+"))
		if err != nil {
			return filter, seckill.Errorf(seckill.CodeInvalid, "updatedSince must be an RFC 3339 time with an offset, such as 2027-03-01T09:00:00Z")
		}
	}
	if q.Sale != "" {
		filter.Sale, err = seckill.ParseSaleID(q.Sale)
	}
	return filter, err
}

type listOrdersInput struct {
	OrderQuery
	seckill.PageRequest
}

func (f *function) listOrders(ctx context.Context, in *listOrdersInput) (seckill.Page[seckill.Order], error) {
	filter, err := in.filter()
	if err != nil {
		return seckill.Page[seckill.Order]{}, err
	}
	return f.ledger.DetailedOrders(ctx, filter, in.PageRequest)
}

func (f *function) getOrder(ctx context.Context, in *idInput) (seckill.Order, error) {
	order, err := f.findOrder(ctx, in.ID)
	if err != nil {
		return order, err
	}
	return f.ledger.Detailed(ctx, order)
}

// OrderPatch replaces the details that it has.
type OrderPatch struct {
	Version *int64 `json:"version,omitempty" doc:"If sent, it must be the order's current version."`
	seckill.Details
}

type editOrderInput struct {
	ID   string `path:"id"`
	Body OrderPatch
}

func (f *function) editOrder(ctx context.Context, in *editOrderInput) (seckill.Order, error) {
	return f.updateOrder(ctx, in.ID, func(order seckill.Order) (seckill.Order, error) {
		return order.EditDetails(in.Body.Version, in.Body.Details, f.now())
	})
}

type cancelOutput struct {
	Status int
	Body   seckill.Order
}

func (f *function) cancelOrder(ctx context.Context, in *idInput) (*cancelOutput, error) {
	order, err := f.updateOrder(ctx, in.ID, func(order seckill.Order) (seckill.Order, error) { return order.Cancel(f.now()) })
	if order.Live() {
		return &cancelOutput{Status: http.StatusAccepted, Body: order}, err
	}
	return &cancelOutput{Status: http.StatusOK, Body: order}, err
}

// Extension is a new deadline.
type Extension struct {
	PayBy time.Time `json:"payBy" doc:"At most 7 days from now."`
}

type extendInput struct {
	ID   string `path:"id"`
	Body Extension
}

func (f *function) extendOrder(ctx context.Context, in *extendInput) (seckill.Order, error) {
	return f.updateOrder(ctx, in.ID, func(order seckill.Order) (seckill.Order, error) { return order.Extend(in.Body.PayBy, f.now()) })
}

type fulfilInput struct {
	ID   string `path:"id"`
	Body *seckill.Shipment
}

func (f *function) fulfilOrder(ctx context.Context, in *fulfilInput) (seckill.Order, error) {
	return f.updateOrder(ctx, in.ID, func(order seckill.Order) (seckill.Order, error) { return order.Fulfil(orZero(in.Body), f.now()) })
}

func (f *function) overrideDispute(ctx context.Context, in *idInput) (seckill.Order, error) {
	return f.updateOrder(ctx, in.ID, func(order seckill.Order) (seckill.Order, error) { return order.OverrideDisputes(f.now()), nil })
}

func (f *function) archiveOrder(ctx context.Context, in *idInput) (seckill.Order, error) {
	return f.updateOrder(ctx, in.ID, func(order seckill.Order) (seckill.Order, error) { return order.Archive(f.now()) })
}

func (f *function) unarchiveOrder(ctx context.Context, in *idInput) (seckill.Order, error) {
	return f.updateOrder(ctx, in.ID, func(order seckill.Order) (seckill.Order, error) { return order.Unarchive(f.now()), nil })
}

func (f *function) findOrder(ctx context.Context, text string) (seckill.Order, error) {
	id, err := seckill.ParseOrderID(text)
	if err != nil {
		return seckill.Order{}, err
	}
	return f.ledger.Order(ctx, id)
}

func (f *function) updateOrder(ctx context.Context, text string, change ledger.OrderUpdate) (seckill.Order, error) {
	order, err := f.findOrder(ctx, text)
	if err != nil {
		return order, err
	}
	order, err = f.orders.Update(ctx, order, change)
	if err != nil {
		return order, err
	}
	return f.ledger.Detailed(ctx, order)
}

// orZero makes a body that was left out the same as an empty one.
func orZero[T any](body *T) (value T) {
	if body != nil {
		value = *body
	}
	return value
}
