package stripe

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	sdk "github.com/stripe/stripe-go/v85"

	"seckill/shared/seckill"
)

// One page is enough: a payment has at most about seckill.MaxRefunds refunds of ours.
const maxListed = 100

// serverErrorsPerKey is how many times an idempotency key is answered with a 500 before a new one is
// used. The second is a replay. By then a refund that the first call did make is in Stripe's list.
const serverErrorsPerKey = 2

// Refunds reports all of a payment's refunds, oldest first: ours, and those made in the dashboard.
func (c *Client) Refunds(ctx context.Context, idempotencyKey string) ([]seckill.RefundReport, error) {
	params := &sdk.RefundListParams{PaymentIntent: &idempotencyKey, ListParams: sdk.ListParams{Limit: sdk.Int64(maxListed)}}
	refunds, err := call(ctx, c, refunding, "list the refunds of "+idempotencyKey, func() ([]*sdk.Refund, error) {
		list := c.api.V1Refunds.List(ctx, params)
		return list.Data(), list.Err()
	})
	var reports []seckill.RefundReport
	for _, refund := range slices.Backward(refunds) {
		reports = addReport(reports, refund)
	}
	return reports, err
}

// addReport joins Stripe's refunds that carry the same id of ours.
func addReport(reports []seckill.RefundReport, refund *sdk.Refund) []seckill.RefundReport {
	report := reportOf(refund)
	i := slices.IndexFunc(reports, func(earlier seckill.RefundReport) bool { return earlier.ID == report.ID })
	switch {
	case i < 0:
		return append(reports, report)
	case reports[i].Status == seckill.RefundFailed:
		// It was sent again after it had failed.
		report.Failures += reports[i].Failures
		reports[i] = report
		return reports
	}
	// Stripe made it twice, having answered the first call with a 500. The money is gone twice, and is booked so.
	report.ID = externalRefundID(refund.ID)
	return append(reports, report)
}

// SendRefund asks Stripe to make a refund that it does not have. A refusal is reported as a failed
// refund. The caller must look at Refunds first: Stripe forgets an idempotency key after a day.
func (c *Client) SendRefund(ctx context.Context, order seckill.Order, refund seckill.Refund) (seckill.RefundReport, error) {
	params := &sdk.RefundCreateParams{
		PaymentIntent: sdk.String(order.Payment(refund.PaymentID).Reference), Amount: new(toStripe(refund.Amount, refund.Currency)),
		Metadata: map[string]string{orderMetadata: string(order.ID), refundMetadata: refund.ID},
	}
	params.SetIdempotencyKey(fmt.Sprintf("seckill-refund-%s-%d", refund.ID, order.RefundServerErrors[refund.ID]/serverErrorsPerKey))
	created, err := call(ctx, c, refunding, "send refund "+refund.ID, func() (*sdk.Refund, error) { return c.api.V1Refunds.Create(ctx, params) })
	refusal := refusalOf(err)
	if refusal != nil {
		// For example a payment that is disputed, or that was refunded in the dashboard.
		return seckill.RefundReport{ID: refund.ID, Status: seckill.RefundFailed, FailureReason: cmp.Or(string(refusal.Code), "refused")}, nil //nolint:nilerr // The refusal is the report.
	}
	if err != nil {
		return seckill.RefundReport{}, err
	}
	return reportOf(created), nil
}

func reportOf(refund *sdk.Refund) seckill.RefundReport {
	report := seckill.RefundReport{
		ID: cmp.Or(refund.Metadata[refundMetadata], externalRefundID(refund.ID)), Status: refundStatusOf(refund.Status),
		Amount: FromStripe(refund.Amount, strings.ToUpper(string(refund.Currency))), CreatedAt: time.Unix(refund.Created, 0),
	}
	if report.Status == seckill.RefundFailed {
		report.Failures, report.FailureReason = 1, cmp.Or(string(refund.FailureReason), string(refund.Status))
	}
	return report
}

func externalRefundID(stripeID string) string { return seckill.Digest("refund", stripeID) }

func refundStatusOf(status sdk.RefundStatus) seckill.RefundStatus {
	switch status {
	case sdk.RefundStatusSucceeded:
		return seckill.RefundSucceeded
	case sdk.RefundStatusFailed, sdk.RefundStatusCanceled:
		return seckill.RefundFailed
	default:
		return seckill.RefundPending
	}
}
