package search

import (
	"slices"
	"strings"

	"seckill/shared/seckill"
)

// What an entry costs beyond its text.
const entryOverheadBytes = 300

// Plain is a copy of the catalogue that matches as OpenSearch does, except for typos.
// The zero value is empty.
type Plain struct {
	entries map[string]*plainEntry
	bytes   int
}

type plainEntry struct {
	seckill.CatalogEntry
	rank    rank
	skuTerm string
	// name and text hold terms, with a space on both sides of each.
	name, text string
}

func (e *plainEntry) bytes() int {
	return entryOverheadBytes + e.TextBytes() + len(e.name) + len(e.text)
}

// Bytes is about how much memory the copy takes.
func (p *Plain) Bytes() int { return p.bytes }

// Put keeps an entry unless the copy has that version or a later one.
func (p *Plain) Put(entry seckill.CatalogEntry) {
	rank := unscored(entry.Product)
	if old, ok := p.entries[rank.SKU]; ok {
		if old.Version >= entry.Version {
			return
		}
		p.bytes -= old.bytes()
	}
	if p.entries == nil {
		p.entries = map[string]*plainEntry{}
	}
	kept := &plainEntry{
		CatalogEntry: entry, rank: rank, skuTerm: skuTerm(entry.SKU),
		name: spaced(termsOf(entry.Name)...), text: spaced(termsOf(entry.Description)...),
	}
	p.entries[rank.SKU] = kept
	p.bytes += kept.bytes()
}

// Search answers a query.
func (p *Plain) Search(query Query) seckill.Page[seckill.Product] {
	patterns := make([][]pattern, len(query.requirements))
	for i, requirement := range query.requirements {
		patterns[i] = requirement.patterns()
	}
	var hits []hit
	for _, entry := range p.entries {
		if entry.Deleted || !entry.Listed && !query.unlistedToo {
			continue
		}
		rank := entry.rank
		rank.Score = entry.score(patterns)
		if entry.skuTerm == query.sku {
			rank.Score = scoreSKU
		} else if query.findsSKUPrefixes() && strings.HasPrefix(entry.skuTerm, query.sku) {
			rank.Score = max(rank.Score, scoreSKUPrefix)
		}
		if rank.Score > 0 && (query.after == nil || rank.compare(*query.after) > 0) {
			hits = append(hits, hit{rank: rank, product: &entry.Product})
		}
	}
	slices.SortFunc(hits, func(a, b hit) int { return a.rank.compare(b.rank) })
	return pageOf(hits, query.limit)
}

// pattern is one way to meet a requirement.
type pattern struct {
	text                 string
	nameScore, textScore int32
}

func (r requirement) patterns() []pattern {
	var patterns []pattern
	for _, term := range r.terms {
		patterns = append(patterns, pattern{spaced(term), scoreName, scoreText})
		if r.word {
			patterns = append(patterns, pattern{" " + term, scoreNamePrefix, scoreTextPrefix})
		}
	}
	for _, form := range r.forms {
		patterns = append(patterns, pattern{spaced(form), scoreNamePrefix, scoreTextPrefix})
	}
	return patterns
}

// score is 0 unless every requirement is met.
func (e *plainEntry) score(requirements [][]pattern) (total int32) {
	for _, patterns := range requirements {
		var best int32
		for _, p := range patterns {
			if best < p.nameScore && strings.Contains(e.name, p.text) {
				best = p.nameScore
			} else if best < p.textScore && strings.Contains(e.text, p.text) {
				best = p.textScore
			}
		}
		if best == 0 {
			return 0
		}
		total += best
	}
	return total
}

func spaced(terms ...string) string { return " " + strings.Join(terms, " ") + " " }
