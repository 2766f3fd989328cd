// Package apidoc describes buy's route for the OpenAPI document, so that buy need not link huma.
package apidoc

import (
	"context"
	"errors"
	"net/http"

	"seckill/shared/platform/httpapi/rest"
	"seckill/shared/seckill"
)

type input struct {
	ID   string `path:"id"`
	Pass string `header:"Sale-Pass" doc:"Needed where the sale has a challenge or a queue."`
	rest.Idempotent
	Body *seckill.Purchase
}

// Describe adds the operation to an API that is only described, never served.
func Describe(api *rest.API) {
	rest.Route(api, rest.Operation{
		ID: "buy", Route: "POST /api/sales/{id}/orders", Access: rest.Buyer, Status: http.StatusAccepted,
		Summary: "Buy", LimitedBy: "the sale's rateLimits",
		Details: "With no body, one unit. A 202 always ends as an order or a recorded rejection: poll the order. " +
			"After a 429, a 503 or a lost connection, repeat the request with the same Idempotency-Key. " +
			"A 409 is sold_out, insufficient_stock, limit_reached, not_started, ended or paused. A 403 is pass_required, not_your_turn or blocked. " +
			"limit_reached has the reason unpaid_time once the buyer's cancelled and expired orders in the group have lasted three payment windows.",
	}, func(context.Context, *input) (seckill.QueuedOrder, error) {
		return seckill.QueuedOrder{}, errors.ErrUnsupported
	})
}
