// Command mutants takes each guard out of the product in turn, and shows that a test notices.
// Conditions on writes are found in the source, and each has a race test. Other guards are listed
// by hand, and the simulation must catch them. No file is changed: the compiler gets an overlay.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"

	"seckill/tools/servers"
)

// trial is one run of the command.
type trial struct {
	seeds int
	only  string

	root, scratch string
	// conditionOverlay is the compiler's flag for a product whose conditions can be switched off.
	conditionOverlay string

	tried, highestSeed int
	survivors          []string
	printedSeedHeader  bool
}

func main() {
	var t trial
	flag.IntVar(&t.seeds, "seeds", 1000, "how many seeds a mutant must pass to survive")
	flag.StringVar(&t.only, "only", "", `try only the mutants whose names have this text, such as "condition:" or "gate:"`)
	flag.Parse()
	if err := t.run(context.Background()); err != nil {
		fmt.Fprintln(os.Stderr, "mutants:", err)
		os.Exit(1)
	}
}

func (t *trial) wants(name string) bool { return strings.Contains(name, t.only) }

func (t *trial) run(ctx context.Context) (err error) {
	if t.scratch, err = os.MkdirTemp("", "mutants"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(t.scratch) }()
	if t.root, err = servers.Root(ctx); err != nil {
		return err
	}
	if err := t.prepareConditions(ctx); err != nil {
		return err
	}
	if err := t.tryConditions(ctx); err != nil {
		return err
	}
	if err := t.trySeeds(ctx); err != nil {
		return err
	}
	switch {
	case len(t.survivors) > 0:
		return fmt.Errorf("these survived: %s", strings.Join(t.survivors, "; "))
	case t.tried == 0:
		return fmt.Errorf("no mutant's name has %q", t.only)
	}
	return nil
}

func (t *trial) prepareConditions(ctx context.Context) error {
	found, err := readProduct(ctx, t.root)
	if err != nil {
		return err
	}
	problems, err := found.checkTable(t.root, conditionTests)
	if err != nil {
		return err
	}
	if len(problems) > 0 {
		return errors.New(strings.Join(problems, "\n"))
	}
	sources, err := found.conditionOverlay()
	if err != nil {
		return err
	}
	t.conditionOverlay, err = writeOverlay(t.scratch, sources)
	return err
}
