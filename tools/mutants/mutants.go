package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// mutant is the product with one guard taken out by hand. Conditions on writes need none.
type mutant struct {
	name string
	// file is relative to the repository. edits has pairs: text that occurs in it once, and its replacement.
	file  string
	edits []string
}

var mutants = slices.Concat(ledgerMutants, moneyMutants, gateMutants)

// source returns the mutant's file.
func (m mutant) source(root string) (string, error) {
	original, err := os.ReadFile(filepath.Join(root, m.file))
	if err != nil {
		return "", err
	}
	for i := 0; i < len(m.edits); i += 2 {
		count := strings.Count(string(original), m.edits[i])
		if count != 1 {
			return "", fmt.Errorf("%s: %s has %q %d times, not once; update it in tools/mutants", m.name, m.file, m.edits[i], count)
		}
	}
	return strings.NewReplacer(m.edits...).Replace(string(original)), nil
}
