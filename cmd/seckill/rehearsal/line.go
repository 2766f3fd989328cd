package rehearsal

import (
	"context"
	"fmt"
	"time"

	"seckill/shared/platform/apiclient"
	"seckill/shared/seckill"
)

const (
	// In a round a person reads the sale once, and a bot sends botSpeed requests.
	botSpeed = 100
	// A round lasts as long as the public sale may be cached.
	roundTime = time.Second
)

// followLine closes the entries, and plays rounds until the units are gone or nobody has won for the patience.
func (c *crowd) followLine(ctx context.Context, admin apiclient.Client, now time.Time) error {
	if _, err := retry(ctx, c.plan.Patience, func() (apiclient.Sale, error) { return admin.CloseEntries(ctx, c.saleID, now) }); err != nil {
		return fmt.Errorf("closing the entries: %w", err)
	}
	due := min(c.plan.Stock, c.plan.Buyers)
	lastWin := time.Now()
	for {
		began := time.Now()
		before := len(c.wins)
		if err := c.playRound(ctx); err != nil {
			return err
		}
		c.plan.reportProgress(Progress{SaleID: c.saleID, Stage: Calling, Done: min(len(c.wins), due), Total: due, Won: len(c.wins)})
		if len(c.wins) > before {
			lastWin = time.Now()
		}
		if len(c.wins) >= due || time.Since(lastWin) > c.plan.Patience {
			return nil
		}
		if err := sleep(ctx, roundTime-time.Since(began)); err != nil {
			return err
		}
	}
}

// playRound lets the bots go first. The people share one read of the sale, as they would behind a cache.
func (c *crowd) playRound(ctx context.Context) error {
	sale, err := retry(ctx, c.plan.Patience, func() (apiclient.Sale, error) { return c.API.Sale(ctx, c.saleID) })
	if err != nil {
		return fmt.Errorf("reading the turn: %w", err)
	}
	won := c.winners()
	if err := c.together(ctx, c.plan.Bots, func(ctx context.Context, number int) error {
		if won[c.name(number)] {
			return nil
		}
		return c.hammer(ctx, c.name(number))
	}); err != nil {
		return err
	}
	return c.together(ctx, c.plan.Buyers-c.plan.Bots, func(ctx context.Context, number int) error {
		person := c.name(c.plan.Bots + number)
		if won[person] || !sale.Turn.Calls(c.passes[person].Ticket) {
			return nil
		}
		return c.shop(ctx, person)
	})
}

// hammer is a bot's round: it heeds neither the turn nor Retry-After.
func (c *crowd) hammer(ctx context.Context, bot string) error {
	client, err := c.clientOf(bot)
	if err != nil {
		return err
	}
	for range botSpeed {
		order, err := c.attempt(ctx, client, firstKey)
		switch {
		case err == nil:
			return c.recordWin(ctx, Win{Buyer: bot, OrderID: order.ID})
		case !refused(err) && !apiclient.Transient(err):
			return fmt.Errorf("a bot's attempt: %w", err)
		case apiclient.ProblemOf(err).Code == seckill.CodeSoldOut:
			return nil
		}
	}
	return nil
}
