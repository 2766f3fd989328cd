package stripe

import (
	"context"
	"slices"
	"strings"
	"time"

	sdk "github.com/stripe/stripe-go/v85"

	"seckill/shared/seckill"
)

// Disputes returns a payment's disputes, oldest first.
func (c *Client) Disputes(ctx context.Context, idempotencyKey string) ([]seckill.Dispute, error) {
	params := &sdk.DisputeListParams{PaymentIntent: &idempotencyKey, ListParams: sdk.ListParams{Limit: sdk.Int64(maxListed)}}
	found, err := call(ctx, c, refunding, "list the disputes of "+idempotencyKey, func() ([]*sdk.Dispute, error) {
		list := c.api.V1Disputes.List(ctx, params)
		return list.Data(), list.Err()
	})
	var disputes []seckill.Dispute
	for _, dispute := range slices.Backward(found) {
		disputes = append(disputes, seckill.Dispute{
			ID: dispute.ID, Status: disputeStatusOf(dispute), Reason: string(dispute.Reason),
			Amount: FromStripe(dispute.Amount, strings.ToUpper(string(dispute.Currency))), CreatedAt: time.Unix(dispute.Created, 0).UTC(),
		})
	}
	return disputes, err
}

// disputeStatusOf counts a bank's inquiry as open, since it can turn into a dispute.
func disputeStatusOf(dispute *sdk.Dispute) seckill.DisputeStatus {
	switch dispute.Status {
	case sdk.DisputeStatusWon:
		return seckill.DisputeWon
	case sdk.DisputeStatusLost:
		return seckill.DisputeLost
	case sdk.DisputeStatusWarningClosed:
		return seckill.DisputeDismissed
	case sdk.DisputeStatusPrevented:
		// Stripe prevents a dispute either by blocking it or by paying it. Only the money shows which.
		var moved int64
		for _, transaction := range dispute.BalanceTransactions {
			moved += transaction.Amount
		}
		if moved < 0 {
			return seckill.DisputeLost
		}
		return seckill.DisputeDismissed
	default:
		return seckill.DisputeOpen
	}
}
