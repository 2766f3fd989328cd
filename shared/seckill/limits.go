package seckill

import (
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode/utf8"
)

// Limits on input. The largest amount, MaxPrice times MaxQuantity plus a fee, stays below 2^53,
// so JavaScript and Lua hold it exactly.
const (
	MaxStock            = 10_000_000
	MaxQuantity         = 10_000
	MaxPrice            = 100_000_000_000
	MaxAmount           = MaxPrice * (MaxQuantity + 1)
	MaxBalance          = 4 * MaxAmount
	MaxPayments         = 10
	MaxRefunds          = 50
	MaxRatePerSecond    = 1_000_000
	MaxPaymentWindow    = 7 * 24 * time.Hour
	MaxBuyerChars       = 255
	MaxNameChars        = 200
	MaxLabelChars       = 100
	MaxDescriptionChars = 10_000
	MaxURLChars         = 2_000
	MaxMetadataBytes    = 1024
	MaxKeyBytes         = 255
)

// CheckBuyer refuses a name that cannot be a token's subject.
func CheckBuyer(buyer string) error {
	return CheckText("a buyer's or admin's id", buyer, 1, MaxBuyerChars)
}

// CheckText refuses a field that has fewer than least or more than most characters.
func CheckText(field, text string, least, most int) error {
	count := utf8.RuneCountInString(text)
	if count < least || count > most {
		return Errorf(CodeInvalid, "%s must have %d to %d characters, not %d", field, least, most, count)
	}
	return nil
}

func checkRange(field string, value, least, most int64) error {
	if value < least || value > most {
		return Errorf(CodeInvalid, "%s must be a whole number from %d to %d, not %d", field, least, most, value)
	}
	return nil
}

func checkOneOf(field, value string, allowed ...string) error {
	if !slices.Contains(allowed, value) {
		return Errorf(CodeInvalid, "%s must be one of %s", field, strings.Join(allowed, ", "))
	}
	return nil
}

// CheckYear refuses a time outside the years that can be stored.
func CheckYear(field string, at time.Time) error {
	year := at.UTC().Year()
	if year < 1970 || year > 2999 {
		return Errorf(CodeInvalid, "%s must be in the years 1970 to 2999, not %d", field, year)
	}
	return nil
}

func checkVersion(noun string, sent *int64, current int64) error {
	if sent != nil && *sent != current {
		return Errorf(CodeVersionConflict, "the %s is at version %d, not %d; read it again", noun, current, *sent)
	}
	return nil
}

// checkURL accepts "" and web addresses, so that no stored link can run a script.
func checkURL(field, text string) error {
	parsed, err := url.Parse(text)
	if text != "" && (err != nil || parsed.Host == "" || (parsed.Scheme != "https" && parsed.Scheme != "http")) {
		return Errorf(CodeInvalid, "%s must be a full address that starts with https:// or http://", field)
	}
	return CheckText(field, text, 0, MaxURLChars)
}

// CheckCurrency refuses an amount that a caller has labelled with another currency than ours.
func CheckCurrency(sent, ours string) error {
	if sent != "" && !strings.EqualFold(strings.TrimSpace(sent), ours) {
		return Errorf(CodeInvalid, "currency must be %s", ours)
	}
	return nil
}
