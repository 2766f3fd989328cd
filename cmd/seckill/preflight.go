package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"seckill/cmd/seckill/capacity"
)

// crowdFlags say how a sale's buyers arrive.
type crowdFlags struct {
	Rush      time.Duration `default:"10s" help:"The time over which their attempts arrive, or in a queue sale their joins."`
	Admission string        `default:"race" enum:"race,queue" help:"The sale's admission: race or queue."`
}

func (f crowdFlags) sale(buyers, stock count) capacity.Sale {
	return capacity.Sale{
		Buyers: int(buyers), Stock: int(stock), Queue: f.Admission == "queue", Rush: f.Rush, Poll: capacity.DefaultPollSeconds * time.Second,
	}
}

type preflightCommand struct {
	Buyers count `required:"" help:"How many buyers will try."`
	Stock  count `required:"" help:"How many units the sale has."`
	crowdFlags
	Poll *time.Duration `help:"How often a page reads the sale. The default is the stack's PollSeconds, or 2s."`
	stackFlags
	Offline bool `help:"Call no AWS account, and compare with the default quotas."`
	JSON    bool `help:"Print the result as JSON."`
}

type preflightReport struct {
	OK        bool             `json:"ok"`
	Stack     string           `json:"stack,omitempty"`
	PerSecond capacity.Peak    `json:"perSecond"`
	Limits    []capacity.Limit `json:"limits"`
	Cost      capacity.Bill    `json:"cost"`
	IdleMonth capacity.Bill    `json:"idleMonth"`
}

func (c *preflightCommand) Run(ctx context.Context) error {
	return c.run(ctx, os.Stdout)
}

func (c *preflightCommand) run(ctx context.Context, stdout io.Writer) error {
	sale := c.sale(c.Buyers, c.Stock)
	if c.Poll != nil {
		sale.Poll = *c.Poll
	}
	if err := sale.Check(); err != nil {
		return err
	}
	if c.Offline == (c.Stack != nil) {
		return errors.New("give either --stack NAME, to read your account's quotas, or --offline")
	}
	report := preflightReport{IdleMonth: capacity.Idle()}
	account := capacity.Defaults
	against := "default quotas and settings"
	if !c.Offline {
		stack, err := c.open(ctx)
		if err != nil {
			return err
		}
		account, err = stack.Account(ctx)
		if err != nil {
			return err
		}
		report.Stack = stack.Name
		against = stack.Name + " in " + stack.AWS.Region
	}
	if c.Poll == nil {
		sale.Poll = account.Prepared.Poll()
	}
	report.PerSecond = sale.Peak()
	report.Limits = sale.Limits(account)
	report.Cost = sale.Cost()
	report.OK = !slices.ContainsFunc(report.Limits, func(l capacity.Limit) bool { return !l.OK })
	if err := printResult(stdout, c.JSON, report, describePreflight(sale, against, report)); err != nil {
		return err
	}
	if !report.OK && !c.Offline {
		return errors.New("the sale needs more than the account or the stack allows")
	}
	return nil
}

func describePreflight(sale capacity.Sale, against string, r preflightReport) string {
	var text strings.Builder
	say := func(format string, values ...any) {
		text.WriteString(message.NewPrinter(language.English).Sprintf(format, values...))
	}
	say("%d buyers try for %d units within %s. This is a model, not a measurement.\n\n", sale.Buyers, sale.Stock, sale.Rush)
	peak := r.PerSecond
	say("In the busiest second\n  %11.0f requests reach CloudFront\n  %11.0f go on to API Gateway\n", peak.Edge, peak.Origin)
	if sale.Queue {
		say("  %11.0f join the line\n", peak.Joins)
	}
	say("  %11.0f reach the gate, and %.0f once it is sold out\n  %11.0f become orders\n\n", peak.Gate, peak.GateSoldOut, peak.Orders)
	say("Against %s\n  %-42s %11s %11s\n", against, "", "need", "have")
	for _, limit := range r.Limits {
		text.WriteString(describeLimit(limit))
	}
	return text.String() + describeBill("The sale", r.Cost) + describeBill("An idle month", r.IdleMonth)
}

func describeLimit(limit capacity.Limit) string {
	printer := message.NewPrinter(language.English)
	if limit.OK {
		return printer.Sprintf("  ok     %-35s %11.0f %11.0f\n", limit.Name, limit.Need, limit.Have)
	}
	return printer.Sprintf("  SHORT  %-35s %11.0f %11.0f\n         %s\n", limit.Name, limit.Need, limit.Have, limit.Advice)
}

func describeBill(title string, bill capacity.Bill) string {
	var text strings.Builder
	fmt.Fprintf(&text, "\n%s costs about %.2f USD at us-east-1's list prices\n", title, bill.USD)
	for _, charge := range bill.Charges {
		fmt.Fprintf(&text, "  %-42s %11.2f\n", charge.Name, charge.USD)
	}
	return text.String()
}
