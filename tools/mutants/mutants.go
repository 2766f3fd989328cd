package main

import "slices"

// mutant is the product with one guard taken out.
type mutant struct {
	name string
	// file is relative to the repository. edits has pairs: text that occurs in it once, and its replacement.
	file  string
	edits []string
}

var mutants = slices.Concat(ledgerMutants, moneyMutants, gateMutants)
