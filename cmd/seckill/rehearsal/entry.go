package rehearsal

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	altcha "github.com/altcha-org/altcha-lib-go"

	"seckill/shared/platform/apiclient"
	"seckill/shared/seckill"
)

// A bot joins a line this often and keeps its best ticket. That must gain it nothing: a buyer has one ticket.
const botEntries = 3

// enter gets every buyer a pass before the rush, bots first.
func (c *crowd) enter(ctx context.Context) error {
	return c.together(ctx, c.plan.Buyers, func(ctx context.Context, number int) error {
		entries := 1
		if number < c.plan.Bots && c.plan.hasLine() {
			entries = botEntries
		}
		var best apiclient.Pass
		for entry := range entries {
			pass, err := retry(ctx, c.plan.Patience, func() (apiclient.Pass, error) { return c.earnPass(ctx, c.name(number)) })
			if err != nil {
				return fmt.Errorf("getting buyer %d a pass: %w", number+1, err)
			}
			if entry == 0 || pass.Ticket < best.Ticket {
				best = pass
			}
		}
		c.mutex.Lock()
		defer c.mutex.Unlock()
		c.passes[c.name(number)] = best
		c.plan.reportProgress(Progress{SaleID: c.saleID, Stage: Entering, Done: len(c.passes), Total: c.plan.Buyers})
		return nil
	})
}

func (c *crowd) earnPass(ctx context.Context, buyer string) (apiclient.Pass, error) {
	client, err := c.SignIn(c.BuyerKey, buyer)
	if err != nil {
		return apiclient.Pass{}, err
	}
	var answer apiclient.Answer
	if c.plan.Challenge == seckill.ChallengeWork {
		answer, err = doWork(ctx, client, c.saleID)
		if err != nil {
			return apiclient.Pass{}, err
		}
	}
	return client.Pass(ctx, c.saleID, answer)
}

func doWork(ctx context.Context, client apiclient.Client, saleID string) (apiclient.Answer, error) {
	work, err := client.Work(ctx, saleID)
	if err != nil {
		return apiclient.Answer{}, err
	}
	solution, err := altcha.SolveChallenge(work.Challenge, work.Salt, altcha.Algorithm(work.Algorithm), work.MaxNumber, 0, ctx.Done())
	if solution == nil {
		return apiclient.Answer{}, errors.Join(errors.New("the challenge was not solved"), err, context.Cause(ctx))
	}
	return apiclient.Answer{ChallengeID: work.ID, Answer: strconv.Itoa(solution.Number)}, nil
}
