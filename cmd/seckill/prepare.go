package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"

	"seckill/cmd/seckill/awsstack"
	"seckill/cmd/seckill/capacity"
)

const reserveParameter = "ReserveConcurrency"

type prepareCommand struct {
	Buyers count `help:"How many buyers will try."`
	Stock  count `help:"How many units the sale has."`
	crowdFlags
	Undo bool `help:"Take back what is billed by the hour."`
	updateFlags
}

func (c *prepareCommand) Run(ctx context.Context) error {
	return c.run(ctx, os.Stdin, os.Stdout)
}

func (c *prepareCommand) run(ctx context.Context, stdin io.Reader, stdout io.Writer) error {
	if err := c.check(); err != nil {
		return err
	}
	stack, err := c.openUpdatable(ctx, reserveParameter)
	if err != nil {
		return err
	}
	var changes map[string]string
	if c.Undo {
		changes = planUndo(stdout, stack)
	} else {
		changes, err = planPreparation(ctx, stdout, stack, c.sale(c.Buyers, c.Stock))
	}
	if err != nil || len(changes) == 0 || c.DryRun {
		return err
	}
	if err := c.confirm(ctx, stdin, stdout); err != nil {
		return err
	}
	if err := c.update(ctx, stdout, stack, changes); err != nil {
		return err
	}
	if c.Undo {
		fmt.Fprintln(stdout, "Done. No capacity is billed by the hour any more.")
	} else {
		fmt.Fprintf(stdout, "Done. The cache can take an hour to grow. After the sale: seckill prepare --stack %s --undo\n", stack.Name)
	}
	return nil
}

func (c *prepareCommand) check() error {
	described := c.Buyers != 0 || c.Stock != 0
	if c.Undo == described {
		return errors.New("give either --buyers and --stock, or --undo")
	}
	if c.Undo {
		return nil
	}
	return c.sale(c.Buyers, c.Stock).Check()
}

// planPreparation prints the plan, its cost and what it leaves short, and returns the parameters to change.
func planPreparation(ctx context.Context, stdout io.Writer, stack *awsstack.Stack, sale capacity.Sale) (map[string]string, error) {
	account, err := stack.Account(ctx)
	if err != nil {
		return nil, err
	}
	plan := sale.Prepare(account)
	var notes []string
	restored := stack.Parameter(awsstack.Ledger.Parameter)
	if restored != "" && plan.WarmWrites != account.Prepared.WarmWrites {
		notes = append(notes, fmt.Sprintf("The ledger is a restored table, outside the stack. Warm it yourself: "+
			"aws dynamodb update-table --table-name %s --warm-throughput WriteUnitsPerSecond=%.0f", restored, plan.WarmWrites))
		plan.WarmWrites = account.Prepared.WarmWrites
	}
	if !account.CanReserve() {
		notes = append(notes, fmt.Sprintf("The account allows %.0f concurrent executions, too few to reserve or provision any.", account.Concurrency))
	}

	fmt.Fprintf(stdout, "To prepare %s in %s for %d buyers and %d units\n", stack.Name, stack.AWS.Region, sale.Buyers, sale.Stock)
	changes := listChanges(stdout, stack, account.Prepared, plan)
	if account.CanReserve() && !account.Reserved {
		changes[reserveParameter] = "true"
		printChange(stdout, reserveParameter, "false", "true", "the workers keep their share of concurrency, which is free")
	}
	if len(changes) == 0 {
		fmt.Fprintln(stdout, "  There is nothing to change.")
	}
	fmt.Fprint(stdout, describeBill("Until --undo, an hour", plan.Hourly()))
	once := plan.Once(account)
	if once.USD > 0 {
		fmt.Fprint(stdout, describeBill("What cannot be taken back, once,", once))
	}
	for _, note := range notes {
		fmt.Fprintf(stdout, "\n%s\n", note)
	}

	sale.Poll = plan.Poll()
	heading := "\nStill short afterwards (need, have). Past a limit, buyers wait or retry.\n"
	for _, limit := range sale.Limits(account.With(plan)) {
		if !limit.OK {
			fmt.Fprint(stdout, heading, describeLimit(limit))
			heading = ""
		}
	}
	return changes, nil
}

// planUndo reads only the stack, so that no missing permission for quotas keeps a cost running.
func planUndo(stdout io.Writer, stack *awsstack.Stack) map[string]string {
	prepared := stack.Preparation()
	fmt.Fprintf(stdout, "To take back the preparation of %s in %s\n", stack.Name, stack.AWS.Region)
	changes := listChanges(stdout, stack, prepared, prepared.Undone())
	if len(changes) == 0 {
		fmt.Fprintln(stdout, "  There is nothing to take back.")
	} else {
		fmt.Fprintf(stdout, "\nThat saves about %.2f USD an hour.\n", prepared.Hourly().USD)
	}
	if prepared.WarmWrites > 0 {
		fmt.Fprintf(stdout, "The ledger's warm throughput of %.0f write units cannot be lowered. It was paid for once, and costs nothing more.\n", prepared.WarmWrites)
	}
	if stack.Parameter(reserveParameter) == "true" {
		fmt.Fprintln(stdout, "The workers keep their share of concurrency, which is free.")
	}
	return changes
}

// listChanges prints the settings that differ, and returns their new values.
func listChanges(stdout io.Writer, stack *awsstack.Stack, before, after capacity.Preparation) map[string]string {
	changes := map[string]string{}
	for i, setting := range after.Settings() {
		if setting.Value != before.Settings()[i].Value {
			changes[setting.Parameter] = strconv.FormatFloat(setting.Value, 'f', -1, 64)
			printChange(stdout, setting.Parameter, cmp.Or(stack.Parameter(setting.Parameter), "0"), changes[setting.Parameter], setting.Meaning)
		}
	}
	return changes
}

func printChange(stdout io.Writer, parameter, before, after, meaning string) {
	fmt.Fprintf(stdout, "  %-19s %6s -> %-6s  %s\n", parameter, before, after, meaning)
}
