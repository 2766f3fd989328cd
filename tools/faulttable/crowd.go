package main

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"seckill/cmd/seckill/rehearsal"
	"seckill/shared/platform/apiclient"
)

// Shorter than any Retry-After, so that the time to resume is the system's and not the buyers'.
const retryPause = 200 * time.Millisecond

// click is one buyer's request. Every retry of it has the same key.
type click struct{ buyer, key string }

// crowd is the buyers of one sale. Unlike a rehearsal's, its losers come again.
type crowd struct {
	rehearsal.Target
	plan   rehearsal.Plan
	saleID string
	// onWin gets the number of wins and when the winner first asked. No answer is counted while it runs.
	onWin func(won int, asked time.Time) error

	mutex sync.Mutex
	// waiting is the clicks that have not won, the next to be sent first.
	waiting []click
	wins    []rehearsal.Win
	// errors counts answers of 5xx and lost connections.
	errors int
}

func lineUp(buyers, clicksEach int) []click {
	clicks := make([]click, buyers*clicksEach)
	for i := range clicks {
		clicks[i] = click{buyer: "buyer-" + strconv.Itoa(i/clicksEach), key: "click-" + strconv.Itoa(i%clicksEach)}
	}
	return clicks
}

// send gets a yes or a no for each of the next so many clicks, and returns how many won.
func (c *crowd) send(ctx context.Context, count int) (won int, err error) {
	count = min(count, len(c.waiting))
	clicks, before := c.waiting[:count], len(c.wins)
	c.waiting = c.waiting[count:]
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(c.plan.Concurrency)
	for _, click := range clicks {
		if ctx.Err() == nil {
			group.Go(func() error { return c.buy(ctx, click) })
		}
	}
	err = group.Wait()
	return len(c.wins) - before, err
}

func (c *crowd) buy(ctx context.Context, click click) error {
	client, err := c.SignIn(c.BuyerKey, click.buyer)
	if err != nil {
		return err
	}
	for asked := time.Now(); ; time.Sleep(retryPause) {
		order, refusal := client.Buy(ctx, c.saleID, click.key)
		again, err := c.note(click, asked, order, refusal)
		if !again {
			return err
		}
		if time.Since(asked) > c.plan.Patience {
			return fmt.Errorf("%s got no yes or no within %s: %w", click.buyer, c.plan.Patience, refusal)
		}
	}
}

// note records an answer, and reports whether to ask again.
func (c *crowd) note(click click, asked time.Time, order apiclient.Order, refusal error) (again bool, err error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	switch status := apiclient.ProblemOf(refusal).Status; {
	case refusal == nil:
		c.wins = append(c.wins, rehearsal.Win{Buyer: click.buyer, OrderID: order.ID})
		return false, c.onWin(len(c.wins), asked)
	case status == http.StatusConflict:
		c.waiting = append(c.waiting, click)
		return false, nil
	case status == http.StatusTooManyRequests:
		return true, nil
	case apiclient.Transient(refusal):
		c.errors++
		return true, nil
	}
	return false, fmt.Errorf("%s: %w", click.buyer, refusal)
}
