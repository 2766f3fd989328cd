package main

import (
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// raceTests is the package that has the tests in conditionTests.
const raceTests = "localstack/scenario"

var testDeclaration = regexp.MustCompile(`(?m)^func (Test\w+)\(`)

// checkTable returns what is wrong with a table of conditions and their tests.
func (p product) checkTable(root string, table map[string]string) ([]string, error) {
	declared, err := declaredTests(filepath.Join(root, raceTests))
	if err != nil {
		return nil, err
	}
	var problems []string
	stale := maps.Clone(table)
	for _, s := range p.sites {
		for _, name := range s.mutantNames() {
			test, listed := table[name]
			delete(stale, name)
			if !listed {
				problems = append(problems, fmt.Sprintf("%s has a condition with no test; write one, and add to tools/mutants/conditions.go: %q: \"Test...\",", filepath.Base(s.file), name))
			} else if !declared[test] {
				problems = append(problems, fmt.Sprintf("%s has no %s, which is named for %q", raceTests, test, name))
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(stale)) {
		problems = append(problems, fmt.Sprintf("the product no longer has the condition %q; update tools/mutants/conditions.go", name))
	}
	return problems, nil
}

func declaredTests(directory string) (map[string]bool, error) {
	paths, err := filepath.Glob(filepath.Join(directory, "*_test.go"))
	if err != nil {
		return nil, err
	}
	declared := map[string]bool{}
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		for _, match := range testDeclaration.FindAllSubmatch(source, -1) {
			declared[string(match[1])] = true
		}
	}
	return declared, nil
}

// tryConditions runs each condition's test with the condition, where it must pass, and without it.
func (t *trial) tryConditions(ctx context.Context) error {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(conditionTests)), func(name string) bool { return !t.wants("condition: " + name) })
	if len(names) == 0 {
		return nil
	}
	binary := filepath.Join(t.scratch, "races.test")
	build := exec.CommandContext(ctx, "go", "test", "-c", "-vet=off", t.conditionOverlay, "-o", binary, "./"+raceTests)
	build.Dir = t.root
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("building %s: %w\n%s", raceTests, err, output)
	}
	run := func(test, mutant string) (string, error) {
		command := exec.CommandContext(ctx, binary, "-test.timeout=5m", "-test.run=^"+test+"$")
		command.Dir, command.Env = filepath.Join(t.root, raceTests), append(os.Environ(), mutantVariable+"="+mutant)
		output, err := command.CombinedOutput()
		return string(output), err
	}
	const row = "%-90s %s\n"
	fmt.Printf(row, "Condition taken out", "Test that fails")
	for _, name := range names {
		test := conditionTests[name]
		if output, err := run(test, ""); err != nil {
			return fmt.Errorf("%s fails with every condition in place: %w\n%s", test, err, output)
		}
		output, err := run(test, name)
		switch {
		case err == nil:
			t.survivors, test = append(t.survivors, name), "SURVIVED"
		case !strings.Contains(output, "--- FAIL: "+test) || strings.Contains(output, "ValidationException"):
			return fmt.Errorf("%s: %w, and not for a wrong result:\n%s", name, err, output)
		}
		t.tried++
		fmt.Printf(row, name, test)
	}
	return nil
}
