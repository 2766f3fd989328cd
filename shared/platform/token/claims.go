package token

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/golang-jwt/jwt/v5"
)

// claims is what Verify reads of a token.
//
// Claim names are exact, but encoding/json gives a name that matches no field exactly to the first
// field that matches it in any letter case. So each claim has a field before it that takes those
// other spellings, such as Sub. Reading into a map would be exact too, but slower, and buy verifies
// a token on every request.
type claims struct {
	jwt.Claims `json:"-"` // The parser takes this interface, and calls it only to validate.

	OtherSubject   claim `json:"SUB"`
	Subject        claim `json:"sub"`
	OtherAudience  claim `json:"AUD"`
	Audience       claim `json:"aud"`
	OtherExpiresAt claim `json:"EXP"`
	ExpiresAt      claim `json:"exp"`
	OtherNotBefore claim `json:"NBF"`
	NotBefore      claim `json:"nbf"`
	OtherScope     claim `json:"SCOPE"`
	Scope          claim `json:"scope"`
}

func (c *claims) hasRepeat() bool {
	return max(c.Subject.count, c.Audience.count, c.ExpiresAt.count, c.NotBefore.count, c.Scope.count) > 1
}

// isFor reports whether aud is the audience, or a list that has it.
func (c *claims) isFor(audience string) bool {
	if text, ok := c.Audience.text(); ok {
		return text == audience
	}
	var list []any
	return json.Unmarshal([]byte(c.Audience.json), &list) == nil && slices.Contains(list, any(audience))
}

// noRole stands for a scope that grants nothing. The empty string would not do: that is the owner's.
const noRole = "[]"

// scope returns a string as it is, and a list of strings with spaces between them.
func (c *claims) scope() (scope string, ok bool) {
	// Whoever writes only "Scope" or "SCOPE" means to limit the token, so it must not be the owner's.
	if c.Scope.count == 0 && !c.OtherScope.empty() {
		return noRole, true
	}
	if text, ok := c.Scope.text(); ok {
		return text, true
	}
	var words []string
	if json.Unmarshal([]byte(c.Scope.json), &words) != nil {
		return "", false
	}
	return cmp.Or(strings.Join(words, " "), noRole), true
}

// claim is one claim's value as JSON, and how many times the token has the claim.
type claim struct {
	json  string
	count int
}

// UnmarshalJSON keeps the value for later, since a second parse of every claim would be slow.
func (c *claim) UnmarshalJSON(data []byte) error {
	c.json = string(data)
	c.count++
	return nil
}

func (c claim) absent() bool { return c.json == "" || c.json == "null" }

// empty is false for a claim that is repeated, since only its last value has been kept.
func (c claim) empty() bool { return c.count <= 1 && (c.absent() || c.json == `""`) }

// number reads a claim that is a number. An absent one is 0.
func (c claim) number() (number float64, ok bool) {
	if c.absent() {
		return 0, true
	}
	number, err := strconv.ParseFloat(c.json, 64)
	return number, err == nil
}

// text reads a claim that is a string of valid Unicode. An absent one is "".
func (c claim) text() (text string, ok bool) {
	switch {
	case c.absent():
		return "", true
	case c.json[0] != '"' || !utf8.ValidString(c.json):
		return "", false
	case !strings.Contains(c.json, `\`):
		return c.json[1 : len(c.json)-1], true
	}
	return unescape(c.json)
}

// unescape refuses half of a surrogate pair. encoding/json reads every such half as U+FFFD, which
// would make one buyer of two.
func unescape(quoted string) (text string, ok bool) {
	if json.Unmarshal([]byte(quoted), &text) != nil {
		return "", false
	}
	written := strings.Count(quoted, "\uFFFD") + strings.Count(strings.ToLower(quoted), `\ufffd`)
	return text, strings.Count(text, "\uFFFD") <= written
}
