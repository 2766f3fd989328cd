package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"seckill/cmd/seckill/awsstack"
)

type restoreCommand struct {
	Ledger  string `placeholder:"TABLE" help:"The table to use as the ledger."`
	Catalog string `placeholder:"TABLE" help:"The table to use as the catalogue."`
	updateFlags
}

// replacement is a table to put in place, and what to do afterwards.
type replacement struct {
	table      awsstack.Table
	name, next string
}

func (c *restoreCommand) Run(ctx context.Context) error {
	return c.run(ctx, os.Stdin, os.Stdout)
}

func (c *restoreCommand) run(ctx context.Context, stdin io.Reader, stdout io.Writer) error {
	replacements := slices.DeleteFunc([]replacement{
		{awsstack.Ledger, strings.TrimSpace(c.Ledger), "Run seckill audit, and compare the payments with Stripe's dashboard."},
		{awsstack.Catalog, strings.TrimSpace(c.Catalog), "Run seckill reindex."},
	}, func(r replacement) bool { return r.name == "" })
	if len(replacements) == 0 {
		return errors.New("give --ledger TABLE, --catalog TABLE, or both")
	}
	stack, err := c.openUpdatable(ctx, awsstack.Ledger.Parameter, awsstack.Catalog.Parameter)
	if err != nil {
		return err
	}
	if err := planRestore(ctx, stdout, stack, replacements); err != nil || c.DryRun {
		return err
	}
	if err := c.confirm(ctx, stdin, stdout); err != nil {
		return err
	}
	changes := map[string]string{}
	for _, r := range replacements {
		parameters, err := stack.EquipRestored(ctx, r.table, r.name)
		if err != nil {
			return fmt.Errorf("the stack was not changed, and it is safe to run this again: %w", err)
		}
		maps.Copy(changes, parameters)
	}
	maps.DeleteFunc(changes, func(name, value string) bool { return stack.Parameter(name) == value })
	if len(changes) > 0 {
		if err := c.update(ctx, stdout, stack, changes); err != nil {
			return err
		}
	}
	for _, r := range replacements {
		fmt.Fprintf(stdout, "%s is in use. %s\n", r.name, r.next)
	}
	return nil
}

// planRestore checks every table before any is changed.
func planRestore(ctx context.Context, stdout io.Writer, stack *awsstack.Stack, replacements []replacement) error {
	for _, r := range replacements {
		if err := stack.CheckRestored(ctx, r.table, r.name); err != nil {
			return err
		}
		own, err := stack.Resource(ctx, r.table.LogicalID)
		if err != nil {
			return err
		}
		fmt.Fprintf(stdout, "%s will use %s in place of %s, which is kept.\n", stack.Name, r.name, cmp.Or(stack.Parameter(r.table.Parameter), own))
	}
	fmt.Fprintln(stdout, "Pause every sale first: what is written to the old table during the switch stays there.")
	return nil
}
