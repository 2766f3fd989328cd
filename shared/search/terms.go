// Package search finds products by text, on OpenSearch or by a plain match in memory.
// Both get their terms and their ranking from here, so a cursor from one is valid on the other.
package search

import (
	"slices"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"

	"seckill/shared/seckill"
)

// termsVersion is part of the index's name. Raise it with every change to what a product's terms
// are: a deployment then builds a new index by itself, and never searches one with other terms.
const termsVersion = 2

// stemMark starts a term that is a stem and not a word of the text. No word has it, so such a term
// is neither an exact match nor found by a prefix.
const stemMark = "~"

// termsOf returns what a text can be found by: its words and their stems, and each ideograph alone
// and with the next.
func termsOf(text string) []string {
	var terms []string
	runs := runsOf(text)
	for i, run := range runs {
		switch run.class {
		case ideograph:
			for at := range run.chars {
				terms = append(terms, string(run.chars[at]), string(run.chars[at:min(at+2, len(run.chars))]))
			}
		case letter:
			terms = appendWord(terms, join(run))
			terms = appendCompounds(terms, runs[:i+1])
		default:
			terms = append(terms, join(run))
		}
	}
	slices.Sort(terms)
	return slices.Compact(terms)
}

func appendWord(terms []string, word string) []string {
	stem := stemOf(word)
	if stem == word {
		return append(terms, word)
	}
	return append(terms, word, stemMark+stem)
}

// appendCompounds adds the words that the last run makes with those before it, so that "tshirt"
// finds "T-shirt" and "T shirt".
func appendCompounds(terms []string, runs []run) []string {
	const maxParts = 4
	last := len(runs) - 1
	if last > 0 && !runs[last].connected && runs[last-1].class == letter && len(runs[last-1].chars) == 1 {
		// Only as a stem, or every "a lamp" would be found by the prefix "al".
		return append(terms, stemMark+stemOf(join(runs[last-1:]...)))
	}
	for first := last; runs[first].connected && last-first+1 < maxParts; first-- {
		terms = appendWord(terms, join(runs[first-1:]...))
	}
	return terms
}

// formsOf returns the terms that find a word in any form: a text has its stem either as a word, or marked as a stem.
func formsOf(word string) []string {
	stem := stemOf(word)
	return []string{stem, stemMark + stem}
}

// stemOf knows English. It leaves words in other scripts as they are.
func stemOf(word string) string {
	stemming := snowballstem.NewEnv(word)
	english.Stem(stemming)
	return stemming.Current()
}

// skuTerm is a SKU as a search compares it.
func skuTerm(sku string) string { return seckill.FoldSKU(seckill.CleanIdentifier(sku)) }
