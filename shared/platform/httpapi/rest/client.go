package rest

import (
	"context"

	"seckill/shared/platform/httpapi"
)

// ClientNetwork is the unit of rate limiting that the request came from.
func ClientNetwork(ctx context.Context) string { return httpapi.ClientNetwork(callOf(ctx).request) }
