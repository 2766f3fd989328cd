// Command mutants takes each guard out of the product in turn, and shows that the simulation notices.
// It changes no file: the compiler gets the mutant as an overlay.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"seckill/tools/servers"
)

var violation = regexp.MustCompile(`seed (\d+) broke (.*)`)

func main() {
	seeds := flag.Int("seeds", 1000, "how many seeds a mutant must pass to survive")
	only := flag.String("only", "", "try only the mutants whose names have this text")
	flag.Parse()
	if err := tryAll(context.Background(), *seeds, *only); err != nil {
		fmt.Fprintln(os.Stderr, "mutants:", err)
		os.Exit(1)
	}
}

func tryAll(ctx context.Context, seeds int, only string) error {
	scratch, err := os.MkdirTemp("", "mutants")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	root, err := servers.Root(ctx)
	if err != nil {
		return err
	}
	const row = "%-38s %5s  %.110s\n"
	fmt.Printf(row, "Guard taken out", "Seed", "First violation")
	var highest int
	var survivors []string
	for _, m := range mutants {
		if !strings.Contains(m.name, only) {
			continue
		}
		overlay, err := m.writeOverlay(root, scratch)
		if err != nil {
			return err
		}
		seed, broke, err := simulate(ctx, root, "-overlay="+overlay, "-seeds="+strconv.Itoa(seeds))
		if err != nil {
			return fmt.Errorf("%s: %w", m.name, err)
		}
		if seed == 0 {
			survivors = append(survivors, m.name)
			fmt.Printf(row, m.name, "-", "SURVIVED")
			continue
		}
		highest = max(highest, seed)
		fmt.Printf(row, m.name, strconv.Itoa(seed), broke)
	}
	switch {
	case survivors != nil:
		return fmt.Errorf("these survived %d seeds: %s", seeds, strings.Join(survivors, "; "))
	case highest == 0:
		return fmt.Errorf("no mutant's name has %q", only)
	}
	// A seed that fails anyway shows nothing about a mutant.
	seed, broke, err := simulate(ctx, root, "-seeds="+strconv.Itoa(highest))
	if seed != 0 {
		return fmt.Errorf("with every guard in place, seed %d broke %s", seed, broke)
	}
	return err
}

// source returns the mutant's file.
func (m mutant) source(root string) (string, error) {
	original, err := os.ReadFile(filepath.Join(root, m.file))
	if err != nil {
		return "", err
	}
	for i := 0; i < len(m.edits); i += 2 {
		if count := strings.Count(string(original), m.edits[i]); count != 1 {
			return "", fmt.Errorf("%s: %s has %q %d times, not once; update it in tools/mutants", m.name, m.file, m.edits[i], count)
		}
	}
	return strings.NewReplacer(m.edits...).Replace(string(original)), nil
}

func (m mutant) writeOverlay(root, scratch string) (path string, err error) {
	source, err := m.source(root)
	if err != nil {
		return "", err
	}
	path, mutated := filepath.Join(scratch, "overlay.json"), filepath.Join(scratch, filepath.Base(m.file))
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": {filepath.Join(root, m.file): mutated}})
	return path, errors.Join(err, os.WriteFile(mutated, []byte(source), 0o600), os.WriteFile(path, overlay, 0o600))
}

// simulate returns the lowest seed that fails and what it broke, or 0 if all pass.
func simulate(ctx context.Context, root string, flags ...string) (seed int, broke string, err error) {
	command := exec.CommandContext(ctx, "go", append([]string{"test", "./localstack/simulation", "-vet=off", "-timeout=30m", "-failfast", "-run=^TestSeeds"}, flags...)...)
	command.Dir = root
	output, err := command.CombinedOutput()
	for _, match := range violation.FindAllStringSubmatch(string(output), -1) {
		if number, _ := strconv.Atoi(match[1]); seed == 0 || number < seed {
			seed, broke = number, match[2]
		}
	}
	if err != nil && seed == 0 {
		return 0, "", fmt.Errorf("%w, and not for a violation:\n%s", err, output)
	}
	return seed, broke, nil
}
