package apiclient

import (
	"context"
	"net/http"
	"net/url"
	"time"
)

// Order is a buyer's order. A queued one has only ID and Status.
type Order struct {
	ID        string    `json:"id"`
	Buyer     string    `json:"buyer"`
	Quantity  int       `json:"quantity"`
	Status    string    `json:"status"`
	UpdatedAt time.Time `json:"updatedAt"`
}

// Live reports whether the order holds its units.
func (o Order) Live() bool { return o.Status == "pending_payment" || o.Status == "paid" }

// Time reads the server's clock.
func (c Client) Time(ctx context.Context) (time.Time, error) {
	reply, err := call[struct{ Now time.Time }](ctx, c, http.MethodGet, "/api/time", nil)
	return reply.Now, err
}

// Sale reads a sale's public fields.
func (c Client) Sale(ctx context.Context, id string) (Sale, error) {
	return call[Sale](ctx, c, http.MethodGet, salePath(id), nil)
}

// Buy asks for one unit. It is safe to repeat with the same key.
func (c Client) Buy(ctx context.Context, saleID, key string) (Order, error) {
	return call[Order](ctx, c.WithKey(key), http.MethodPost, salePath(saleID)+"/orders", nil)
}

// Order reads one of the caller's orders.
func (c Client) Order(ctx context.Context, id string) (Order, error) {
	return call[Order](ctx, c, http.MethodGet, "/api/orders/"+url.PathEscape(id), nil)
}

// Orders lists the caller's orders.
func (c Client) Orders(ctx context.Context) ([]Order, error) {
	return list[Order](ctx, c, "/api/orders", url.Values{})
}

// Cancel closes one of the caller's unpaid orders. It is safe to repeat.
func (c Client) Cancel(ctx context.Context, id string) (Order, error) {
	return call[Order](ctx, c, http.MethodPost, "/api/orders/"+url.PathEscape(id)+"/cancel", nil)
}

func salePath(id string) string { return "/api/sales/" + url.PathEscape(id) }
