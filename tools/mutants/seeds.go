package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
)

const seedRow = "%-60s %5s  %.110s\n"

var violation = regexp.MustCompile(`seed (\d+) broke (.*)`)

// trySeeds runs the simulation on each mutant that it is meant to catch.
func (t *trial) trySeeds(ctx context.Context) error {
	for _, name := range simulatedConditions {
		if t.wants("ledger: " + name) {
			if err := t.trySeedsOn(ctx, "ledger: "+name, t.conditionOverlay, name); err != nil {
				return err
			}
		}
	}
	for _, m := range mutants {
		if !t.wants(m.name) {
			continue
		}
		source, err := m.source(t.root)
		if err != nil {
			return err
		}
		overlay, err := writeOverlay(t.scratch, map[string]string{filepath.Join(t.root, m.file): source})
		if err != nil {
			return err
		}
		if err := t.trySeedsOn(ctx, m.name, overlay, ""); err != nil {
			return err
		}
	}
	if t.highestSeed == 0 {
		return nil
	}
	// A seed that fails anyway shows nothing about a mutant.
	seed, broke, err := simulate(ctx, t.root, "", "-seeds="+strconv.Itoa(t.highestSeed))
	if seed != 0 {
		return fmt.Errorf("with every guard in place, seed %d broke %s", seed, broke)
	}
	return err
}

func (t *trial) trySeedsOn(ctx context.Context, name, overlay, condition string) error {
	seed, broke, err := simulate(ctx, t.root, condition, overlay, "-seeds="+strconv.Itoa(t.seeds))
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if !t.printedSeedHeader {
		fmt.Printf(seedRow, "Guard taken out", "Seed", "First violation")
		t.printedSeedHeader = true
	}
	t.tried++
	if seed == 0 {
		t.survivors = append(t.survivors, name)
		fmt.Printf(seedRow, name, "-", "SURVIVED")
		return nil
	}
	t.highestSeed = max(t.highestSeed, seed)
	fmt.Printf(seedRow, name, strconv.Itoa(seed), broke)
	return nil
}

// simulate returns the lowest seed that fails and what it broke, or 0 if all pass.
func simulate(ctx context.Context, root, condition string, flags ...string) (seed int, broke string, err error) {
	arguments := []string{"test", "./localstack/simulation", "-vet=off", "-count=1", "-timeout=30m", "-failfast", "-run=^TestSeeds"}
	command := exec.CommandContext(ctx, "go", append(arguments, flags...)...)
	command.Dir, command.Env = root, append(os.Environ(), mutantVariable+"="+condition)
	output, err := command.CombinedOutput()
	for _, match := range violation.FindAllStringSubmatch(string(output), -1) {
		number, _ := strconv.Atoi(match[1]) // The pattern has only digits.
		if seed == 0 || number < seed {
			seed, broke = number, match[2]
		}
	}
	if err != nil && seed == 0 {
		return 0, "", fmt.Errorf("%w, and not for a violation:\n%s", err, output)
	}
	return seed, broke, nil
}
