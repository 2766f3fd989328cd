package rehearsal

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"seckill/shared/platform/apiclient"
	"seckill/shared/seckill"
)

const (
	firstKey  = "first"
	secondKey = "second"
	// An eager winner clicks again. One winner in eagerEvery is eager, up to maxEager of them.
	eagerEvery = 10
	maxEager   = 200
)

// crowd is the buyers of one sale. It keeps each winner, but of a loser only the latency.
type crowd struct {
	Target
	plan   Plan
	saleID string
	// prefix keeps these buyers apart from real ones and from those of other rehearsals.
	prefix string
	// passes is filled, under the mutex, before anyone buys.
	passes map[string]apiclient.Pass

	mutex     sync.Mutex
	answered  int
	answers   map[string]int
	latencies []time.Duration
	wins      []Win
	eager     []Win
	repeats   []Repeat
}

// name numbers the buyers from 0. The bots are the first.
func (c *crowd) name(number int) string { return c.prefix + strconv.Itoa(number+1) }

// rush sends every buyer in order, and stops at the first who cannot get a yes or a no.
func (c *crowd) rush(ctx context.Context) error {
	return c.together(ctx, c.plan.Buyers, func(ctx context.Context, number int) error {
		if err := c.shop(ctx, c.name(number)); err != nil {
			return fmt.Errorf("buyer %d: %w", number+1, err)
		}
		c.mutex.Lock()
		defer c.mutex.Unlock()
		c.answered++
		c.plan.reportProgress(Progress{SaleID: c.saleID, Stage: Rushing, Done: c.answered, Total: c.plan.Buyers, Won: len(c.wins)})
		return nil
	})
}

// shop is one buyer's visit.
func (c *crowd) shop(ctx context.Context, buyer string) error {
	reply, err := c.buy(ctx, buyer, firstKey)
	if err != nil || reply.OrderID == "" {
		return err
	}
	return c.recordWin(ctx, Win{Buyer: buyer, OrderID: reply.OrderID})
}

// recordWin notes a win. An eager winner repeats the request, which must give the same
// order (G4), and then asks for a second unit, which the limit must refuse (G2).
func (c *crowd) recordWin(ctx context.Context, win Win) error {
	c.mutex.Lock()
	eager := len(c.wins)%eagerEvery == 0 && len(c.eager) < maxEager
	c.wins = append(c.wins, win)
	if eager {
		c.eager = append(c.eager, win)
	}
	c.mutex.Unlock()
	if !eager {
		return nil
	}
	if err := c.repeat(ctx, win, DuringRush); err != nil {
		return err
	}
	reply, err := c.buy(ctx, win.Buyer, secondKey)
	if reply.OrderID != "" {
		c.mutex.Lock()
		defer c.mutex.Unlock()
		c.wins = append(c.wins, Win{Buyer: win.Buyer, OrderID: reply.OrderID})
	}
	return err
}

// repeatAll has each eager winner send the winning request once more.
func (c *crowd) repeatAll(ctx context.Context, when Moment) error {
	return c.together(ctx, len(c.eager), func(ctx context.Context, number int) error {
		return c.repeat(ctx, c.eager[number], when)
	})
}

func (c *crowd) repeat(ctx context.Context, win Win, when Moment) error {
	reply, err := c.buy(ctx, win.Buyer, firstKey)
	if err != nil {
		return fmt.Errorf("repeating a winning request: %w", err)
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.repeats = append(c.repeats, Repeat{Win: win, When: when, Got: reply})
	return nil
}

// buy keeps asking with one key until the answer is yes or no.
func (c *crowd) buy(ctx context.Context, buyer, key string) (Reply, error) {
	client, err := c.clientOf(buyer)
	if err != nil {
		return Reply{}, err
	}
	order, err := retry(ctx, c.plan.Patience, func() (apiclient.Order, error) { return c.attempt(ctx, client, key) })
	switch {
	case refused(err):
		return Reply{Refusal: kindOf(err)}, nil
	case err == nil && order.ID == "":
		return Reply{}, errors.New("an order was accepted without an id")
	}
	return Reply{OrderID: order.ID}, err
}

func (c *crowd) clientOf(buyer string) (apiclient.Client, error) {
	client, err := c.SignIn(c.BuyerKey, buyer)
	return client.WithPass(c.passes[buyer].Pass), err
}

// attempt sends one request, and counts its answer.
func (c *crowd) attempt(ctx context.Context, client apiclient.Client, key string) (apiclient.Order, error) {
	began := time.Now()
	order, err := client.Buy(ctx, c.saleID, key)
	latency := time.Since(began)
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.answers[kindOf(err)]++
	c.latencies = append(c.latencies, latency)
	return order, err
}

func refused(err error) bool {
	problem := apiclient.ProblemOf(err)
	return problem.Status == http.StatusConflict || problem.Code == seckill.CodeNotYourTurn
}

func kindOf(err error) string {
	if err == nil {
		return "202 accepted"
	}
	problem := apiclient.ProblemOf(err)
	if problem.Status != 0 {
		return problem.Kind()
	}
	return "no answer"
}

// together does jobs 0 to count-1 at the plan's concurrency, until one fails.
func (c *crowd) together(ctx context.Context, count int, job func(ctx context.Context, number int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	var taken atomic.Int64
	for range min(count, c.plan.Concurrency) {
		group.Go(func() error {
			for number := int(taken.Add(1)); number <= count; number = int(taken.Add(1)) {
				if err := job(ctx, number-1); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}
