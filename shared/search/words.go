package search

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"seckill/shared/seckill"
)

// Longer words are cut, in products and in queries alike.
const maxWordChars = 40

// connectors make one word of two: a hyphen, an apostrophe, and Persian's U+200C.
const connectors = "-'\u200c"

// plainLetters spells, as people type them, the letters whose stroke or ligature is no accent to Unicode.
var plainLetters = strings.NewReplacer(
	"ł", "l", "ø", "o", "đ", "d", "ð", "d", "ħ", "h", "ŧ", "t", "ŋ", "n", "ß", "ss", "æ", "ae", "œ", "oe", "þ", "th",
)

type class int

const (
	separator class = iota
	letter
	digit
	// ideograph stands for all scripts that put no spaces between words.
	ideograph
)

func classOf(r rune) class {
	switch {
	case r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai), r == 'ー':
		return ideograph
	case unicode.IsLetter(r), unicode.IsMark(r):
		return letter
	case unicode.IsNumber(r):
		return digit
	}
	return separator
}

// run is a stretch of characters of one class: "iPhone15手机" has three.
type run struct {
	class class
	chars []rune
	// connected means that it continues the word before it, as "shirt" does in "T-shirt".
	connected bool
}

// fold removes the differences that a search ignores: letter case, width, accents and invisible characters.
func fold(text string) string {
	bare := strings.Map(func(r rune) rune {
		switch {
		case r >= 0x300 && r <= 0x36f, r == '\u200d', r > unicode.MaxLatin1 && unicode.Is(unicode.Variation_Selector, r):
			return -1
		case strings.ContainsRune("’‘ʼʻ´`′", r):
			return '\''
		case r > unicode.MaxASCII && unicode.Is(unicode.So, r) && !unicode.Is(unicode.Han, r):
			return ' ' // Or "Acme™" would become "acmetm".
		}
		return unicode.ToLower(unicode.ToUpper(r))
	}, norm.NFD.String(seckill.CleanIdentifier(text)))
	return plainLetters.Replace(strings.ToLower(norm.NFKC.String(bare)))
}

// runsOf folds a text and splits it.
func runsOf(text string) []run {
	chars := []rune(fold(text))
	var runs []run
	last := separator
	for i, r := range chars {
		if last == letter && startsWithPossessive(chars[i:]) {
			continue // "Men's" is the one word "mens".
		}
		class := classOf(r)
		if class != separator && class != last {
			connected := class == letter && i >= 2 && strings.ContainsRune(connectors, chars[i-1]) && classOf(chars[i-2]) == letter
			runs = append(runs, run{class: class, connected: connected})
		}
		last = class
		if class == separator {
			continue
		}
		current := &runs[len(runs)-1]
		if class == ideograph || len(current.chars) < maxWordChars {
			current.chars = append(current.chars, r)
		}
	}
	return runs
}

func startsWithPossessive(chars []rune) bool {
	return len(chars) >= 2 && chars[0] == '\'' && chars[1] == 's' && (len(chars) == 2 || classOf(chars[2]) != letter)
}

// join writes runs as one word.
func join(runs ...run) string {
	var word []rune
	for _, run := range runs {
		word = append(word, run.chars...)
	}
	return string(word[:min(len(word), maxWordChars)])
}
