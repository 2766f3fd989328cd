package apiclient

import (
	"context"
	"net/http"
	"net/url"
	"time"
)

// Product is what a sale sells.
type Product struct {
	SKU    string `json:"sku"`
	Name   string `json:"name"`
	Price  int64  `json:"price"`
	Listed *bool  `json:"listed,omitempty"`
}

// RateLimits are attempts a second. 0 is no limit.
type RateLimits struct {
	PerBuyer   int `json:"perBuyer"`
	PerAddress int `json:"perAddress"`
	PerSale    int `json:"perSale"`
}

// Sale is a sale's settings. The server assigns ID and Turn.
type Sale struct {
	ID                   string     `json:"id,omitempty"`
	SKU                  string     `json:"sku"`
	Name                 string     `json:"name"`
	Label                string     `json:"label,omitempty"`
	Price                int64      `json:"price"`
	Stock                int        `json:"stock"`
	LimitPerBuyer        int        `json:"limitPerBuyer"`
	StartsAt             time.Time  `json:"startsAt"`
	EndsAt               time.Time  `json:"endsAt"`
	PaymentWindowSeconds int        `json:"paymentWindowSeconds"`
	RateLimits           RateLimits `json:"rateLimits"`
	Test                 bool       `json:"test"`
	Challenge            string     `json:"challenge,omitempty"`
	Admission            string     `json:"admission,omitempty"`
	EntriesCloseAt       time.Time  `json:"entriesCloseAt,omitzero"`
	TurnSeconds          int        `json:"turnSeconds,omitempty"`
	Turn                 Turn       `json:"turn,omitzero"`
}

// Audit is the system's own count of a sale's units.
type Audit struct {
	OK        bool `json:"ok"`
	Stock     int  `json:"stock"`
	Available int  `json:"available"`
	// Held units are unpaid, Sold ones paid, and Queued ones won but not yet in the ledger.
	Held          int      `json:"held"`
	Sold          int      `json:"sold"`
	Queued        int      `json:"queued"`
	GateAvailable int      `json:"gateAvailable"`
	Problems      []string `json:"problems"`
}

// CreateProduct fails with already_exists if the SKU is taken.
func (c Client) CreateProduct(ctx context.Context, product Product) (Product, error) {
	return call[Product](ctx, c, http.MethodPost, "/api/admin/products", product)
}

// CreateSale is safe to repeat with the same key.
func (c Client) CreateSale(ctx context.Context, sale Sale, key string) (Sale, error) {
	return call[Sale](ctx, c.WithKey(key), http.MethodPost, "/api/admin/sales", sale)
}

// EndSale moves a sale's end.
func (c Client) EndSale(ctx context.Context, id string, at time.Time) (Sale, error) {
	return call[Sale](ctx, c, http.MethodPatch, adminSalePath(id), map[string]time.Time{"endsAt": at})
}

// Sales lists every sale, test sales too.
func (c Client) Sales(ctx context.Context) ([]Sale, error) {
	return list[Sale](ctx, c, "/api/admin/sales", url.Values{})
}

// SaleOrders lists a sale's orders from an index, which may lag.
func (c Client) SaleOrders(ctx context.Context, saleID string) ([]Order, error) {
	return list[Order](ctx, c, "/api/admin/orders", url.Values{"sale": {saleID}})
}

// Audit audits a sale to the end, which takes several calls for a large one.
func (c Client) Audit(ctx context.Context, saleID string) (Audit, error) {
	type step struct {
		cursor
		Audit
	}
	var last Audit
	if err := follow(ctx, c, adminSalePath(saleID)+"/audit", url.Values{}, func(s step) { last = s.Audit }); err != nil {
		return Audit{}, err
	}
	return last, nil
}

func adminSalePath(id string) string { return "/api/admin/sales/" + url.PathEscape(id) }

// DeleteSale deletes a test sale, or one without orders.
func (c Client) DeleteSale(ctx context.Context, id string) error {
	return c.Call(ctx, http.MethodDelete, adminSalePath(id), nil, nil)
}

// ReconcileRun is when reconcile ran, by the server's clock.
type ReconcileRun struct {
	StartedAt  time.Time `json:"startedAt"`
	FinishedAt time.Time `json:"finishedAt"`
}

// RecentReconcileRuns returns the latest page of finished runs, newest first.
func (c Client) RecentReconcileRuns(ctx context.Context) ([]ReconcileRun, error) {
	runs, err := call[page[ReconcileRun]](ctx, c, http.MethodGet, "/api/admin/reconcile", nil)
	return runs.Items, err
}
