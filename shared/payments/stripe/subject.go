package stripe

import (
	"cmp"
	"context"

	sdk "github.com/stripe/stripe-go/v85"

	"seckill/shared/seckill"
)

// Only the secret key can set metadata, unlike client_reference_id, which a link can carry.
const (
	orderMetadata  = "seckill_order"
	topUpMetadata  = "seckill_top_up"
	refundMetadata = "seckill_refund"
)

// Subject is what a payment is for: an order or a top-up. It is empty for the account's other business.
type Subject struct {
	OrderID seckill.OrderID
	TopUpID string
}

// ID is that of the order or the top-up.
func (s Subject) ID() string { return cmp.Or(string(s.OrderID), s.TopUpID) }

func (s Subject) metadata() map[string]string {
	if s.OrderID != "" {
		return map[string]string{orderMetadata: string(s.OrderID)}
	}
	return map[string]string{topUpMetadata: s.TopUpID}
}

func subjectOf(metadata map[string]string) Subject {
	id, _ := seckill.ParseOrderID(metadata[orderMetadata])
	return Subject{OrderID: id, TopUpID: metadata[topUpMetadata]}
}

// SubjectOfIntent asks what a payment was for. Disputes, and refunds made in the dashboard, name only their PaymentIntent.
func (c *Client) SubjectOfIntent(ctx context.Context, id string) (Subject, error) {
	idempotencyKey, err := call(ctx, c, refunding, "read payment "+id, func() (*sdk.PaymentIntent, error) {
		return c.api.V1PaymentIntents.Retrieve(ctx, id, nil)
	})
	if err != nil {
		return Subject{}, err
	}
	return subjectOf(idempotencyKey.Metadata), nil
}
