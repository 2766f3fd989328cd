package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"seckill/cmd/seckill/doctor"
	"seckill/shared/platform/apiclient"
)

type doctorCommand struct {
	remoteFlags
	Skip     []string      `placeholder:"CHECK" help:"Leave out these checks, such as timer, which can take minutes."`
	Patience time.Duration `default:"150s" help:"How long to wait for an order, a timer or the search index."`
}

var outcomeLabels = map[doctor.Outcome]string{
	doctor.Pass: "pass", doctor.Fail: "FAIL", doctor.NotApplicable: "n/a", doctor.Skipped: "skip",
}

func (c *doctorCommand) Run(ctx context.Context) error {
	return c.run(ctx, os.Stdout)
}

func (c *doctorCommand) run(ctx context.Context, stdout io.Writer) error {
	target, err := c.target(ctx)
	if err != nil {
		return err
	}
	options := doctor.Options{Patience: c.Patience, Skip: c.Skip}
	if !c.JSON {
		fmt.Fprintf(stdout, "Checking %s with a test sale. The timer can take a few minutes.\n\n", target.API.URL())
		options.Watch = func(result doctor.Result) { printCheck(stdout, result) }
	}
	report, err := doctor.Run(ctx, target, options)
	if err != nil {
		return err
	}
	summary := "\n"
	if report.OK {
		summary = "\nNo check failed.\n"
	}
	if err := printResult(stdout, c.JSON, report, summary); err != nil {
		return err
	}
	if !report.OK {
		return errors.New("a check failed")
	}
	return nil
}

func (c *doctorCommand) target(ctx context.Context) (doctor.Target, error) {
	var target doctor.Target
	var err error
	target.API, err = apiclient.New(c.URL, 1)
	if err != nil {
		return target, err
	}
	target.BuyerKey, target.AdminKey, err = loadKeys()
	if err != nil {
		return target, err
	}
	if c.Stack != nil {
		target.Stack, err = c.open(ctx)
	}
	return target, err
}

func printCheck(stdout io.Writer, result doctor.Result) {
	const row = "%-5s %-15s %s\n"
	fmt.Fprintf(stdout, row, outcomeLabels[result.Outcome], result.Name, result.Detail)
	if result.Fix != "" {
		fmt.Fprintf(stdout, row, "", "", "Fix: "+result.Fix)
	}
}
