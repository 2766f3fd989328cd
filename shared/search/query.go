package search

import (
	"slices"

	"seckill/shared/seckill"
)

const (
	// Keeps a query below OpenSearch's 1,024 clauses.
	maxRequirements = 100
	// In a shorter word, one changed letter is another word.
	minTypoChars = 4
	// Typos are the costly clauses.
	maxTypoWords = 8
	// How many words are also tried as one word with a neighbour. It too bounds the clauses.
	maxJoinedWords = 16
)

// A product scores the best of these for each part of the query. They do not depend on other
// products, as BM25 would, so an edit between two pages moves only the product that was edited.
const (
	scoreSKU        = 1000
	scoreName       = 8
	scoreSKUPrefix  = 7 // Only for admins.
	scoreNamePrefix = 6 // Another form of the word scores as a prefix does.
	scoreText       = 4
	scoreTextPrefix = 3
	scoreNameTypo   = 2
	scoreTextTypo   = 1
)

// Query asks for a page of the products that have every part of a text, or have it as their SKU.
// An admin's also finds those whose SKU starts with it.
type Query struct {
	sku          string
	requirements []requirement
	unlistedToo  bool
	limit        int
	// after is nil for the first page.
	after *rank
}

// requirement is a word or an ideograph of a query. A product must meet each, by having any one of its terms.
type requirement struct {
	terms []string
	// A word has one term, which may also be the start of a longer one, and perhaps have a typo.
	word, typo bool
	// forms are a word's stem, and the stems of what it spells together with each neighbour.
	forms []string
}

// NewQuery reads what a person has typed. Nothing in it is an operator.
func NewQuery(text string, page seckill.PageRequest, unlistedToo bool) (Query, error) {
	query := Query{sku: skuTerm(text), unlistedToo: unlistedToo, limit: page.Limit}
	runs := runsOf(text)
	for i, run := range runs {
		if run.class == ideograph {
			query.requirements = append(query.requirements, ideographRequirements(run.chars)...)
			continue
		}
		typo := run.class == letter && len(run.chars) >= minTypoChars && i < maxTypoWords
		query.requirements = append(query.requirements, requirement{terms: []string{string(run.chars)}, word: true, typo: typo, forms: formsAt(runs, i)})
	}
	if len(query.requirements) > maxRequirements {
		return query, seckill.Errorf(seckill.CodeInvalid, "q must have at most %d words or Chinese characters, not %d", maxRequirements, len(query.requirements))
	}
	var err error
	query.after, err = decodeCursor(page.Cursor)
	return query, err
}

// formsAt lets "kettles" find "Kettle", and "t shirt" find "Tshirt".
func formsAt(runs []run, index int) []string {
	if runs[index].class != letter {
		return nil
	}
	forms := formsOf(join(runs[index]))
	for _, first := range []int{index - 1, index} {
		if first >= 0 && first+1 < min(len(runs), maxJoinedWords) && runs[first].class == letter && runs[first+1].class == letter {
			forms = append(forms, formsOf(join(runs[first], runs[first+1]))...)
		}
	}
	return forms
}

// findsSKUPrefixes is false for shoppers: to them, a SKU that happens to start like a word is a wrong result.
func (q Query) findsSKUPrefixes() bool { return q.unlistedToo && q.sku != "" }

// ideographRequirements asks for each character next to one of its neighbours. With no dictionary,
// 苹果手机 then finds "苹果 15 手机", and 手机 does not find 机械手表.
func ideographRequirements(chars []rune) []requirement {
	if len(chars) == 1 {
		return []requirement{{terms: []string{string(chars)}}}
	}
	var pairs []string
	for i := range len(chars) - 1 {
		pairs = append(pairs, string(chars[i:i+2]))
	}
	requirements := make([]requirement, len(chars))
	for i := range requirements {
		requirements[i].terms = slices.Clone(pairs[max(i-1, 0):min(i+1, len(pairs))])
	}
	return requirements
}
