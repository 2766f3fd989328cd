// Package rehearsal rushes a test sale with a crowd of buyers, and judges the guarantees from
// outside: by what the buyers were told and by the order list.
package rehearsal

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"seckill/shared/platform/apiclient"
	"seckill/shared/platform/token"
)

// cleanUpTimeout bounds the attempt to end the sale after a failure or Ctrl-C.
const cleanUpTimeout = 3 * time.Second

// The whole crowd has one address, so only the limit for each buyer applies.
var rateLimits = apiclient.RateLimits{PerBuyer: 10}

// Target is a deployment and the keys that it trusts.
type Target struct {
	API                apiclient.Client
	BuyerKey, AdminKey *token.Key
}

// SignIn returns a client with a fresh token from one of the two keys.
func (t Target) SignIn(key *token.Key, subject string) (apiclient.Client, error) {
	minted, err := key.Mint(token.Caller{Subject: subject}, time.Now().Add(lifetime))
	return t.API.As(minted), err
}

// Run creates a test sale, rushes it, ends it and keeps it. An error means that the rehearsal
// could not finish; a broken guarantee is in the report.
func Run(ctx context.Context, target Target, plan Plan) (Report, error) {
	if err := plan.Check(); err != nil {
		return Report{}, err
	}
	c := &crowd{
		Target: target, plan: plan, prefix: "rehearsal-" + strings.ToLower(rand.Text()[:8]) + "-",
		answers: map[string]int{}, passes: map[string]apiclient.Pass{},
	}
	if err := c.checkAccess(ctx); err != nil {
		return Report{}, err
	}
	admin, err := target.SignIn(target.AdminKey, "rehearsal")
	if err != nil {
		return Report{}, err
	}
	sale, err := openSale(ctx, admin, plan, rateLimits)
	if err != nil {
		return Report{}, apiclient.BlameSecret(token.Admin, err)
	}
	c.saleID = sale.ID
	report, err := c.perform(ctx, admin)
	if err != nil {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cleanUpTimeout)
		defer cancel()
		return Report{}, errors.Join(fmt.Errorf("sale %s: %w", sale.ID, err), endSale(ctx, admin, sale.ID, cleanUpTimeout/2))
	}
	return report, nil
}

// checkAccess finds a wrong address or buyers' secret at once, before anything is created.
func (c *crowd) checkAccess(ctx context.Context) error {
	if _, err := c.API.Time(ctx); err != nil {
		return fmt.Errorf("is Seckill running at %s? %w", c.API.URL(), err)
	}
	buyer, err := c.SignIn(c.BuyerKey, c.prefix+"stranger")
	if err != nil {
		return err
	}
	_, err = retry(ctx, c.plan.Patience, func() ([]apiclient.Order, error) { return buyer.Orders(ctx) })
	return apiclient.BlameSecret(token.Buyer, err)
}

func (c *crowd) perform(ctx context.Context, admin apiclient.Client) (Report, error) {
	plan := c.plan
	if plan.needsPasses() {
		if err := c.enter(ctx); err != nil {
			return Report{}, err
		}
	}
	opened, err := retry(ctx, plan.Patience, func() (time.Time, error) { return admin.Time(ctx) })
	if err != nil {
		return Report{}, fmt.Errorf("reading the server's clock: %w", err)
	}
	began := time.Now()
	if plan.hasLine() {
		err = c.followLine(ctx, admin, opened)
	} else {
		err = c.rush(ctx)
	}
	if err != nil {
		return Report{}, err
	}
	report := Report{
		SaleID: c.saleID, Buyers: plan.Buyers, Stock: plan.Stock, Bots: c.botsShare(),
		RushSeconds: time.Since(began).Round(time.Millisecond).Seconds(),
		Answers:     maps.Clone(c.answers), Latency: percentiles(c.latencies),
	}
	evidence, err := c.gather(ctx, admin)
	if err != nil {
		return Report{}, err
	}
	report.Audit, err = retry(ctx, plan.Patience, func() (apiclient.Audit, error) { return admin.Audit(ctx, c.saleID) })
	if err != nil {
		return Report{}, fmt.Errorf("auditing: %w", err)
	}
	report.Orders = len(evidence.Orders)
	report.LandedSeconds = max(0, LastLanding(evidence.Orders).Sub(opened)).Round(time.Millisecond).Seconds()
	report.Verdicts = Judge(evidence)
	if plan.hasLine() {
		report.Verdicts = append(report.Verdicts, c.judgeLine())
	}
	report.OK = report.Audit.OK && !slices.ContainsFunc(report.Verdicts, func(v Verdict) bool { return !v.Held })
	return report, nil
}

// gather waits for the orders, then makes the checks that need a quiet sale and an ended one.
func (c *crowd) gather(ctx context.Context, admin apiclient.Client) (Evidence, error) {
	plan := c.plan
	orders, err := AwaitOrders(ctx, admin, c.saleID, plan.Patience, func(orders []apiclient.Order) int {
		missing, won := len(unlanded(c.wins, orders)), len(c.wins)
		plan.reportProgress(Progress{SaleID: c.saleID, Stage: Landing, Done: won - missing, Total: won, Won: won})
		return missing
	})
	if err != nil {
		return Evidence{}, err
	}
	evidence := Evidence{
		Buyers: plan.Buyers, Stock: plan.Stock, LimitPerBuyer: limitPerBuyer, GateMayBeLost: plan.GateMayBeLost,
		Wins: c.wins, Orders: orders,
	}
	if len(c.wins) > 0 {
		evidence.PrivacyProbe, err = c.probePrivacy(ctx, c.wins[0])
		if err != nil {
			return Evidence{}, err
		}
	}
	if err := c.repeatAll(ctx, AfterRush); err != nil {
		return Evidence{}, err
	}
	if err := endSale(ctx, admin, c.saleID, plan.Patience); err != nil {
		return Evidence{}, err
	}
	err = c.repeatAll(ctx, AfterEnd)
	evidence.Repeats = c.repeats
	return evidence, err
}
