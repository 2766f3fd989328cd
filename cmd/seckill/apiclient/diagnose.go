package apiclient

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"time"
)

// Reply is an answer as it came, whatever its status.
type Reply struct {
	Status int
	Header http.Header
	Body   []byte
	// Problem is nil for a success.
	Problem *Problem
}

// Decode reads the body of a success, or returns the problem.
func (r Reply) Decode(into any) error {
	if r.Problem != nil {
		return r.Problem
	}
	if err := json.Unmarshal(r.Body, into); err != nil {
		return fmt.Errorf("the reply is not one of Seckill's API: %w", err)
	}
	return nil
}

// Inspect sends a GET with further headers, for a caller that judges the reply itself.
// It fails only if no answer comes.
func (c Client) Inspect(ctx context.Context, path string, header http.Header) (Reply, error) {
	return c.exchange(ctx, request{method: http.MethodGet, path: path}, header)
}

func (c Client) exchange(ctx context.Context, r request, header http.Header) (Reply, error) {
	outgoing, err := c.build(ctx, r)
	if err != nil {
		return Reply{}, err
	}
	maps.Copy(outgoing.Header, header)
	response, err := c.http.Do(outgoing)
	if err != nil {
		return Reply{}, c.noAnswer(ctx, err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	if err != nil {
		return Reply{}, c.noAnswer(ctx, err)
	}
	reply := Reply{Status: response.StatusCode, Header: response.Header, Body: body}
	if response.StatusCode >= http.StatusMultipleChoices {
		reply.Problem = readProblem(response, body)
	}
	return reply, nil
}

// ReconcileRun is when reconcile ran, by the server's clock.
type ReconcileRun struct {
	StartedAt  time.Time `json:"startedAt"`
	FinishedAt time.Time `json:"finishedAt"`
}

// RecentReconcileRuns returns the latest page of finished runs, newest first.
func (c Client) RecentReconcileRuns(ctx context.Context) ([]ReconcileRun, error) {
	page, err := call[struct{ Items []ReconcileRun }](ctx, c, request{method: http.MethodGet, path: "/api/admin/reconcile"})
	return page.Items, err
}

// SearchAllProducts searches the products, unlisted ones too.
func (c Client) SearchAllProducts(ctx context.Context, text string) (ProductPage, error) {
	return call[ProductPage](ctx, c, request{method: http.MethodGet, path: "/api/admin/products", query: url.Values{"q": {text}}})
}

// DeleteSale deletes a test sale, or one without orders.
func (c Client) DeleteSale(ctx context.Context, id string) error { return c.delete(ctx, salePath(id)) }

// DeleteProduct deletes a product that has no open or upcoming sale.
func (c Client) DeleteProduct(ctx context.Context, sku string) error {
	return c.delete(ctx, "/api/admin/products/"+url.PathEscape(sku))
}

func (c Client) delete(ctx context.Context, path string) error {
	reply, err := c.exchange(ctx, request{method: http.MethodDelete, path: path}, nil)
	if err == nil && reply.Problem != nil {
		return reply.Problem
	}
	return err
}
