package rehearsal

import (
	"context"
	"fmt"

	"seckill/shared/platform/apiclient"
	"seckill/shared/seckill"
)

// pry has a buyer with no orders go after a winner's order.
func (c *crowd) pry(ctx context.Context, win Win) (Prying, error) {
	owner, err := c.SignIn(c.BuyerKey, win.Buyer)
	if err != nil {
		return Prying{}, err
	}
	stranger, err := c.SignIn(c.BuyerKey, c.prefix+"stranger")
	if err != nil {
		return Prying{}, err
	}
	var prying Prying
	for _, attempt := range []struct {
		call    func(context.Context, string) (apiclient.Order, error)
		outcome *string
	}{
		{owner.Order, &prying.OwnerRead},
		{stranger.Order, &prying.StrangerRead},
		{stranger.Cancel, &prying.StrangerCancel},
	} {
		_, err := retry(ctx, c.plan.Patience, func() (apiclient.Order, error) { return attempt.call(ctx, win.OrderID) })
		switch problem := apiclient.ProblemOf(err); {
		case err == nil:
			*attempt.outcome = Allowed
		case problem.Code == seckill.CodeNotFound:
			*attempt.outcome = Hidden
		case problem.Status == 0 || apiclient.Transient(err):
			return Prying{}, fmt.Errorf("asking for order %s: %w", win.OrderID, err)
		default:
			*attempt.outcome = "answered " + problem.Kind()
		}
	}
	listed, err := retry(ctx, c.plan.Patience, func() ([]apiclient.Order, error) { return stranger.Orders(ctx) })
	if err != nil {
		return Prying{}, fmt.Errorf("listing a buyer's orders: %w", err)
	}
	prying.StrangerListed = len(listed)
	return prying, nil
}
