package seckill

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// Text that is copied from a mail, a chat or a spreadsheet brings along characters that nobody
// sees. The functions here make text that looks the same be the same. Never use them on a buyer's
// id, or on an address that a sign-in provider vouches for: there, a look-alike is another person.

const (
	zeroWidthNonJoiner      = '\u200c'
	zeroWidthJoiner         = '\u200d'
	mongolianVowelSeparator = '\u180e'
	keycap                  = '\u20e3'
	blackFlag               = '\U0001f3f4'
	firstTag, lastTag       = '\U000e0020', '\U000e007f'
)

var (
	// Word processors and input methods put these in place of a hyphen.
	hyphens = strings.NewReplacer("\u2010", "-", "\u2011", "-", "\u2012", "-", "\u2013", "-", "\u2212", "-", "\ufe63", "-")
	// urlOrigin matches a URL's scheme and host, with slashes of either width.
	urlOrigin = regexp.MustCompile(`^[^/／]*[/／]{2}[^/／?#]*[/／]?`)
)

// CleanText is for a name, a label or a line of an address. It returns one line in Unicode's
// composed form (NFC), with single plain spaces and no invisible characters. It keeps those that
// change how their neighbours look, as U+200C does in a Persian name and U+200D in an emoji.
func CleanText(text string) string {
	if isBareASCII(text) {
		return text
	}
	words := strings.FieldsFunc(dropInvisible(text), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	return norm.NFC.String(strings.Join(words, " "))
}

// CleanIdentifier is for text that is compared or passed to a machine: an id, a SKU, a phone
// number, a postcode. It is CleanText, and also turns full-width forms and look-alike hyphens
// into ASCII. It leaves letter case alone.
func CleanIdentifier(text string) string {
	if isBareASCII(text) {
		return text
	}
	return CleanText(hyphens.Replace(width.Fold.String(text)))
}

// CleanEmail is CleanIdentifier, and also reads the full stop of a Chinese keyboard as a dot.
func CleanEmail(text string) string { return strings.ReplaceAll(CleanIdentifier(text), "。", ".") }

// CleanURL drops invisible characters and the space around a URL, and cleans its scheme and host.
// The rest keeps its forms, since a server may tell them apart.
func CleanURL(text string) string {
	return urlOrigin.ReplaceAllStringFunc(strings.TrimSpace(dropInvisible(text)), CleanEmail)
}

// CleanKeyword is for one of our own words or ids, which are all in lower case.
func CleanKeyword(text string) string { return strings.ToLower(CleanIdentifier(text)) }

// IsBlank reports whether text has nothing but spaces and invisible characters.
func IsBlank(text string) bool { return strings.TrimSpace(dropInvisible(text)) == "" }

// isBareASCII spares the usual id all further work: buying cleans one in every request.
func isBareASCII(text string) bool {
	for i := range len(text) {
		if text[i] <= ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}

func isInvisible(r rune) bool {
	// Arabic's number signs are format characters too, but they are drawn.
	return r > unicode.MaxASCII && unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) &&
		!unicode.Is(unicode.Prepended_Concatenation_Mark, r)
}

func dropInvisible(text string) string {
	chars := []rune(text)
	kept := make([]rune, 0, len(chars))
	var around neighbours
	nextAt := 0
	for i, r := range chars {
		if isInvisible(r) {
			for nextAt < len(chars) && (nextAt <= i || isInvisible(chars[nextAt])) {
				nextAt++
			}
			around.next = 0
			if nextAt < len(chars) {
				around.next = chars[nextAt]
			}
			if !around.shapedBy(r) {
				continue
			}
		} else if !unicode.IsMark(r) {
			around.base = r
		}
		kept = append(kept, r)
		around.last = r
	}
	return string(kept)
}

// neighbours are the characters around an invisible one. Each is 0 if there is none.
type neighbours struct {
	// last is the character before it, and base the last one that is neither invisible nor an accent.
	last, base rune
	// next is the first visible character after it.
	next rune
}

// shapedBy reports whether an invisible character changes how its neighbours are drawn.
func (n neighbours) shapedBy(r rune) bool {
	switch {
	case r >= firstTag && r <= lastTag: // They spell the flags of England, Scotland and Wales.
		return n.base == blackFlag
	case r == n.last:
		return false
	case r == zeroWidthNonJoiner:
		return hasJoinedForms(n.base) && (hasJoinedForms(n.next) || unicode.IsMark(n.last))
	case r == zeroWidthJoiner:
		return hasJoinedForms(n.base) || (isPictograph(n.base) && isPictograph(n.next))
	case r == mongolianVowelSeparator:
		return unicode.Is(unicode.Mongolian, n.base)
	case unicode.Is(unicode.Variation_Selector, r):
		return isPictograph(n.base) || unicode.In(n.base, unicode.Han, unicode.Mongolian) || n.next == keycap
	}
	return false
}

// hasJoinedForms is true for the letters of Arabic, of the Indian scripts, and of the like.
func hasJoinedForms(r rune) bool {
	return unicode.IsLetter(r) && !unicode.In(r, unicode.Common, unicode.Latin, unicode.Greek, unicode.Cyrillic,
		unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
}

func isPictograph(r rune) bool { return r > unicode.MaxASCII && unicode.IsSymbol(r) }
