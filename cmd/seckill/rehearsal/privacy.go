package rehearsal

import (
	"context"
	"fmt"

	"seckill/shared/platform/apiclient"
	"seckill/shared/seckill"
)

// probePrivacy has a buyer with no orders try to read, cancel and list a winner's order.
func (c *crowd) probePrivacy(ctx context.Context, win Win) (PrivacyProbe, error) {
	owner, err := c.SignIn(c.BuyerKey, win.Buyer)
	if err != nil {
		return PrivacyProbe{}, err
	}
	stranger, err := c.SignIn(c.BuyerKey, c.prefix+"stranger")
	if err != nil {
		return PrivacyProbe{}, err
	}
	var probe PrivacyProbe
	for _, attempt := range []struct {
		call    func(context.Context, string) (apiclient.Order, error)
		outcome *string
	}{
		{owner.Order, &probe.OwnerRead},
		{stranger.Order, &probe.StrangerRead},
		{stranger.Cancel, &probe.StrangerCancel},
	} {
		_, err := retry(ctx, c.plan.Patience, func() (apiclient.Order, error) { return attempt.call(ctx, win.OrderID) })
		problem := apiclient.ProblemOf(err)
		switch {
		case err == nil:
			*attempt.outcome = Allowed
		case problem.Code == seckill.CodeNotFound:
			*attempt.outcome = Hidden
		case problem.Status == 0 || apiclient.Transient(err):
			return PrivacyProbe{}, fmt.Errorf("asking for order %s: %w", win.OrderID, err)
		default:
			*attempt.outcome = "answered " + problem.Kind()
		}
	}
	listed, err := retry(ctx, c.plan.Patience, func() ([]apiclient.Order, error) { return stranger.Orders(ctx) })
	if err != nil {
		return PrivacyProbe{}, fmt.Errorf("listing a buyer's orders: %w", err)
	}
	probe.StrangerListed = len(listed)
	return probe, nil
}
