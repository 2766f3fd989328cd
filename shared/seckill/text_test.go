package seckill_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/seckill"
)

func TestPastedTextLosesWhatNobodySees(t *testing.T) {
	for pasted, want := range map[string]string{
		"\ufeffAnn\u00a0 Lee\u200b":     "Ann Lee",
		"\u202dAnn\u202c \u200e Lee":    "Ann Lee",
		"\u2066Mül\u00adler\u2069":      "Müller",
		"Jose\u200b\u0301":              "José",
		"A\u200cn\u200dn\ufe0f\u2060":   "Ann",
		"张\u200d三\u3000\u3164":          "张三",
		"علی\u200c":                     "علی",
		"علی\u200c\u200c\u200fرضا":      "علی\u200cرضا",
		"one\r\ntwo\tthree\u2028\u200b": "one two three",
	} {
		assert.Equal(t, want, seckill.CleanText(pasted), "%+q", pasted)
	}
}

func TestWhatChangesTheLookOfTextStays(t *testing.T) {
	for _, text := range []string{
		"علی\u200cرضا", "ශ්\u200dරී", "അവന്\u200d", "👩🏽\u200d🚀", "🏳\ufe0f\u200d🌈", "1\ufe0f\u20e3", "葛\U000e0100城", "大号（红）",
		"🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
	} {
		assert.Equal(t, text, seckill.CleanText(text), "%+q", text)
	}
}

func TestAURLKeepsTheFormsOfItsPath(t *testing.T) {
	assert.Equal(t, "https://shop.example/（1）/e\u0301?a=ｂ", seckill.CleanURL(" \u200bｈｔｔｐｓ：／／shop。exam\u00adple/（1）/e\u0301?a=ｂ\u200e\u00a0"))
}

func TestEachDetailIsCleanedAsWhatItIs(t *testing.T) {
	cleaned, err := seckill.Details{
		Contact: &seckill.Contact{Name: "\u202bعلی\u200cرضا\u202c", Email: "ａｎｎ＠example。com\u200b", Phone: "\u202d＋1 555\u20110100\u202c"},
		ShipTo:  &seckill.Address{Line1: "幸福路１号（东门）\u200b", PostalCode: "１００\u2212０００１", Country: "ｊｐ\ufeff"},
	}.Clean()
	require.NoError(t, err)
	assert.Equal(t, seckill.Contact{Name: "علی\u200cرضا", Email: "ann@example.com", Phone: "+1 555-0100"}, *cleaned.Contact)
	assert.Equal(t, seckill.Address{Line1: "幸福路１号（东门）", PostalCode: "100-0001", Country: "JP"}, *cleaned.ShipTo)
}

func FuzzCleaningTwiceChangesNothing(f *testing.F) {
	for _, seed := range []string{"e\u200b\u0301", "ｶﾞ\u200d", "ا\u200c\u200d\u200cب", "❤\ufe0f\u200b\ufe0f", "a\xffb"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		once := seckill.CleanIdentifier(text)
		require.Equal(t, once, seckill.CleanIdentifier(once))
	})
}
