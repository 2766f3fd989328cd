package challenge

import (
	"context"
	"time"

	"seckill/shared/platform/ratelimit"
	"seckill/shared/seckill"
)

// checkRateLimits applies the sale's limits for a buyer and an address, counted separately from purchases.
// The limit for the whole sale is left out: with it, a few scripts could keep everyone from joining.
func (c *Challenges) checkRateLimits(ctx context.Context, sale seckill.Sale, buyer, network string) error {
	buyerKey := string(seckill.KeyOfBuyer(buyer))
	limits := sale.RateLimits
	bucket := func(name string, tokens int64, period time.Duration, who string) ratelimit.Bucket {
		return ratelimit.Bucket{Name: "challenges:" + name, Tokens: tokens, Period: period, Refusal: "too many challenges for " + who}
	}
	return c.limiter.Take(ctx, string(sale.ID),
		bucket("second:"+buyerKey, limits.PerBuyer, time.Second, "this buyer in a second"),
		bucket("minute:"+buyerKey, limits.PerBuyerMinute, time.Minute, "this buyer in a minute"),
		bucket("address:"+network, limits.PerAddress, time.Second, "this address in a second"))
}
