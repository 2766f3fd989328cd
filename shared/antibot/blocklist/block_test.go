package blocklist_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/antibot/blocklist"
	"seckill/shared/seckill"
)

func TestRangesAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		"203.0.113.9":         "203.0.113.9/32",
		" 203.0.113.9 / 24\n": "203.0.113.0/24",
		"２０３．０．１１３．９／２４":          "203.0.113.0/24",
		"::ffff:203.0.113.9":      "203.0.113.9/32",
		"::FFFF:203.0.113.9/120":  "203.0.113.0/24",
		"2001:DB8:0:1:2:3:4:5":    "2001:db8:0:1::/64",
		"[2001:db8::5]/128":       "2001:db8::/64",
		"2001:db8:aa:bb::1/48":    "2001:db8:aa::/48",
		"fe80::1%eth0":            "fe80::/64",
		"2001:0db8:0000:0001::/0": "::/0",
	} {
		got, err := blocklist.ParseRange(typed)
		require.NoError(t, err, typed)
		assert.Equal(t, want, got.String())
	}
}

func TestABadBlockNamesTheCause(t *testing.T) {
	now := time.Now()
	for cause, drafts := range map[string][]blocklist.BlockDraft{
		"either buyer or cidr":  {{}, {Buyer: "ann", CIDR: "203.0.113.9"}},
		"an address or a range": {{CIDR: " "}, {CIDR: "example.com"}, {CIDR: "203.0.113"}, {CIDR: "203.0.113.9:80"}, {CIDR: "203.0.113.010"}},
		"from 0 to 32":          {{CIDR: "203.0.113.9/33"}, {CIDR: "203.0.113.9/"}, {CIDR: "203.0.113.0/255.255.255.0"}},
		"from 96 to 128":        {{CIDR: "::ffff:203.0.113.9/24"}},
		"in the future":         {{Buyer: "ann", ExpiresAt: now}},
		"years":                 {{Buyer: "ann", ExpiresAt: now.AddDate(5000, 0, 0)}},
		"buyer must have":       {{Buyer: strings.Repeat("x", 256)}},
		"reason must have":      {{Buyer: "ann", Reason: strings.Repeat("x", 201)}},
	} {
		for _, draft := range drafts {
			_, err := blocklist.NewBlock(draft, now)
			assert.Equal(t, seckill.CodeInvalid, seckill.CodeOf(err), "%+v", draft)
			assert.ErrorContains(t, err, cause)
		}
	}
}

func FuzzParseRange(f *testing.F) {
	f.Add("::ffff:203.0.113.9/120")
	f.Add("[2001:db8::5%a]/77")
	f.Fuzz(func(t *testing.T, text string) {
		prefix, err := blocklist.ParseRange(text)
		if err != nil {
			require.Equal(t, seckill.CodeInvalid, seckill.CodeOf(err))
			return
		}
		again, err := blocklist.ParseRange(prefix.String())
		require.NoError(t, err)
		require.Equal(t, prefix, again)
	})
}
